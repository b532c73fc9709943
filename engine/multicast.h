/* What delivering a multicast and withdrawing it must agree on. */
#ifndef ENGINE_MULTICAST_H
#define ENGINE_MULTICAST_H

#include "engine/group.h"

static inline struct position first_position(const struct multicast *multicast)
{
    return (struct position){multicast->first_time, tie_of(multicast->first_step, position_sender(&multicast->due)),
                             multicast->due.serial};
}

/* Returns false if the member joined too late for it. */
static inline bool delivery_position(const struct multicast *multicast, const struct member *member,
                                     struct position *at)
{
    *at = multicast->due;
    if (member->early) {
        struct position first = first_position(multicast);
        if (!position_before(&member->joined, &first)) {
            first.time = member->joined.time;
            first.tie = tie_of(position_step(&member->joined) + 1, position_sender(&first));
        }
        position_lower(at, &first);
    }
    return position_before(&member->joined, &multicast->due);
}

/* Whether the group's listeners get it from this rank. */
static inline bool is_passed_on(const struct multicast *multicast)
{
    return multicast->sent_here || multicast->level;
}

static inline bool is_move(struct payload *payload)
{
    return footprint_in(payload) && footprint_at_end(payload)->is_move;
}

/* One incarnation's withdrawal can be overtaken by the next, if that is for a group with another route. */
static inline struct key index_key(const struct group *group, const struct position *due)
{
    return (struct key){.id = tie_of(group->number, position_sender(due)), .kind = due->serial};
}

#endif
