/* Rolling LPs back. */
#ifndef ENGINE_UNDO_H
#define ENGINE_UNDO_H

#include "engine/rank.h"

/* Asks that the LP's events from `to` on be undone. They are, at the next undo_requested. */
static inline void undo_request(struct rank *rank, struct lp *lp, const struct position *to)
{
    if (!position_before(&lp->core.last, to))
        *vector_push(&rank->rollbacks) = (struct rollback){*to, slot_of(&rank->placement, lp)};
}

/* Does the rollbacks that were asked for, and those that follow from them on this rank. No event may be running. */
void undo_requested(struct rank *rank);

/* Undoes the LP's events from `to` on, and what follows from that. `*cause` is the figure that counts its own. */
void undo_lp(struct rank *rank, struct lp *lp, struct position to, uint64_t *cause);

/* Rolls every LP back to GVT. Allowed only between rounds: an open one may put GVT beyond what this undoes. A lookahead
 * lets safe events pass GVT: those of pinned LPs stay done, and so do those that ran unsaved, unless the run ends. */
void undo_all(struct rank *rank, bool run_ends);

/* Undoes the events after a turn that GVT has reached and not passed, of the LPs with one that has all these flags. */
void undo_after(struct rank *rank, struct turn turn, uint16_t flags);

/* For a finish callback that was saved like an event. It counts as none. */
void undo_finish(struct rank *rank, struct lp *lp);

#endif
