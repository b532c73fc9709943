/* Federates that are always in the middle of something. In each ten steps a trader
 *
 *     at 1   asks for another's price, which the owner gives up three steps later
 *     at 2   opens a synchronization point, if it is the first; each achieves it at a step of its own
 *
 * and at every step sends an offer for five steps later, and may retract that of two steps before. A `laggard` advances
 * only when the point is over, so its messages queue. A `gossip` is unconstrained, so it hears of retractions. A
 * `latecomer` brings a module. Each line of the output starts with the present. */
#ifndef TESTS_HLA_LIFECYCLE_TRADERS_H
#define TESTS_HLA_LIFECYCLE_TRADERS_H

#include <fedwarp/hla.h>

enum { TRADERS = 6, CYCLE = 10 };

struct handles {
    fom_handle stall, price, offer;
    int64_t regret; /* the step at which the first trader, if it keeps its own state, goes back once */
};

/* What a save must keep. */
struct ledger {
    int64_t step, heard;
    hla_instance stalls[TRADERS];
    bool owns[TRADERS];
    int64_t yields_at[TRADERS];
    hla_retraction offers[2];
};

struct trader {
    struct ledger *ledger; /* on its stack if it has a main loop */
    struct ledger own;
    bool is_granted, must_save, has_regretted;
};

/* bystanders.c: what the traders also do */
void attend(fw_lp *lp);

/* The callbacks of the laggard, the gossip and the latecomer. */
void achieve(fw_lp *lp, const char *label, hla_bytes tag);
void lag(fw_lp *lp);
void catch_up(fw_lp *lp, const char *label, const hla_federate *failed, size_t count);
void send_bargain(fw_lp *lp, fw_time time);
void come_late(fw_lp *lp);

#endif
