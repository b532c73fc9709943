/* Moving time back at a meeting. All ranks make these calls together. */
#ifndef ENGINE_MEETING_EPOCH_H
#define ENGINE_MEETING_EPOCH_H

#include "engine/rank.h"

/* Writes all the output so far, and leaves no letter under way and no cancelled event pending. Returns the pending
 * failures, which it has taken out: they are to outlast the epoch. */
GArray *epoch_close(struct rank *rank, const struct position *at);

/* Lets the run go on from `at`. Takes over the failures, unless they are NULL. */
void epoch_open(struct rank *rank, const struct position *at, GArray *failures);

#endif
