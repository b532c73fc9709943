/* Putting an LP back from what was saved: a copy, a replay of its history, or its reverse handler. */
#ifndef ENGINE_RESTORE_H
#define ENGINE_RESTORE_H

#include "engine/rank.h"

/* Call after undoing the event's acts. `change` is its ENTRY_HISTORY, if it has one. `*stale` says whether the LP
 * needs a replay if the rollback ends here. */
void restore_before_event(struct rank *rank, struct lp *lp, struct event_entry *entry,
                          const struct history_entry *change, bool *stale);

/* Ends a rollback. */
void restore_finish(struct rank *rank, struct lp *lp, bool stale);

#endif
