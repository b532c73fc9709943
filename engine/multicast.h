/* What delivering a multicast and withdrawing it must agree on. */
#ifndef ENGINE_MULTICAST_H
#define ENGINE_MULTICAST_H

#include "engine/rank.h"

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

static inline __attribute__((always_inline)) void deliver(struct rank *rank, struct payload *payload, uint32_t index)
{
    struct address address = rank->groups.addresses.items[index];
    struct position at = multicast_in(payload)->due;
    if (address.slot == EARLY_SLOT || !position_before(&rank->groups.last_join, &at)) {
        const struct member *member = &rank->groups.members.items[index];
        if (!delivery_position(multicast_in(payload), member, &at))
            return;
        address.slot = member->slot;
    }
    struct event *event = queue_add_for(&rank->pending, at, address.slot);
    event->kind = multicast_in(payload)->kind;
    event->flags = EVENT_MULTICAST | EVENT_PAYLOAD;
    event->member = index;
    event->generation = address.generation;
    event->payload = payload;
    payload->references++;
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
