/* The transport under tests/support/cluster.h. Each rank is a coroutine. A weather decides who runs when, and how long
 * things take, in ticks of its own. */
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
    struct rank *rank;  /* while it takes part in rounds */
    GSequence *parcels; /* to this node, by `due` */
    struct parcel *lent;
    GQueue handed, broadcasts;
    struct fiber fiber;
    fw_report *report;
};

struct network {
    struct trial trial;
    const struct weather *weather;
    GRand *random;
    struct node *nodes;
    uint64_t parcels_sent;
    struct outcome *outcome;
    void *climate; /* the weather's own */
};

struct weather {
    struct transport transport; /* its calls for rounds and for time */

    /* Resumes the nodes until all have reports. */
    void (*run)(struct network *network);

    uint64_t (*now)(struct node *node);

    /* When bytes that are sent now arrive: in a parcel, or for a collective step and after that many hops. */
    uint64_t (*dispatch)(struct node *node, int to, struct parcel *parcel);
    uint64_t (*relay)(struct node *node, size_t size, unsigned hops);

    /* The node has received that many bytes, or is waiting for some. */
    void (*note_arrival)(struct node *node, size_t size);
    void (*wait)(struct node *node);
};

extern const struct weather hostile_weather, timed_weather;

static inline struct node *node_of(struct transport *transport)
{
    return (struct node *)transport;
}

/* Call with what `tally` is given. */
static inline void node_find_rank(struct node *node, struct ballot *total)
{
    node->rank = (struct rank *)((char *)total - offsetof(struct rank, ballot));
}

/* Runs the trial on all its ranks. */
void network_run(struct trial trial, struct outcome *outcome);

/* inspection.c: looking into the ranks, and planting faults */
bool gvt_is_early(struct network *network, const struct position *gvt);
void plant_in_parcel(struct network *network, struct parcel *parcel);
void plant_in_total(struct network *network, struct ballot *total);
void plant_review(struct network *network, struct ballot *total, int voter);
void plant_in_rank(struct node *node);

#endif
