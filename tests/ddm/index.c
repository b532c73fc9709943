/* The index against a list that is searched by brute force. */
#include "ddm/tree.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <string.h>

enum { MOST_DIMENSIONS = 9, SEEDS = 48 };
enum shape { TINY, ANY_SIZE, CLUSTERED, STRIPS, FEW_VALUES, AT_THE_ENDS, SORTED, SHAPES };

struct item {
    struct ddm_range box[MOST_DIMENSIONS];
    ddm_handle handle;
    uint32_t value;
};

struct trial {
    GRand *random;
    struct ddm_index index;
    GArray *items;
    enum shape shape; /* SHAPES for a mix */
    uint32_t serial;
};

static uint64_t draw(struct trial *trial, int bits)
{
    uint64_t high = g_rand_int(trial->random);
    return (high << 32 | g_rand_int(trial->random)) >> (64 - bits);
}

static struct ddm_range range_from(uint64_t lower, uint64_t further)
{
    lower = MIN(lower, UINT64_MAX - 1);
    return (struct ddm_range){lower, lower + 1 + MIN(further, UINT64_MAX - 1 - lower)};
}

static struct ddm_range draw_range(struct trial *trial, enum shape shape)
{
    uint64_t small = draw(trial, 3);
    switch (shape) {
    case TINY:
        return range_from(draw(trial, 10), small);
    case ANY_SIZE:
        return range_from(draw(trial, 64), draw(trial, 64) >> small * 8);
    case CLUSTERED:
        return range_from((draw(trial, 2) << 61) + draw(trial, 6) - 32, small);
    case STRIPS:
        return draw(trial, 1) ? DDM_WHOLE : range_from(draw(trial, 12), small);
    case FEW_VALUES:
        return range_from(small % 2, 0);
    case AT_THE_ENDS:
        return range_from(draw(trial, 4) - 8, draw(trial, 1) ? small : UINT64_MAX - small);
    default:
        return range_from(trial->serial, small);
    }
}

static void draw_box(struct trial *trial, struct ddm_range *box)
{
    enum shape shape = trial->shape == SHAPES ? draw(trial, 16) % SHAPES : trial->shape;
    for (uint32_t i = 0; i < trial->index.dimensions; i++)
        box[i] = draw_range(trial, shape);
}

static struct item *any_item(struct trial *trial)
{
    return &g_array_index(trial->items, struct item, draw(trial, 32) % trial->items->len);
}

static void insert(struct trial *trial)
{
    struct item item = {.value = trial->serial++};
    draw_box(trial, item.box);
    item.handle = ddm_insert(&trial->index, item.box, item.value);
    g_array_append_val(trial->items, item);
}

static void move(struct trial *trial)
{
    struct item *item = any_item(trial);
    if (draw(trial, 1))
        draw_box(trial, item->box);
    else
        for (struct ddm_range *range = item->box; range < item->box + trial->index.dimensions; range++)
            *range = range_from(range->lower + draw(trial, 2) - 2, range->upper - range->lower - 1);
    ddm_move(&trial->index, item->handle, item->box);
}

static void remove_one(struct trial *trial)
{
    struct item *item = any_item(trial), held = {0};
    REQUIRE(ddm_get(&trial->index, item->handle, held.box) == item->value);
    REQUIRE(memcmp(held.box, item->box, sizeof held.box) == 0);
    ddm_remove(&trial->index, item->handle);
    g_array_remove_index_fast(trial->items, item - (struct item *)trial->items->data);
}

static void count_off(void *missing, uint32_t value)
{
    ((int8_t *)missing)[value]--;
}

/* A search that starts lower down finds the same in the same order. */
static void assert_same_among_others(struct trial *trial, const struct ddm_index *index, const struct ddm_range *box,
                                     const struct ddm_hits *alone)
{
    struct item other;
    draw_box(trial, other.box);
    uint32_t ends[3];
    struct ddm_hits hits = {0};
    ddm_collect_many(index, (const struct ddm_range *[]){other.box, box, other.box}, 3, &hits, ends);
    REQUIRE(ends[1] - ends[0] == alone->count && ends[2] - ends[1] == ends[0] && ends[2] == hits.count);
    REQUIRE(alone->count == 0 || memcmp(hits.values + ends[0], alone->values, alone->count * sizeof *hits.values) == 0);
    g_free(hits.values);
}

