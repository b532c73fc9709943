/* What every rank puts into a GVT round. */
#ifndef ENGINE_BALLOT_H
#define ENGINE_BALLOT_H

#include "gvt/gvt.h"

enum alarm {
    ALARM_INTERRUPT = 1 << 0,
    ALARM_BROKEN = 1 << 1, /* a rank cannot go on, for a reason that is no event's fault */
    ALARM_TIGHT = 1 << 2,  /* a rank is near its memory limit */
    ALARM_MEMORY = 1 << 3, /* and one is over it */
};

struct ballot {
    struct gvt_share gvt;
    struct position stop; /* the earliest hold or failure that a rank is waiting at */
    uint64_t committed, rolled_back;
    uint32_t least_window;
    uint32_t alarms;
};

static inline void ballot_combine(struct ballot *total, const struct ballot *ballot)
{
    gvt_combine(&total->gvt, &ballot->gvt);
    position_lower(&total->stop, &ballot->stop);
    total->committed += ballot->committed;
    total->rolled_back += ballot->rolled_back;
    total->least_window = ballot->least_window < total->least_window ? ballot->least_window : total->least_window;
    total->alarms |= ballot->alarms;
}

#endif
