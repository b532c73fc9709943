/* The three phases of a run, which all ranks go through together. */
#ifndef ENGINE_PHASES_H
#define ENGINE_PHASES_H

#include "engine/rank.h"

void phase_start(struct rank *rank);

/* Runs events until the end, and leaves nothing speculative. Unless the run completed, `*reason` or some rank's
 * `broken` says why. */
fw_status phase_run(struct rank *rank, char **reason);

/* Calls every finish callback, so that a failure in one changes nothing else. Returns the first failure, or NULL. */
char *phase_finish(struct rank *rank, fw_time *reached);

#endif
