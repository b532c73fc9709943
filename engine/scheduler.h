/* Choosing the next event, and running it. */
#ifndef ENGINE_SCHEDULER_H
#define ENGINE_SCHEDULER_H

#include "engine/rank.h"

/* Runs up to that many events. Returns false if it ran out of events that may run. */
bool scheduler_run_batch(struct rank *rank, uint32_t count);

/* Turns `rank->failure` into an event just after the one that failed. A rollback cancels it like any other; if GVT
 * reaches it, the run ends. */
void scheduler_post_failure(struct rank *rank);

#endif
