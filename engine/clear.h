/* Emptying a rank. */
#ifndef ENGINE_CLEAR_H
#define ENGINE_CLEAR_H

#include "engine/rank.h"

/* No delivery may be pending. */
void clear_groups(struct rank *rank);

/* Drops all pending events, tombstones, groups and histories. No event may still be undone, and if the run is to go on,
 * all ranks must do this together, with no letter under way. */
void clear_traffic(struct rank *rank);

/* Makes the rank as it was before its first start callback. */
void clear_all(struct rank *rank);

#endif
