/* Times the index of regions alone: bench-index [CASE...]. */
#include "ddm/index.h"

#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>

enum { MOST_DIMENSIONS = 6, OPERATIONS = 500000, NEIGHBOURS = 10, CLUSTERS = 20 };
enum shape { UNIFORM, CLUSTERED, MIXED, STRIPS, HUGE_BOXES, LOPSIDED };

static const struct moving_case {
    const char *name;
    enum shape shape;
    uint32_t dimensions, boxes;
} moving_cases[] = {
    {"2d-few", UNIFORM, 2, 16},          {"2d-small", UNIFORM, 2, 10000},
    {"2d-uniform", UNIFORM, 2, 1000000}, {"2d-clustered", CLUSTERED, 2, 1000000},
    {"3d-uniform", UNIFORM, 3, 1000000}, {"3d-clustered", CLUSTERED, 3, 1000000},
    {"2d-mixed", MIXED, 2, 1000000},     {"2d-strips", STRIPS, 2, 1000000},
    {"2d-huge", HUGE_BOXES, 2, 20000},   {"2d-lopsided", LOPSIDED, 2, 1000000},
    {"6d-uniform", UNIFORM, 6, 100000},
};

static const double world = 1e12;
static GRand *dice;
static int instructions = -1;

static double seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static size_t allocated(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

static void open_index(struct ddm_index *index, uint32_t dimensions)
{
    ddm_init(index, dimensions);
    if (instructions >= 0)
        index->instructions = MIN(index->instructions, instructions);
}

/* The benchmark of Marzolla and D'Angelo: index the subscriptions, then find each update's. */
static void match_intervals(uint64_t alpha)
{
    enum { REGIONS = 500000, LENGTH = 16000000 };
    g_autofree struct ddm_range *ranges = g_new(struct ddm_range, 2 * (size_t)REGIONS);
    for (uint32_t i = 0; i < 2 * REGIONS; i++) {
        ranges[i].lower = g_rand_int_range(dice, 0, (int)(LENGTH - 16 * alpha));
        ranges[i].upper = ranges[i].lower + 16 * alpha;
    }
    struct ddm_index index;
    open_index(&index, 1);
    double start = seconds();
    for (uint32_t i = 0; i < REGIONS; i++)
        ddm_insert(&index, &ranges[i], i);
    double built = seconds();
    struct ddm_hits hits = {0};
    uint64_t pairs = 0, checksum = 0;
    for (uint32_t i = REGIONS; i < 2 * REGIONS; i++, hits.count = 0) {
        ddm_collect(&index, &ranges[i], &hits);
        pairs += hits.count;
        for (uint32_t hit = 0; hit < hits.count; hit++)
            checksum += hits.values[hit] ^ i;
    }
    printf("alpha-%-8lu %.3f s, of which %.3f to build; %lu pairs, checksum %lu\n", alpha, seconds() - start,
           built - start, pairs, checksum);
    g_free(hits.values);
    ddm_clear(&index);
}

/* Sizes are such that a small box meets about NEIGHBOURS others. Clusters are a millionth of the world across. */
static void draw_box(const struct moving_case *c, struct ddm_range *box)
{
    bool clustered = c->shape == CLUSTERED;
    double extent = clustered ? world / 1e6 : world, crowd = c->boxes / (clustered ? (double)CLUSTERS : 1);
    double side = extent * pow(NEIGHBOURS / crowd, 1.0 / c->dimensions) / 2;
    if (c->shape == HUGE_BOXES)
        side = extent / 4;
    if (c->shape == MIXED && g_rand_int_range(dice, 0, 1000) == 0)
        side *= pow(extent / side, g_rand_double(dice));
    uint32_t cluster = clustered ? g_rand_int_range(dice, 0, CLUSTERS) : 0, kind = g_rand_int_range(dice, 0, 100);
    for (uint32_t i = 0; i < c->dimensions; i++) {
        double corner = world * (1 + fmod(cluster * sqrt(2 + 5 * i), 1));
        box[i].lower = (uint64_t)(corner + extent * g_rand_double(dice));
        box[i].upper = box[i].lower + (uint64_t)(side * g_rand_double_range(dice, 0.5, 1.5));
        if (c->shape == STRIPS && kind == i)
            box[i] = DDM_WHOLE;
    }
    if (c->shape == LOPSIDED) { /* the dimension with the small numbers is the one that tells boxes apart */
        box[0].upper += (uint64_t)(extent * g_rand_double(dice));
        box[1].lower = g_rand_int_range(dice, 0, (int)(c->boxes / NEIGHBOURS));
        box[1].upper = box[1].lower + 1;
    }
}

/* By up to a tenth of its size, each way. */
static void nudge(struct ddm_range *box, uint32_t dimensions)
{
    for (struct ddm_range *range = box; range < box + dimensions; range++) {
        if (range->upper == UINT64_MAX)
            continue;
        int64_t step = (int64_t)((double)(range->upper - range->lower) * g_rand_double_range(dice, -0.1, 0.1));
        *range = (struct ddm_range){range->lower + step, range->upper + step};
    }
}

struct operation {
    uint32_t item;
    struct ddm_range box[MOST_DIMENSIONS];
};

/* Picks boxes at random, so that the cache gets no help, and moves them near or anywhere. */
static void plan(const struct moving_case *c, struct operation *items, struct operation *operations, bool near)
{
    for (uint32_t i = 0; i < OPERATIONS; i++) {
        struct operation *item = &items[g_rand_int_range(dice, 0, (int)c->boxes)];
        if (near)
            nudge(item->box, c->dimensions);
        else
            draw_box(c, item->box);
        operations[i] = *item;
    }
}

static void move_boxes(const struct moving_case *c)
{
    g_autofree struct operation *items = g_new0(struct operation, c->boxes);
    g_autofree struct operation *operations = g_new(struct operation, OPERATIONS);
    for (uint32_t i = 0; i < c->boxes; i++)
        draw_box(c, items[i].box);
    struct ddm_index index;
    open_index(&index, c->dimensions);
    size_t before = allocated();
    double start = seconds();
    for (uint32_t i = 0; i < c->boxes; i++)
        items[i].item = ddm_insert(&index, items[i].box, i);
    printf("%-14s insert %4.0f ns", c->name, (seconds() - start) * 1e9 / c->boxes);

    for (int near = 1; near >= 0; near--) {
        plan(c, items, operations, near);
        start = seconds();
        for (uint32_t i = 0; i < OPERATIONS; i++)
            ddm_move(&index, operations[i].item, operations[i].box);
        printf(", %s %4.0f ns", near ? "step" : "jump", (seconds() - start) * 1e9 / OPERATIONS);
    }
    double bytes = (double)(allocated() - before) / c->boxes;

    struct ddm_hits hits = {0};
    uint64_t found = 0, searches = 0;
    for (start = seconds(); searches < OPERATIONS && found < 200 * (uint64_t)OPERATIONS; hits.count = 0) {
        ddm_collect(&index, operations[searches++].box, &hits);
        found += hits.count;
    }
    printf(", search %5.0f ns for %6.1f found; %.0f bytes a box\n", (seconds() - start) * 1e9 / (double)searches,
           (double)found / (double)searches, bytes);
    g_free(hits.values);
    ddm_clear(&index);
}

static bool chosen(char **names, const char *name)
{
    g_rand_set_seed(dice, 1);
    return !*names || g_strv_contains((const char *const *)names, name);
}

int main(int argc, char **argv)
{
    GOptionEntry options[] = {
        {"instructions", 0, 0, G_OPTION_ARG_INT, &instructions, "At most 0: plain, 1: AVX2, 2: AVX-512", "N"}, {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[CASE...]");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    dice = g_rand_new();
    if (chosen(argv + 1, "alpha-1"))
        match_intervals(1);
    if (chosen(argv + 1, "alpha-100"))
        match_intervals(100);
    for (size_t i = 0; i < G_N_ELEMENTS(moving_cases); i++)
        if (chosen(argv + 1, moving_cases[i].name))
            move_boxes(&moving_cases[i]);
    g_rand_free(dice);
    return 0;
}
