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

static inline bool is_move(struct payload *payload)
{
    return footprint_in(payload) && footprint_at_end(payload)->is_move;
}

static inline struct key index_key(const struct position *due)
{
    return (struct key){.id = position_sender(due), .kind = due->serial};
}

#endif
