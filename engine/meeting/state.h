/* What a rank keeps for exclusive callbacks. */
#ifndef ENGINE_MEETING_STATE_H
#define ENGINE_MEETING_STATE_H

#include "engine/event.h"

#include <fedwarp/lp.h>

/* A callback's place in the one order. The receivers of a multicast share a position. */
struct turn {
    struct position at;
    fw_id lp;
};

static inline bool turn_before(struct turn a, struct turn b)
{
    return position_equal(&a.at, &b.at) ? a.lp < b.lp : position_before(&a.at, &b.at);
}

struct meetings {
    bool are_possible;
    bool is_host;          /* the other ranks wait for this one's motions */
    bool is_moving;        /* a motion is being carried out */
    bool is_wanted;        /* by a start callback that ran side by side with others */
    fw_id caller;          /* while this rank calls the others to a meeting; otherwise NO_LP */
    struct position floor; /* which GVT may not pass */
    struct turn latest_in_history;
    struct event event; /* the exclusive one */
    struct stack *stack;
    GPtrArray *acts; /* every act so far, as a GVariant of its caller and its bytes */
    GBytes *answer;  /* to the last survey */
};

#endif
