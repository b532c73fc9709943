/* The balancing policy, on machines whose speeds are made up. */
#include "engine/balance/balance.h"
#include "tests/support/suite.h"

enum { LPS = 1024, RANKS = 8 };

struct course {
    double seconds_on[RANKS + 1]; /* by the ranks that had LPs */
    unsigned moves;
};

/* `speed` gives the events in a second on that many ranks; one rank that did nothing else would run 1,000. A hot spot
 * jumps to the other end at each move. */
static struct course follow_unevenly(double (*speed)(uint32_t active, double time), bool has_hot_spot)
{
    address_plan_open();
    struct lp_set set = {.count = LPS};
    g_autofree struct rank *rank = g_new0(struct rank, 1);
    struct transport transport = {0};
    rank->transport = &transport;
    g_autofree char *error = NULL;
    REQUIRE(placement_init(&rank->placement, &set, 1, 0, RANKS, SIZE_MAX, &error));
    struct policy *policy = &rank->balance.policy;
    policy_init(policy, RANKS);

    struct course course = {0};
    for (uint32_t active = RANKS; policy->elapsed < 100;) {
        g_autoptr(GArray) probes = g_array_new(false, false, sizeof(struct probe));
        double events = speed(active, policy->elapsed) * policy->period_seconds;
        uint32_t loaded = has_hot_spot ? LPS / 64 : LPS, first = course.moves % 2 ? LPS - loaded : 0;
        struct period period = {
            policy->period_seconds, events, 0, events / 1000, events / 1000 / (has_hot_spot ? 1 : active), LPS,
            .probes = probes};
        for (fw_id id = first; id < first + loaded; id++)
            g_array_append_vals(probes, &(struct probe){id, (float)(period.committed_events / 1000 / loaded)}, 1);
        course.seconds_on[active] += period.seconds;
        g_autoptr(GArray) cuts = policy_choose(rank, &period);
        if (!cuts)
            continue;
        struct placement after = placement_recut(&rank->placement, cuts);
        placement_adopt(&rank->placement, &after);
        placement_drop(&after);
        policy_note_move(policy, 0.002, true);
        active = cuts->len;
        course.moves++;
    }
    balance_destroy(rank);
    placement_destroy(&rank->placement);
    address_plan_close();
    return course;
}

static struct course follow(double (*speed)(uint32_t active, double time))
{
    return follow_unevenly(speed, false);
}

static double scales(uint32_t active, double time G_GNUC_UNUSED)
{
    return 900.0 * active;
}

static double scales_poorly(uint32_t active, double time G_GNUC_UNUSED)
{
    return 1000 + 150.0 * (active - 1);
}

static double does_not_scale(uint32_t active, double time G_GNUC_UNUSED)
{
    return 1000.0 / active;
}

static double scales_later(uint32_t active, double time)
{
    return (time < 20 ? does_not_scale : scales)(active, time);
}

TEST(a_run_that_scales_is_left_alone)
{
    CU_ASSERT_EQUAL(follow(scales).moves, 0);
}

TEST(trials_that_fail_take_little_time)
{
    CU_ASSERT(follow(scales_poorly).seconds_on[RANKS] > 98);
    CU_ASSERT(follow(does_not_scale).seconds_on[1] > 98);
}

/* Every other period, some other program takes most of a core. */
static double is_disturbed(uint32_t active, double time)
{
    static bool is_now;
    is_now = !is_now;
    return scales(active, time) * (is_now ? 0.55 : 1);
}

TEST(passing_disturbances_move_nothing)
{
    CU_ASSERT_EQUAL(follow(is_disturbed).moves, 0);
}

TEST(a_gathered_run_spreads_out_when_it_can)
{
    struct course course = follow(scales_later);
    CU_ASSERT(course.seconds_on[1] > 18 && course.seconds_on[RANKS] > 55);
}

static double is_held_back(uint32_t active, double time G_GNUC_UNUSED)
{
    return active > 1 ? 700 : 1000;
}

TEST(a_load_that_moves_too_fast_to_follow_is_gathered)
{
    CU_ASSERT(follow_unevenly(is_held_back, true).seconds_on[1] > 98);
}
