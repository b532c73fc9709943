#include "ddm/tree.h"

#include <glib.h>

#define NO_HANDLE UINT32_MAX

static enum ddm_instructions best_instructions(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return DDM_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return DDM_AVX2;
#endif
    return DDM_PLAIN;
}

void ddm_init(struct ddm_index *index, uint32_t dimensions)
{
    *index = (struct ddm_index){.dimensions = dimensions, .first_free = NO_HANDLE, .instructions = best_instructions()};
}

void ddm_clear(struct ddm_index *index)
{
    g_clear_pointer(&index->root, tree_free);
    g_clear_pointer(&index->places, g_free);
    index->count = index->places_used = 0;
    index->first_free = NO_HANDLE;
}

static ddm_handle new_handle(struct ddm_index *index)
{
    ddm_handle handle = index->first_free;
    if (handle != NO_HANDLE) {
        index->first_free = index->places[handle].next_free;
        return handle;
    }
    handle = index->places_used++;
    if ((handle & (handle - 1)) == 0)
        index->places = g_renew(union ddm_place, index->places, MAX(2 * (size_t)handle, 1));
    return handle;
}

static uint32_t slot_of(const struct ddm_node *leaf, ddm_handle handle)
{
    const ddm_handle *handles = node_handles(leaf);
    uint32_t slot = 0;
    while (handles[slot] != handle)
        slot++;
    return slot;
}

static void set_box(struct ddm_node *leaf, uint32_t slot, const struct ddm_range *box)
{
    for (uint32_t word = 0; word < leaf->words; word += 2) {
        node_column(leaf, word)[slot] = box[word / 2].lower;
        node_column(leaf, word + 1)[slot] = box[word / 2].upper;
    }
}

/* Returns whether the cover had to grow. */
static inline bool cover(struct ddm_node *inner, uint32_t slot, const struct ddm_range *box, uint32_t words)
{
    bool grows = false;
    for (uint32_t word = 0; word < words; word += 2) {
        uint64_t *lower = node_column(inner, word) + slot, *upper = lower + NODE_SLOTS;
        struct ddm_range range = box[word / 2];
        grows |= (range.lower < *lower) | (range.upper > *upper);
        *lower = MIN(*lower, range.lower);
        *upper = MAX(*upper, range.upper);
    }
    return grows;
}

/* Finds the leaf for a box, and widens the covers on the way. */
__attribute__((always_inline)) static inline struct ddm_node *descend(struct ddm_node *node,
                                                                      const struct ddm_range *box, uint32_t words)
{
    uint64_t key[words];
    key_of_box(key, box, words);
    while (node->height) {
        const uint64_t *keys = node_key(node, 0);
        uint32_t slot = 0;
        for (uint32_t left = node->count; left > 1; left -= left / 2)
            slot += left / 2 & ((uint32_t)key_before(key, keys + (size_t)(slot + left / 2) * words, words) - 1);
        cover(node, slot, box, words);
        node = node_children(node)[slot];
    }
    return node;
}

static struct ddm_node *leaf_for(struct ddm_node *root, const struct ddm_range *box)
{
    switch (root->words) {
    case 2:
        return descend(root, box, 2);
    case 4:
        return descend(root, box, 4);
    default:
        return descend(root, box, root->words);
    }
}

static void put(struct ddm_index *index, ddm_handle handle, const struct ddm_range *box, uint32_t value)
{
    if (!index->root)
        tree_make_room(index, NULL);
    struct ddm_node *leaf;
    while (leaf = leaf_for(index->root, box), leaf->count == leaf->capacity)
        tree_make_room(index, leaf);
    uint32_t slot = leaf->count++;
    set_box(leaf, slot, box);
    node_values(leaf)[slot] = value;
    node_handles(leaf)[slot] = handle;
    index->places[handle].leaf = leaf;
}

static void take(struct ddm_index *index, struct ddm_node *leaf, uint32_t slot)
{
    uint32_t last = --leaf->count;
    for (uint32_t word = 0; word < leaf->words; word++)
        node_column(leaf, word)[slot] = node_column(leaf, word)[last];
    node_values(leaf)[slot] = node_values(leaf)[last];
    node_handles(leaf)[slot] = node_handles(leaf)[last];
    if (leaf->count < NODE_FEWEST)
        tree_shrink(index, leaf);
}

ddm_handle ddm_insert(struct ddm_index *index, const struct ddm_range *box, uint32_t value)
{
    ddm_handle handle = new_handle(index);
    put(index, handle, box, value);
    index->count++;
    return handle;
}

void ddm_remove(struct ddm_index *index, ddm_handle handle)
{
    if (--index->count == 0) {
        ddm_clear(index);
        return;
    }
    struct ddm_node *leaf = index->places[handle].leaf;
    take(index, leaf, slot_of(leaf, handle));
    index->places[handle].next_free = index->first_free;
    index->first_free = handle;
}

/* Whether a box may lie in a leaf. A key that equals a boundary may lie on either side of it. */
static bool belongs(const struct ddm_node *leaf, const struct ddm_range *box)
{
    uint64_t key[leaf->words];
    key_of_box(key, box, leaf->words);
    for (const struct ddm_node *node = leaf; node->parent; node = node->parent) {
        uint32_t slot = node_slot_in_parent(node);
        if (node == leaf && key_before(key, node_key(node->parent, slot), leaf->words))
            return false;
        if (slot + 1 < node->parent->count)
            return !key_before(node_key(node->parent, slot + 1), key, leaf->words);
    }
    return true;
}

void ddm_move(struct ddm_index *index, ddm_handle handle, const struct ddm_range *box)
{
    struct ddm_node *leaf = index->places[handle].leaf;
    node_prefetch(leaf, 2 * index->dimensions);
    uint32_t slot = slot_of(leaf, handle);
    if (!belongs(leaf, box)) {
        uint32_t value = node_values(leaf)[slot];
        take(index, leaf, slot);
        put(index, handle, box, value);
        return;
    }
    set_box(leaf, slot, box);
    for (struct ddm_node *node = leaf; node->parent; node = node->parent)
        if (!cover(node->parent, node_slot_in_parent(node), box, node->words))
            break;
}

uint32_t ddm_get(const struct ddm_index *index, ddm_handle handle, struct ddm_range *box)
{
    const struct ddm_node *leaf = index->places[handle].leaf;
    uint32_t slot = slot_of(leaf, handle);
    for (uint32_t word = 0; box && word < leaf->words; word += 2)
        box[word / 2] = (struct ddm_range){node_column(leaf, word)[slot], node_column(leaf, word + 1)[slot]};
    return node_values(leaf)[slot];
}
