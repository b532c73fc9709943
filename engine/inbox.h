/* Acting on letters from other ranks. */
#ifndef ENGINE_INBOX_H
#define ENGINE_INBOX_H

#include "engine/rank.h"

/* Sends what is waiting, and acts on all that has arrived. Afterwards the outboxes are empty. Returns false if nothing
 * had arrived. */
bool inbox_exchange(struct rank *rank);

#endif
