/* What a rank keeps for balancing. */
#ifndef ENGINE_BALANCE_STATE_H
#define ENGINE_BALANCE_STATE_H

#include "engine/placement/placement.h"

#include <glib.h>

struct rank;

/* One event that was timed. Once it is reported, the seconds are those of all the work that it stands for. */
struct probe {
    uint64_t seat;
    float seconds;
};

enum { PROBES_IN_PERIOD = 512 };

/* What all ranks have done since the last review. */
struct period {
    double seconds, committed_events;
    double lp_bytes;                            /* on the rank that has most */
    double useful_seconds, most_useful_seconds; /* on events that commit: on all ranks, and on one */
    double probe_count;
    double laborious_events; /* of the committed ones, those whose LPs were too large to be simply copied */
    GArray *probes;          /* by seat; NULL until they are asked for */
};

/* Periods in a row in which time was lost in one way. */
struct spell {
    unsigned periods;
    double lost_seconds;
    unsigned moves; /* that have not ended it */
};

/* The arrays are of struct cut. */
struct policy {
    uint32_t active;       /* the ranks from 0 that have LPs */
    double period_seconds; /* until the next review */
    double elapsed;        /* in all periods */
    double move_seconds;
    struct spell uneven, poor;
    uint32_t slowest; /* rank, in the last period */

    /* A trial on another number of ranks is taken back unless it is faster. */
    GArray *before_trial; /* NULL if none is under way */
    uint32_t active_before;
    double rate_before, next_trial, trial_gap;
    bool tries_more, has_tried_one;
};

struct balance {
    bool is_on, wants_probe;
    double review_due, probe_due, probe_gap; /* in seconds; no review is due at 0 */
    struct probe probes[2 * PROBES_IN_PERIOD];
    uint32_t probe_count;
    uint64_t laborious_events;

    /* When the period began: */
    double began, lost_seconds;
    uint64_t executed, rolled_back;

    /* On rank 0. `choose` returns the cuts to move to, or NULL. Tests put their own in its place. */
    struct policy policy;
    GArray *(*choose)(struct rank *rank, struct period *period);
};

#endif
