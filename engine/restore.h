/* Putting an LP back from what was saved: a copy, a replay of its history, or its reverse handler. */
#ifndef ENGINE_RESTORE_H
#define ENGINE_RESTORE_H

#include "engine/rank.h"

/* Call after undoing the event's acts. `change` is its ENTRY_HISTORY, if it has one. If the LP would need a
 * replay were the rollback to end here, it is added to the rank's stale slots. */
void restore_before_event(struct rank *rank, struct lp *lp, struct event_entry *entry,
                          const struct history_entry *change);

/* Replays the LP, if it is still stale. */
void restore_finish(struct rank *rank, struct lp *lp);

#endif