static void search(struct trial *trial)
{
    struct item query;
    draw_box(trial, query.box);
    if (trial->items->len && draw(trial, 1))
        query = *any_item(trial);
    int8_t *expected = g_malloc0(trial->serial + 1), *none = g_malloc0(trial->serial + 1);
    for (guint i = 0; i < trial->items->len; i++) {
        const struct item *item = &g_array_index(trial->items, struct item, i);
        uint32_t shared = 0;
        while (shared < trial->index.dimensions && MAX(item->box[shared].lower, query.box[shared].lower) <
                                                       MIN(item->box[shared].upper, query.box[shared].upper))
            shared++;
        expected[item->value] = (int8_t)(2 * (shared == trial->index.dimensions));
    }
    struct ddm_index index = trial->index;
    index.instructions = draw(trial, 8) % (index.instructions + 1);
    struct ddm_hits hits = {0};
    ddm_collect(&index, query.box, &hits);
    REQUIRE(ddm_any(&index, query.box) == (hits.count > 0));
    for (uint32_t i = 0; i < hits.count; i++)
        count_off(expected, hits.values[i]);
    assert_same_among_others(trial, &index, query.box, &hits);
    g_free(hits.values);
    ddm_visit(&index, query.box, count_off, expected);
    REQUIRE(memcmp(expected, none, trial->serial) == 0);
    g_free(expected);
    g_free(none);
}

/* Nodes that are full enough bound the memory and the height. Returns the number of boxes. */
static uint32_t check_nodes(const struct ddm_node *node)
{
    REQUIRE(node->count >= (node->parent ? NODE_FEWEST : 1));
    uint32_t boxes = node->height ? 0 : node->count;
    for (uint32_t slot = 0; node->height && slot < node->count; slot++) {
        REQUIRE(slot == 0 || !key_before(node_key(node, slot), node_key(node, slot - 1), node->words));
        boxes += check_nodes(node_children(node)[slot]);
    }
    return boxes;
}

static void drift_to(struct trial *trial, guint size)
{
    bool growing = trial->items->len < size;
    while (trial->items->len != size) {
        uint64_t choice = draw(trial, 3);
        if (!trial->items->len || choice < (growing ? 5 : 1))
            insert(trial);
        else if (choice < 6)
            remove_one(trial);
        else
            move(trial);
        if (draw(trial, 16) % (1 + trial->items->len / 32) == 0)
            search(trial);
    }
    REQUIRE(trial->index.count == size);
    REQUIRE(size ? check_nodes(trial->index.root) == size : !trial->index.root && !trial->index.places);
}

TEST(searches_agree_with_brute_force_as_an_index_grows_and_shrinks)
{
    static const uint32_t dimensions[] = {1, 2, 3, 2, 4, MOST_DIMENSIONS};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        suite_set_context("seed %u", seed);
        struct trial trial = {g_rand_new_with_seed(seed), .items = g_array_new(FALSE, FALSE, sizeof(struct item)),
                              .shape = seed % (SHAPES + 1)};
        ddm_init(&trial.index, dimensions[seed / (SHAPES + 1) % G_N_ELEMENTS(dimensions)]);
        drift_to(&trial, seed % 7 ? 1500 : 20000);
        drift_to(&trial, 200);
        drift_to(&trial, 600);
        drift_to(&trial, 0);
        drift_to(&trial, 50);
        ddm_clear(&trial.index);
        g_array_unref(trial.items);
        g_rand_free(trial.random);
    }
}

TEST(ranges_that_only_touch_do_not_overlap)
{
    struct ddm_index index;
    ddm_init(&index, 1);
    ddm_insert(&index, &(struct ddm_range){0, 5}, 1);
    ddm_insert(&index, &(struct ddm_range){8, 9}, 2);
    ddm_insert(&index, &(struct ddm_range){9, UINT64_MAX}, 3);
    struct ddm_hits hits = {0};
    ddm_collect(&index, &(struct ddm_range){5, 9}, &hits);
    CU_ASSERT(hits.count == 1 && hits.values[0] == 2);
    ddm_collect(&index, &DDM_WHOLE, &hits);
    CU_ASSERT(hits.count == 1 + 3);
    g_free(hits.values);
    ddm_clear(&index);
}
