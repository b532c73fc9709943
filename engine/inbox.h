/* Acting on letters from other ranks. */
#ifndef ENGINE_INBOX_H
#define ENGINE_INBOX_H

#include "engine/rank.h"

/* Acts on all that has arrived, and sends what is waiting: only the oldest of that, if the rank has events to run.
 * Returns false if nothing had arrived. */
bool inbox_exchange(struct rank *rank, bool is_busy);

#endif
