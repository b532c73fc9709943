/* The three phases of a run, which all ranks go through together. */
#ifndef ENGINE_PHASES_H
#define ENGINE_PHASES_H

#include "engine/rank.h"

void phase_start(struct rank *rank);

/* Runs events until the end, and leaves nothing speculative. Unless the run completed, `*reason` or some rank's
 * `broken` says why. */
fw_status phase_run(struct rank *rank, char **reason);

/* Returns the first failure of a finish callback, or NULL. */
char *phase_finish(struct rank *rank);

#endif
