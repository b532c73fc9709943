/* Whether what LPs point to will be there in another process.
 *
 * No pointer is ever adjusted: a number cannot be told from one for certain, and changing a number would go unnoticed.
 * Instead, what an LP may point to has a fixed address. Heaps follow from the sets of LPs. The rest are
 * anchors: states, plug-ins, shared data and the rank's view. An image lists those that are pointed into, and is loaded
 * only where they are the same. A word that points to any other memory of the process keeps the image from being made.
 */
#ifndef ENGINE_CHECKPOINT_ANCHORS_H
#define ENGINE_CHECKPOINT_ANCHORS_H

#include "engine/rank.h"

#define ANCHORS_FORMAT "a(aytt)"

/* The anchors that this rank's LPs and pending events point into. Sets `*error` if they point elsewhere.
 * `is_wanted`, unless NULL, chooses the LPs. */
GVariant *anchors_in_use(struct rank *rank, bool (*is_wanted)(fw_id lp, void *context), void *context, char **error);

/* The same on ranks whose anchors are all the same. */
uint64_t anchors_fingerprint(const struct rank *rank);

/* NULL if all of them are as they were, and otherwise what differs. */
char *anchors_compare(const struct rank *rank, GVariant *anchors);

#endif
