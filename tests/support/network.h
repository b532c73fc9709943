/* The transport under tests/support/cluster.h. Each rank is a coroutine, which gives way whenever it looks at a GVT
 * round. */
#ifndef TESTS_NETWORK_H
#define TESTS_NETWORK_H

#include "engine/rank.h"
#include "rollback/fiber.h"
#include "tests/support/cluster.h"

struct parcel {
    uint64_t due, number;
    size_t size;
    _Alignas(8) char bytes[];
};

struct node {
    struct transport transport;
    struct network *network;
    struct rank *rank;       /* while it takes part in rounds */
    struct position checked; /* its GVT when that was last checked */
    GSequence *parcels;      /* to this node, by `due` */
    uint64_t *last_due;      /* by sender */
    struct parcel *lent;
    uint64_t votes, tally_due, clock_readings;
    GQueue gathered, broadcasts;
    uint64_t sleeps_until;
    struct fiber fiber;
    fw_report *report;
};

struct network {
    struct trial trial;
    GRand *random;
    struct node *nodes;
    uint64_t now, parcels_sent;
    uint32_t longest_delay;
    struct ballot totals[2]; /* by the parity of the round */
    uint64_t votes[2];
    bool gvt_was_early;
};

/* Runs the trial on all its ranks, and returns rank 0's report. */
fw_report *network_run(struct trial trial, bool *gvt_was_early);

/* inspection.c: looking into the ranks, and planting faults */
void inspect_gvt(struct node *node);
void plant_in_parcel(struct network *network, struct parcel *parcel);
void plant_in_total(struct network *network, struct ballot *total);
void plant_review(struct network *network, struct ballot *total, int voter);
void plant_in_rank(struct node *node);

#endif
