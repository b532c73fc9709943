/* What every rank puts into a GVT round. */
#ifndef ENGINE_BALLOT_H
#define ENGINE_BALLOT_H

#include "gvt/gvt.h"

#include <glib.h>

enum alarm {
    ALARM_INTERRUPT = 1 << 0,
    ALARM_BROKEN = 1 << 1, /* a rank cannot go on, for a reason that is no event's fault */
    ALARM_TIGHT = 1 << 2,  /* a rank is near its memory limit */
    ALARM_MEMORY = 1 << 3, /* and one is over it */
    ALARM_EARLY = 1 << 4,  /* the run must not end yet: it is paced, or expects input */
    ALARM_CHECKPOINT = 1 << 5,
    ALARM_REVIEW = 1 << 6,  /* of the balance */
    ALARM_KNOCK = 1 << 7,   /* input from outside needs room below GVT */
    ALARM_RELEASE = 1 << 8, /* no input has come to end a hold */
    ALARM_TEXT = 1 << 9,    /* output has waited long enough */
};

#define NO_LP UINT32_MAX

struct ballot {
    struct gvt_share gvt;
    struct position stop; /* the earliest hold or failure that a rank is waiting at */
    uint64_t committed, rolled_back;
    uint64_t uncommitted; /* of the first, those that are still in journals */
    uint64_t most_memory; /* in bytes, on any rank */
    uint64_t text_bytes;  /* that wait to be written */
    uint32_t least_window;
    uint32_t alarms;
    /* The lowest LP with an event at `gvt.pending`, and the lowest that has one there on another rank. */
    uint32_t first, rival;
    uint32_t caller; /* the LP whose callback waits for all ranks to meet */
};

static inline void ballot_combine_turns(struct ballot *total, const struct ballot *ballot)
{
    if (position_before(&ballot->gvt.pending, &total->gvt.pending)) {
        total->first = ballot->first;
        total->rival = ballot->rival;
    } else if (position_equal(&ballot->gvt.pending, &total->gvt.pending)) {
        uint32_t second = MAX(total->first, ballot->first), rival = MIN(total->rival, ballot->rival);
        total->first = MIN(total->first, ballot->first);
        total->rival = MIN(rival, second);
    }
    total->caller = MIN(total->caller, ballot->caller);
}

static inline void ballot_combine(struct ballot *total, const struct ballot *ballot)
{
    ballot_combine_turns(total, ballot);
    gvt_combine(&total->gvt, &ballot->gvt);
    position_lower(&total->stop, &ballot->stop);
    total->committed += ballot->committed;
    total->rolled_back += ballot->rolled_back;
    total->most_memory = MAX(total->most_memory, ballot->most_memory);
    total->text_bytes += ballot->text_bytes;
    total->least_window = MIN(total->least_window, ballot->least_window);
    total->uncommitted += ballot->uncommitted;
    total->alarms |= ballot->alarms;
}

#endif
