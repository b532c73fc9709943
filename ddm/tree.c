/* Splitting and merging the nodes of the tree. */
#include "ddm/tree.h"

#include <glib.h>
#include <string.h>

/* A split leaves at least so many on each side, and is free to find the widest gap in between. */
enum { SPLIT_FEWEST = NODE_SLOTS / 4 };

static struct ddm_node *node_new(uint32_t words, uint8_t height, uint8_t capacity)
{
    size_t columns = (size_t)words + 1 + (height ? words : 0);
    struct ddm_node *node = g_malloc0(sizeof *node + columns * capacity * sizeof(uint64_t));
    *node = (struct ddm_node){.words = words, .capacity = capacity, .height = height};
    return node;
}

void tree_free(struct ddm_node *node)
{
    for (uint32_t slot = 0; node && node->height && slot < node->count; slot++)
        tree_free(node_children(node)[slot]);
    g_free(node);
}

static void copy_slot(struct ddm_node *to, uint32_t at, const struct ddm_node *from, uint32_t slot)
{
    for (uint32_t word = 0; word < from->words; word++)
        node_column(to, word)[at] = node_column(from, word)[slot];
    if (from->height) {
        node_children(to)[at] = node_children(from)[slot];
        memmove(node_key(to, at), node_key(from, slot), from->words * sizeof(uint64_t));
    } else {
        node_values(to)[at] = node_values(from)[slot];
        node_handles(to)[at] = node_handles(from)[slot];
    }
}

/* Appends a set of slots to another node. Those that go and those that stay keep their order. */
static void hand_over(struct ddm_index *index, struct ddm_node *from, uint32_t slots, struct ddm_node *to)
{
    uint32_t all = (uint32_t)((UINT64_C(1) << from->count) - 1);
    for (uint32_t going = all & slots; going; going &= going - 1) {
        uint32_t slot = __builtin_ctz(going);
        copy_slot(to, to->count++, from, slot);
        if (from->height)
            node_children(from)[slot]->parent = to;
        else
            index->places[node_handles(from)[slot]].leaf = to;
    }
    from->count = 0;
    for (uint32_t staying = all & ~slots; staying; staying &= staying - 1)
        copy_slot(from, from->count++, from, __builtin_ctz(staying));
}

static void fit_cover(struct ddm_node *parent, uint32_t slot)
{
    const struct ddm_node *node = node_children(parent)[slot];
    for (uint32_t word = 0; word < node->words; word += 2) {
        uint64_t lower = UINT64_MAX, upper = 0;
        for (uint32_t i = 0; i < node->count; i++) {
            lower = MIN(lower, node_column(node, word)[i]);
            upper = MAX(upper, node_column(node, word + 1)[i]);
        }
        node_column(parent, word)[slot] = lower;
        node_column(parent, word + 1)[slot] = upper;
    }
}

/* The weightiest bit in which a set of keys differ, or 0, and its word. */
static uint64_t first_difference(const uint64_t *keys, uint32_t words, uint32_t slots, uint32_t *where)
{
    const uint64_t *first = keys + (size_t)__builtin_ctz(slots) * words;
    uint64_t weightiest = 0;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t difference = 0;
        for (uint32_t rest = slots; rest; rest &= rest - 1)
            difference |= keys[(size_t)__builtin_ctz(rest) * words + word] ^ first[word];
        if (key_outweighs(difference, weightiest)) {
            weightiest = difference;
            *where = word;
        }
    }
    return weightiest ? UINT64_C(1) << (63 - __builtin_clzll(weightiest)) : 0;
}

/* Cuts keys in two at the weightiest bit that leaves enough on each side. Returns the slots of the later part, and
 * gives the least key that belongs with them. */
