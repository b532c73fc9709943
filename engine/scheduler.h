/* Running the LPs' callbacks. */
#ifndef ENGINE_SCHEDULER_H
#define ENGINE_SCHEDULER_H

#include "engine/rank.h"

/* These three are called by all ranks, in this order. */
void scheduler_start(struct rank *rank);

/* Runs events until the end. Afterwards every LP is at GVT. Unless the run completed, `*reason` says why. */
fw_status scheduler_run(struct rank *rank, char **reason);

/* Returns the first failure of a finish callback, or NULL. */
char *scheduler_finish(struct rank *rank);

#endif
