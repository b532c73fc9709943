/* Searching a large index misses the caches at each level, and then for the members that it finds. So multicasts wait
 * on a tray until several can be searched for together. They are delivered before anything could tell: before an event
 * of their time runs, before a member joins, and at the end of each batch and each exchange. */
#ifndef ENGINE_REGIONS_TRAY_H
#define ENGINE_REGIONS_TRAY_H

#include "engine/rank.h"

/* Returns false if the multicast, which has boxes, is to be delivered at once. */
bool tray_take(struct rank *rank, struct group *group, struct payload *payload);

void tray_deliver(struct rank *rank);

static inline void tray_empty(struct rank *rank)
{
    if (G_UNLIKELY(rank->groups.tray.count))
        tray_deliver(rank);
}

#endif
