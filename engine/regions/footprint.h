/* The boxes of a multicast, and the ranks that it has gone to. They end its payload. */
#ifndef ENGINE_REGIONS_FOOTPRINT_H
#define ENGINE_REGIONS_FOOTPRINT_H

#include "engine/payload.h"
#include "engine/regions/layer.h"

enum { FEW_RANKS = 2, FROM_RELAY = -1 };

/* The ranges come just before it. */
struct footprint {
    uint32_t data_size;
    uint32_t count;
    uint16_t dimensions;
    uint16_t is_move;
    uint32_t sent_count;
    union {
        int few[FEW_RANKS]; /* in order */
        int *many;
        int origin; /* in a copy, which has gone to none: the rank that sent it */
    } sent_to;
};

static inline struct footprint *footprint_at_end(struct payload *payload)
{
    return (struct footprint *)(payload->bytes + payload->size) - 1;
}

static inline struct layer_boxes footprint_boxes(const struct footprint *footprint)
{
    return (struct layer_boxes){(const struct ddm_range *)footprint - (size_t)footprint->count * footprint->dimensions,
                                footprint->dimensions, footprint->count, footprint->is_move};
}

static inline int *footprint_ranks(struct footprint *footprint)
{
    return footprint->sent_count > FEW_RANKS ? footprint->sent_to.many : footprint->sent_to.few;
}

/* Returns false if it has gone there before. */
bool footprint_add_rank(struct footprint *footprint, int rank);
void footprint_forget_ranks(struct footprint *footprint);

#endif
