/* What happens when GVT reaches a failure or a hold. */
#ifndef ENGINE_STALL_H
#define ENGINE_STALL_H

#include "engine/rank.h"

/* Whether the round that has just ended showed that nothing can come before the first of them. */
bool stall_is_reached(const struct rank *rank);

/* All ranks call this then. If the run must end, it sets `*reason`, and returns the status. */
fw_status stall_resolve(struct rank *rank, char **reason);

#endif
