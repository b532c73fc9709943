#include "rollback/snapshot.h"
#include "tests/rollback/fixture.h"
#include "tests/support/suite.h"

#include <errno.h>

enum { BLOCKS = 40 };

/* Each block is filled with its own mark, so an overlap shows. */
struct blocks {
    uint8_t *at[BLOCKS];
    size_t size[BLOCKS];
    uint8_t mark[BLOCKS];
};

static bool is_filled(const uint8_t *bytes, size_t size, uint8_t mark)
{
    return size == 0 || (bytes[0] == mark && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static bool is_intact(const struct heap *heap, const struct blocks *blocks)
{
    for (size_t i = 0; i < BLOCKS; i++)
        if (blocks->at[i] && (!heap_holds(heap, blocks->at[i]) || heap_block_size(blocks->at[i]) != blocks->size[i] ||
                              !is_filled(blocks->at[i], blocks->size[i], blocks->mark[i])))
            return false;
    return true;
}

/* Returns a hash of the addresses that it was given. */
static uint64_t churn(const struct heap *heap, struct blocks *blocks, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    uint64_t hash = 0;
    for (int step = 0; step < 60; step++) {
        int i = g_rand_int_range(random, 0, BLOCKS);
        if (g_rand_int_range(random, 0, 3) == 0) {
            heap_free(heap, g_steal_pointer(&blocks->at[i]));
            blocks->size[i] = 0;
            continue;
        }
        size_t size = (size_t)g_rand_int_range(random, 0, 2 << g_rand_int_range(random, 0, 13));
        size_t kept = MIN(size, blocks->size[i]);
        uint8_t *bytes = blocks->at[i] = heap_resize(heap, blocks->at[i], size);
        REQUIRE(bytes && (uintptr_t)bytes % HEAP_ALIGNMENT == 0);
        REQUIRE(is_filled(bytes, kept, blocks->mark[i]) && is_filled(bytes + kept, size - kept, 0));
        journal_will_write(&heap->log, bytes, size);
        memset(bytes, blocks->mark[i] = (uint8_t)g_rand_int(random), blocks->size[i] = size);
        hash = hash * 31 + (uintptr_t)bytes;
    }
    return hash;
}

static void check_putting_back(bool by_log)
{
    struct fixture fixture;
    fixture_open(&fixture, 1000, 17);
    if (!by_log)
        fixture.heap.log = (struct undo_log){0};
    struct blocks blocks = {0};
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct span spans[HEAP_MAX_SPANS + 2] = {{&blocks, sizeof blocks}, {&fixture.exists, sizeof(bool)}};
        unsigned count = by_log ? 2 : 2 + heap_spans(&fixture.heap, spans + 2);
        g_autofree struct snapshot *snapshot = snapshot_take(g_malloc(snapshot_size(spans, count)), spans, count);
        const struct entry *mark = fixture.chain;
        uint64_t first = churn(&fixture.heap, &blocks, seed);
        churn(&fixture.heap, &blocks, ~seed);

        fixture_undo_to(&fixture, mark);
        snapshot_restore(snapshot);
        REQUIRE(is_intact(&fixture.heap, &blocks));
        CU_ASSERT_EQUAL(churn(&fixture.heap, &blocks, seed), first);
    }
    fixture_close(&fixture);
}

TEST(a_log_puts_a_heap_back)
{
    check_putting_back(true);
}

TEST(a_snapshot_puts_a_heap_back)
{
    check_putting_back(false);
}

static size_t count_mappings(void)
{
    g_autofree char *maps = NULL;
    REQUIRE(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    size_t count = 0;
    for (const char *at = maps; (at = strchr(at, '\n')); at++)
        count++;
    return count;
}

TEST(many_small_heaps_share_pages_and_mappings)
{
    enum { OWNERS = 200000 };
    struct fixture fixture;
    fixture_open(&fixture, OWNERS, 0);
    size_t before = count_mappings();
    char *first = NULL, *last = NULL;
    for (uint64_t owner = 0; owner < OWNERS; owner++) {
        last = heap_allocate(&(struct heap){&fixture.space, owner, &(bool){false}}, 100);
        first = first ? first : last;
    }
    CU_ASSERT_EQUAL(last - first, (ptrdiff_t)(OWNERS - 1) * FIRST_EXTENT_BYTES);
    CU_ASSERT(count_mappings() < before + 20);
    fixture_close(&fixture);
}

TEST(a_heap_stays_within_its_addresses)
{
    struct fixture fixture;
    fixture_open(&fixture, 100000000, 99999999);
    size_t largest = heap_largest_block(&fixture.space);
    CU_ASSERT(!heap_allocate(&fixture.heap, largest + 1) && errno == EFBIG);
    CU_ASSERT(!heap_allocate(&fixture.heap, SIZE_MAX) && errno == EFBIG);
    char *block = heap_allocate(&fixture.heap, largest);
    CU_ASSERT(block && (uintptr_t)block + largest <= address_space_plan(2, 1).base);
    CU_ASSERT(!heap_allocate(&fixture.heap, largest) && errno == EFBIG);
    fixture_close(&fixture);
}

TEST(a_heap_uses_what_it_has_before_another_extent)
{
    struct fixture fixture;
    fixture_open(&fixture, 2, 0);
    heap_free(&fixture.heap, heap_allocate(&fixture.heap, 2048));
    struct span spans[HEAP_MAX_SPANS];
    unsigned extents = heap_spans(&fixture.heap, spans), blocks = 0;
    for (int i = 0; i < 40; i++)
        heap_allocate(&fixture.heap, 40);
    CU_ASSERT(extents == 2 && heap_spans(&fixture.heap, spans) == 2);
    for (const void *block = NULL; (block = heap_next_block(&fixture.heap, block));)
        blocks++;
    CU_ASSERT_EQUAL(blocks, 40);
    fixture_close(&fixture);
}

TEST(a_heap_knows_its_own_blocks)
{
    struct fixture fixture;
    fixture_open(&fixture, 2, 0);
    char *kept = heap_allocate(&fixture.heap, 64), *freed = heap_allocate(&fixture.heap, 64);
    char *foreign = heap_allocate(&(struct heap){&fixture.space, 1, &(bool){false}}, 64);
    heap_free(&fixture.heap, freed);
    CU_ASSERT(heap_holds(&fixture.heap, kept));
    CU_ASSERT(!heap_holds(&fixture.heap, kept + 16) && !heap_holds(&fixture.heap, freed));
    CU_ASSERT(!heap_holds(&fixture.heap, foreign) && !heap_holds(&fixture.heap, &fixture));
    fixture_close(&fixture);
}

TEST(large_states_are_replayed_and_small_ones_copied)
{
    struct saving_costs costs;
    saving_costs_init(&costs);
    CU_ASSERT_EQUAL(saving_choose(&costs, 200, 200).interval, 1);
    double rarely = saving_choose(&costs, 1 << 20, 1 << 20).interval;
    costs.rollbacks *= 100;
    double often = saving_choose(&costs, 1 << 20, 1 << 20).interval;
    CU_ASSERT_DOUBLE_EQUAL(rarely / often, 10, 1e-9); /* the square root of the chance */
    costs.event_seconds = 1;
    CU_ASSERT_EQUAL(saving_choose(&costs, 1 << 20, 1 << 20).interval, 1);
}

TEST(scattered_heaps_do_not_use_up_the_mappings)
{
    enum { OWNERS = 80000, GAP = 1 << 15 };
    address_plan_open();
    struct address_space space = address_space_plan(2, (uint64_t)OWNERS * GAP);
    size_t before = count_mappings();
    bool are_usable = true;
    for (uint64_t owner = 0; owner < OWNERS; owner++) {
        char *extent = extent_address(&space, owner * GAP, 0);
        are_usable &= address_map(extent, extent_bytes(0)) && (owner % 100 || ++*extent == 1);
    }
    CU_ASSERT(are_usable && count_mappings() < before + 5000);
    address_plan_close();
}
