#include "engine/relay.h"

#include "engine/digest.h"
#include "engine/rank.h"

static int rank_in_block(fw_group id, int64_t first, int64_t count)
{
    return (int)((uint64_t)first + digest_add(0, &id, sizeof id) % (uint64_t)count);
}

int relay_home(const struct rank *rank, fw_group id)
{
    return rank_in_block(id, 0, rank->transport->ranks);
}

int relay_above(const struct rank *rank, fw_group id, int listener)
{
    unsigned level = listener_level(listener);
    int64_t ranks = rank->transport->ranks, radix = rank->transport->radix;
    int64_t below = INT64_C(1) << level * (unsigned)__builtin_ctzll((uint64_t)radix);
    if (below >= ranks)
        return -1;
    int64_t first = listener_rank(listener) & -(below * radix);
    return listener_of(rank_in_block(id, first, MIN(below * radix, ranks - first)), level + 1);
}

bool relay_serves(const struct rank *rank, int listener, const struct multicast *multicast)
{
    return listener != rank_with(&rank->placement, position_sender(&multicast->due));
}
