/* Cutting sets by load, against sums made by hand. */
#include "engine/balance/balance.h"
#include "tests/support/suite.h"

enum { MOST_SETS = 4 };

struct layout {
    struct lp_set sets[MOST_SETS];
    struct placement placement;
    GArray *probes;
    double total, heaviest_lp;
};

static void make_layout(struct layout *layout, GRand *random)
{
    *layout = (struct layout){.probes = g_array_new(false, false, sizeof(struct probe))};
    uint32_t count = (uint32_t)g_rand_int_range(random, 1, MOST_SETS + 1), first = 0;
    for (uint32_t i = 0; i < count; first += layout->sets[i++].count) {
        layout->sets[i] = (struct lp_set){.first = first,
                                          .count = (uint32_t)g_rand_int_range(random, 1, i ? 4 : 400) + (i ? 0 : 100)};
        layout->sets[i].type.pinned = i > 0 && g_rand_boolean(random);
    }
    g_autofree char *error = NULL;
    REQUIRE(
        placement_init(&layout->placement, layout->sets, count, 0, g_rand_int_range(random, 2, 9), SIZE_MAX, &error));
    for (fw_id id = 0; id < first; id++) {
        struct probe probe = {id, (float)g_rand_double_range(random, 0, id < first / 5 ? 10 : 1)};
        g_array_append_val(layout->probes, probe);
        layout->total += probe.seconds;
        layout->heaviest_lp = MAX(layout->heaviest_lp, probe.seconds);
    }
}

TEST(even_cuts_are_within_one_lp_of_the_mean)
{
    address_plan_open();
    for (uint32_t seed = 0; seed < 300; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct layout layout;
        make_layout(&layout, random);
        uint32_t active = 1 + seed % layout.placement.ranks;
        g_autoptr(GArray) cuts = cuts_make_even(&layout.placement, layout.probes, active);
        struct placement after = placement_recut(&layout.placement, cuts);
        double loads[8] = {0}, heaviest = 0;
        bool are_in_place = true;
        for (fw_id id = 0; id < after.lp_count; id++) {
            const struct lp_set *set = set_with(&after, id);
            int rank = set_rank(set, id), old = rank_with(&layout.placement, id);
            are_in_place &=
                (set->type.pinned ? rank == old : rank < (int)active) && set_has_here(set, id) == (rank == 0);
            loads[rank] += g_array_index(layout.probes, struct probe, id).seconds;
            heaviest = MAX(heaviest, loads[rank]);
        }
        CU_ASSERT(are_in_place);
        CU_ASSERT(heaviest <= 1.02 * layout.total / active + layout.heaviest_lp);
        CU_ASSERT_DOUBLE_EQUAL(cuts_heaviest_load(&after, layout.probes, cuts, &(uint32_t){0}), heaviest,
                               0.021 * layout.total);
        placement_drop(&after);
        placement_destroy(&layout.placement);
        g_array_unref(layout.probes);
    }
    address_plan_close();
}
