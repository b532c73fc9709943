/* Events that are pending but must not run.
 *
 * Nothing is searched for in the pending set. An anti-message or a cancelled timer leaves a tombstone, which is looked
 * up only for an LP that has any; a multicast carries its own mark. An event is dead if no rollback can revive it, and
 * void if one can: a void event passes through the journal like any other, so that the rollback finds it. */
#ifndef ENGINE_CANCEL_H
#define ENGINE_CANCEL_H

#include "engine/rank.h"

/* Takes back a send, wherever its receiver is. */
void cancel_send(struct rank *rank, const struct sent_event *sent);

/* Applies an anti-message for an LP of this rank. */
void cancel_receive(struct rank *rank, const struct sent_event *sent);

static inline bool cancel_may_concern(const struct lp *lp, const struct event *event)
{
    return lp->tombstones || event->flags & EVENT_MULTICAST;
}

/* If so, this uses up the tombstone, and the caller must drop the event. */
bool cancel_is_dead(struct rank *rank, struct lp *lp, const struct event *event);

/* The LP must be at the event's position. Of a multicast that reaches several of its memberships, it gets only the
 * first delivery that is not void. */
bool cancel_is_void(struct rank *rank, const struct lp *lp, const struct event *event);

/* A void event is passed over, or a rollback makes it pending again. */
void cancel_pass_over(struct rank *rank, struct lp *lp, const struct event *event);
void cancel_undo_pass_over(struct rank *rank, struct lp *lp, const struct event *event);

void cancel_undo_timer(struct rank *rank, struct lp *lp, const struct position *timer);

/* Clears out dead events once they are a large part of the pending set: those of the far future never come up. */
void cancel_collect_garbage(struct rank *rank, bool in_any_case);

/* Clears out all events that will not run. Nothing that has run may still be undone. */
void cancel_purge(struct rank *rank);

#endif
