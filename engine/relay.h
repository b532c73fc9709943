/* Relays: the tree by which a multicast reaches many ranks.
 *
 * A group's first listeners get multicasts from each sender itself. The later ones listen to the relay of their block
 * of `radix` ranks, which listens to that of a block `radix` times as large, and so on. The last is one more listener
 * to the senders. Each relay is a group without members on some rank of its block: it keeps what it passes on, to catch
 * up those that join it late. */
#ifndef ENGINE_RELAY_H
#define ENGINE_RELAY_H

#include "engine/group.h"
#include "engine/transport.h"

/* A listener is a rank and a level, which is 0 unless it is a relay there. */
static inline int listener_of(int rank, unsigned level)
{
    return rank | (int)level << RANK_BITS;
}

static inline int listener_rank(int listener)
{
    return listener & ((1 << RANK_BITS) - 1);
}

static inline unsigned listener_level(int listener)
{
    return (unsigned)listener >> RANK_BITS;
}

/* The rank of the group's home. */
int relay_home(const struct rank *rank, fw_group id);

/* The relay that this listener would join; -1 if it is the last. */
int relay_above(const struct rank *rank, fw_group id, int listener);

/* False if the listener is the rank that the multicast came from. */
bool relay_serves(const struct rank *rank, int listener, const struct multicast *multicast);

#endif
