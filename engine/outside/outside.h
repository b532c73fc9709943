/* Input from outside the run: see layer.h. `rank->outside` is NULL in a run without a door, and then none of these may
 * be called.
 *
 * While an event could run at GVT, a knock is stamped just above it. Otherwise GVT has gone on to a hold or to the
 * end, and all ranks take it back to just after the last event, which leaves room. */
#ifndef ENGINE_OUTSIDE_OUTSIDE_H
#define ENGINE_OUTSIDE_OUTSIDE_H

#include "engine/ballot.h"
#include "engine/outside/layer.h"

struct rank;

struct outside {
    struct door door;
    uint32_t set;

    int64_t horizon;       /* the time after the present while that is kept; otherwise INT64_MAX */
    bool keeps_start;      /* it has been kept since the start, and so not even the late stage may begin */
    uint32_t alarms;       /* for the next vote */
    struct position knock; /* the last */
    struct position last_final;

    struct position gvt; /* and for how many rounds it has stood there: */
    unsigned still_rounds;
    double last_wait, last_change;
    uint64_t committed, committed_at_release;
    bool has_released; /* the last look at a hold woke some LP */
};

/* Call for an event that is committed although it was passed over. Its LP cannot go back before it either. */
static inline void outside_note_final(struct outside *outside, const struct position *at)
{
    if (position_before(&outside->last_final, at))
        outside->last_final = *at;
}

void outside_begin(struct rank *rank);

/* Call when no vote is open. Waits for input if there is nothing else to do, and turns it into events. */
void outside_admit(struct rank *rank);

/* Adds to what the rank is about to vote. */
void outside_vote(struct rank *rank, struct ballot *ballot);

/* All ranks call this with the alarms of a round after which they pause. Returns those that still count. */
uint32_t outside_attend(struct rank *rank, uint32_t alarms);

/* Call when the time has gone back, and the pending events have been dropped. */
void outside_begin_epoch(struct rank *rank, int64_t time);

/* In place of the transport's. */
void outside_sleep(struct rank *rank, double seconds);

/* For a rank that waits for a vote. Returns false, at once, unless the run has long stood still. */
bool outside_doze(struct rank *rank);

#endif
