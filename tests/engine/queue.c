/* The pending set, against a balanced tree. */
#include "engine/queue.h"
#include "tests/support/suite.h"

#include <fedwarp/engine.h>
#include <math.h>

enum pattern { EXPONENTIAL, TIES, NINE_DECADES, FAR_TIMERS, STRAGGLERS, ZERO_DELAY, HUGE_INTEGERS, PATTERNS };

struct bench {
    struct queue queue;
    GTree *reference;
    GRand *random;
    struct position now;
    uint64_t serial;
};

static int compare(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
    return position_before(b, a) - position_before(a, b);
}

static int64_t next_time(struct bench *bench, enum pattern pattern)
{
    double now = fw_integer(bench->now.time).real, unit = g_rand_double(bench->random);
    switch (pattern) {
    case TIES:
        return fw_real(floor(now) + g_rand_int_range(bench->random, 1, 3)).integer;
    case NINE_DECADES:
        return fw_real(now + pow(10, 9 * unit - 5)).integer;
    case FAR_TIMERS:
        return fw_real(now + (unit < 0.02 ? INFINITY : unit < 0.1 ? 1e12 * unit : unit)).integer;
    case STRAGGLERS:
        return fw_real(fmax(0, now + 3 * unit - 0.5)).integer;
    case ZERO_DELAY:
        return fw_real(now + (unit < 0.05)).integer;
    case HUGE_INTEGERS:
        return bench->now.time + (int64_t)((double)(INT64_MAX - bench->now.time) * pow(unit, 8) / 2);
    default:
        return fw_real(now - log(1 - unit)).integer;
    }
}

static void add(struct bench *bench, enum pattern pattern)
{
    uint32_t step = (uint32_t)g_rand_int_range(bench->random, 0, 3) | (g_rand_boolean(bench->random) ? STEP_LATE : 0);
    struct event event = {
        .at = {next_time(bench, pattern), tie_of(step, g_rand_int(bench->random) % 300), ++bench->serial}};
    event.bytes = ~event.at.serial;
    queue_push(&bench->queue, &event);
    g_tree_insert(bench->reference, g_memdup2(&event.at, sizeof event.at), NULL);
}

static bool take(struct bench *bench)
{
    const struct event *event = queue_take(&bench->queue, queue_peek(&bench->queue));
    bool right = position_equal(&event->at, g_tree_node_key(g_tree_node_first(bench->reference))) &&
                 event->bytes == ~event->at.serial;
    bench->now = event->at;
    g_tree_remove(bench->reference, &event->at);
    return right;
}

static bool remove_every_third(const struct event *event, void *reference)
{
    return event->at.serial % 3 == 0 && g_tree_remove(reference, &event->at);
}

static bool exercise(struct bench *bench, enum pattern pattern, int population)
{
    bool right = true;
    for (int phase = 0; phase < 4; phase++) {
        while (g_tree_nnodes(bench->reference) < (phase % 2 ? population / 8 + 1 : population)) /* a burst */
            add(bench, pattern);
        for (int i = 0; i < population + 500; i++) {
            right &= take(bench);
            add(bench, pattern);
        }
        queue_sweep(&bench->queue, remove_every_third, bench->reference);
        while (g_tree_nnodes(bench->reference) > (phase == 3 ? 0 : population / 10))
            right &= take(bench);
    }
    return right && bench->queue.count == 0 && position_equal(&queue_peek(&bench->queue)->at, &POSITION_NEVER);
}

TEST(events_come_out_in_order_however_they_are_spread)
{
    static const int populations[] = {1, 30, 700, 20000};
    for (enum pattern pattern = 0; pattern < PATTERNS; pattern++) {
        for (size_t i = 0; i < G_N_ELEMENTS(populations); i++) {
            struct bench bench = {.reference = g_tree_new_full(compare, NULL, g_free, NULL),
                                  .random = g_rand_new_with_seed(pattern)};
            queue_init(&bench.queue);
            CU_ASSERT(exercise(&bench, pattern, populations[i]));
            queue_destroy(&bench.queue);
            g_tree_destroy(bench.reference);
            g_rand_free(bench.random);
        }
    }
}
