/* Calling an LP's handler, for the first time or in a replay. */
#ifndef ENGINE_EXECUTE_H
#define ENGINE_EXECUTE_H

#include "engine/digest.h"
#include "engine/send.h"

static inline fw_event event_view(const struct event *event, const uint64_t *bytes, void *note)
{
    fw_event view = {.data = bytes,
                     .note = note,
                     .size = event->size,
                     .number = number_of_serial(event->at.serial),
                     .sender = position_sender(&event->at),
                     .kind = event->kind};
    if (event->flags & EVENT_MULTICAST) {
        view.data = multicast_in(event->payload)->data;
        view.size = multicast_data_size(event->payload);
    } else if (event->flags & EVENT_PAYLOAD) {
        view.data = event->payload->bytes;
    }
    return view;
}

/* The LP must have been entered. */
static inline void execute(struct rank *rank, struct lp *lp, const struct event *event)
{
    uint64_t bytes = event->bytes; /* the pending set may change during an exclusive event */
    fw_event view = event_view(event, &bytes, rank->note);
    lp->core.last = event->at;
    lp->core.last_was_void = false;
    lp->core.digest = digest_add_event(lp->core.digest, &event->at, view.size << 16 | view.kind);
    rank->view.now.integer = event->at.time;
    guard_enter(rank);
    if (G_LIKELY(rank->set->type.event))
        rank->set->type.event(&rank->view, &view);
    guard_leave();
}

/* Returns false if `work` was abandoned. If that was for a failure, its message is in `rank->failure`. */
bool execute_guarded(struct rank *rank, void (*work)(struct rank *rank, void *context), void *context);

#endif
