#include "engine/regions/footprint.h"

#include "engine/rank.h"

void *layer_draft_with_boxes(fw_lp *lp, size_t size, const struct layer_boxes *boxes)
{
    struct rank *rank = rank_of(lp);
    size_t padded = (size + 7) & ~(size_t)7;
    size_t range_bytes = (size_t)boxes->count * boxes->dimensions * sizeof *boxes->ranges;
    char *data = multicast_draft(rank, padded + range_bytes + sizeof(struct footprint));
    memset(data + size, 0, padded - size);
    memcpy(data + padded, boxes->ranges, range_bytes);
    *footprint_at_end(rank->groups.draft) =
        (struct footprint){(uint32_t)size, boxes->count, (uint16_t)boxes->dimensions, boxes->is_move};
    multicast_in(rank->groups.draft)->has_footprint = true;
    return data;
}

/* The list is full whenever its length is a power of two. */
static void make_room(struct footprint *footprint)
{
    size_t count = footprint->sent_count;
    if (count == FEW_RANKS)
        footprint->sent_to.many = memcpy(g_new(int, 2 * count), footprint->sent_to.few, sizeof footprint->sent_to.few);
    else if (count > FEW_RANKS && (count & (count - 1)) == 0)
        footprint->sent_to.many = g_renew(int, footprint->sent_to.many, 2 * count);
    footprint->sent_count++;
}

bool footprint_add_rank(struct footprint *footprint, int rank)
{
    size_t count = footprint->sent_count, at = count;
    while (at > 0 && footprint_ranks(footprint)[at - 1] > rank)
        at--;
    if (at > 0 && footprint_ranks(footprint)[at - 1] == rank)
        return false;
    make_room(footprint);
    int *ranks = footprint_ranks(footprint);
    for (size_t i = count; i > at; i--)
        ranks[i] = ranks[i - 1];
    ranks[at] = rank;
    return true;
}

void footprint_forget_ranks(struct footprint *footprint)
{
    if (footprint->sent_count > FEW_RANKS)
        g_free(footprint->sent_to.many);
    footprint->sent_count = 0;
}
