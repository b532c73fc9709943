/* Which events can no longer be preceded or cancelled. Pinned LPs run only those. */
#ifndef ENGINE_SAFETY_H
#define ENGINE_SAFETY_H

#include "engine/rank.h"

/* The earliest time that an event of `time` may send to another LP for. */
static inline int64_t after_lookahead(const struct rank *rank, int64_t time)
{
    if (rank->view.time_type == FW_FLOAT64)
        return time == INT64_MAX ? time : fw_real(fw_integer(time).real + rank->lookahead.real).integer;
    return time > INT64_MAX - rank->lookahead.integer ? INT64_MAX : time + rank->lookahead.integer;
}

/* Holds for an event that is the earliest on its rank. What was pending anywhere at the last round sends nothing
 * within the lookahead; but a rank that has begun to listen to a group since may still be missing multicasts. */
static inline bool is_safe(const struct rank *rank, const struct position *position)
{
    struct position at = position_for_gvt(position);
    return position_before(&at, &rank->gvt.in_flight) && !position_before(&rank->groups.uncounted_interest, &at) &&
           (!position_before(&rank->gvt.pending, &at) || at.time < after_lookahead(rank, rank->gvt.pending.time));
}

/* All events before this time are safe. */
static inline int64_t safe_time(const struct rank *rank)
{
    int64_t counted = MIN(rank->gvt.in_flight.time, rank->groups.uncounted_interest.time);
    int64_t reach = after_lookahead(rank, rank->gvt.pending.time);
    return MIN(counted, reach);
}

#endif