static uint32_t cut(const uint64_t *keys, uint32_t words, int count, uint64_t *least)
{
    uint32_t later = 0, open = (uint32_t)((UINT64_C(1) << count) - 1), where = 0;
    for (uint64_t bit; (bit = first_difference(keys, words, open, &where));) {
        uint32_t set = 0;
        for (int slot = 0; slot < count; slot++)
            set |= (uint32_t)((keys[(size_t)slot * words + where] & bit) != 0) << slot;
        set &= open;
        int size = __builtin_popcount(later | set);
        if (size < SPLIT_FEWEST) {
            later |= set;
            open &= ~set;
        } else if (count - size < SPLIT_FEWEST) {
            open = set;
        } else {
            for (uint32_t word = 0; word < words; word++)
                least[word] = keys[(size_t)__builtin_ctz(set) * words + word] & -(word <= where ? bit : bit << 1);
            return later | set;
        }
    }
    memcpy(least, keys + (size_t)__builtin_ctz(open) * words, words * sizeof *least);
    while (open && __builtin_popcount(later) < count / 2) {
        uint32_t last = 1U << (31 - __builtin_clz(open));
        later |= last;
        open &= ~last;
    }
    return later;
}

static uint32_t cut_leaf(const struct ddm_node *leaf, uint64_t *least)
{
    uint64_t *keys = g_new(uint64_t, (size_t)leaf->count * leaf->words);
    for (uint32_t word = 0; word < leaf->words; word += 2)
        for (size_t slot = 0; slot < leaf->count; slot++)
            key_of_range(keys + slot * leaf->words + word, node_column(leaf, word)[slot],
                         node_column(leaf, word + 1)[slot]);
    uint32_t later = cut(keys, leaf->words, leaf->count, least);
    g_free(keys);
    return later;
}

static void split(struct ddm_index *index, struct ddm_node *node)
{
    if (!node->parent) {
        index->root = node->parent = node_new(node->words, node->height + 1, NODE_SLOTS);
        node_children(index->root)[index->root->count++] = node;
    } else if (node->parent->count == NODE_SLOTS) {
        split(index, node->parent);
    }
    struct ddm_node *parent = node->parent, *sibling = node_new(node->words, node->height, NODE_SLOTS);
    uint32_t slot = node_slot_in_parent(node);
    for (uint32_t i = parent->count++; i > slot + 1; i--)
        copy_slot(parent, i, parent, i - 1);
    node_children(parent)[slot + 1] = sibling;
    sibling->parent = parent;

    uint64_t *least = node_key(parent, slot + 1);
    uint32_t later = node->height ? cut(node_key(node, 0), node->words, node->count, least) : cut_leaf(node, least);
    hand_over(index, node, later, sibling);
    if (node->height)
        memcpy(least, node_key(sibling, 0), node->words * sizeof *least);
    fit_cover(parent, slot);
    fit_cover(parent, slot + 1);
}

void tree_make_room(struct ddm_index *index, struct ddm_node *leaf)
{
    if (leaf && leaf->capacity == NODE_SLOTS) {
        split(index, leaf);
        return;
    }
    index->root = node_new(2 * index->dimensions, 0, leaf ? 2 * leaf->capacity : NODE_SMALLEST);
    if (leaf)
        hand_over(index, leaf, UINT32_MAX, index->root);
    g_free(leaf);
}

/* The first slot of two neighbours, one of them `slot`, that have the lesser gap between them. */
static uint32_t closest_pair(const struct ddm_node *parent, uint32_t slot)
{
    if (slot == 0 || slot + 1 == parent->count)
        return slot ? slot - 1 : 0;
    uint64_t before = 0, after = 0;
    for (uint32_t word = 0; word < parent->words; word++) {
        before |= node_key(parent, slot - 1)[word] ^ node_key(parent, slot)[word];
        after |= node_key(parent, slot + 1)[word] ^ node_key(parent, slot)[word];
    }
    return key_outweighs(before, after) ? slot : slot - 1;
}

void tree_shrink(struct ddm_index *index, struct ddm_node *node)
{
    while (node->parent && node->count < NODE_FEWEST) {
        struct ddm_node *parent = node->parent;
        uint32_t slot = closest_pair(parent, node_slot_in_parent(node));
        struct ddm_node *left = node_children(parent)[slot], *right = node_children(parent)[slot + 1];
        if (left->count + right->count > NODE_SLOTS) {
            split(index, left == node ? right : left);
            continue;
        }
        hand_over(index, right, UINT32_MAX, left);
        g_free(right);
        parent->count--;
        for (uint32_t i = slot + 1; i < parent->count; i++)
            copy_slot(parent, i, parent, i + 1);
        fit_cover(parent, slot);
        node = parent;
    }
    if (node->height && node->count == 1) {
        index->root = node_children(node)[0];
        index->root->parent = NULL;
        g_free(node);
    }
}
