/* The index is a B+-tree in the order of ddm/key.h, in which each child has a box that covers all below it. Insertions
 * follow the keys, and searches the covers. A cover may be wider than it need be, until its node is split or merged. */
#ifndef DDM_TREE_H
#define DDM_TREE_H

#include "ddm/key.h"

#include <stddef.h>

enum {
    NODE_SLOTS = 32,  /* a set of slots is one uint32_t */
    NODE_FEWEST = 6,  /* below this a node is merged; less than a split leaves, so that the two do not alternate */
    NODE_SMALLEST = 4 /* the capacity of a new root, and a multiple of what AVX2 reads at once */
};

/* `data` begins with two columns of bounds for each dimension, the lower and the upper. In a leaf, whose slots are in
 * no order, the values and the handles follow. In an inner node the children do, and the least key that each may hold.
 */
struct ddm_node {
    struct ddm_node *parent;
    uint32_t words; /* twice the dimensions */
    uint8_t count;
    uint8_t capacity; /* NODE_SLOTS, but in a root that is a leaf */
    uint8_t height;   /* 0 for a leaf */
    uint64_t data[];
};

union ddm_place {
    struct ddm_node *leaf;
    uint32_t next_free;
};

static inline uint64_t *node_column(const struct ddm_node *node, uint32_t word)
{
    return (uint64_t *)node->data + (size_t)word * node->capacity;
}

static inline uint32_t *node_values(const struct ddm_node *leaf)
{
    return (uint32_t *)node_column(leaf, leaf->words);
}

static inline ddm_handle *node_handles(const struct ddm_node *leaf)
{
    return node_values(leaf) + leaf->capacity;
}

static inline struct ddm_node **node_children(const struct ddm_node *inner)
{
    return (struct ddm_node **)node_column(inner, inner->words);
}

static inline uint64_t *node_key(const struct ddm_node *inner, uint32_t slot)
{
    return node_column(inner, inner->words + 1) + (size_t)slot * inner->words;
}

/* Asks for all of a full-sized leaf at once, and not for one part after another. */
static inline void node_prefetch(const struct ddm_node *node, uint32_t words)
{
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 32
    for (size_t at = 0; at < sizeof *node + (words + 1) * sizeof(uint64_t[NODE_SLOTS]); at += CACHE_LINE)
        __builtin_prefetch((const char *)node + at);
}

static inline uint32_t node_slot_in_parent(const struct ddm_node *node)
{
    struct ddm_node *const *children = node_children(node->parent);
    uint32_t slot = 0;
    while (children[slot] != node)
        slot++;
    return slot;
}

/* Makes room in a full leaf, or makes the first leaf if that is NULL. Any box may then be in another node. */
void tree_make_room(struct ddm_index *index, struct ddm_node *leaf);
/* Call when a node has lost an entry. Any box may then be in another node. */
void tree_shrink(struct ddm_index *index, struct ddm_node *node);
void tree_free(struct ddm_node *node);

#endif
