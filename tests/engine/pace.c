/* Runs that are paced to the clock, which on the test network is a simulated one. */
#include "engine/rank.h"
#include "tests/engine/small_model.h"

static const double scale = 2000;
enum { LPS = 5, END = 20 };

static double seconds_of(const fw_lp *lp)
{
    return (lp->time_type == FW_INT64 ? (double)lp->now.integer : lp->now.real) / scale;
}

/* The clock starts after every start callback, so also after this one. */
static void start(fw_lp *lp)
{
    *(double *)lp->state = rank_seconds(rank_of(lp));
    fw_send(lp, lp->id, fw_after(lp, 1), 0, NULL, 0);
}

static void check_due(fw_lp *lp)
{
    if (rank_of(lp)->settings->real_time > 0 && rank_seconds(rank_of(lp)) - *(double *)lp->state < seconds_of(lp))
        fw_fail(lp, "too early");
}

static void hop(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    check_due(lp);
    fw_print(lp, "%u at %g\n", lp->id, seconds_of(lp));
    if (seconds_of(lp) * scale < END / 2.0)
        fw_send(lp, (fw_id)fw_random_integer(lp, 0, LPS - 1), fw_after(lp, (double)fw_random_integer(lp, 1, 4)), 0,
                NULL, 0);
}

TEST(nothing_runs_before_it_is_due_and_the_outcome_is_the_same)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        struct small_model model = {LPS,
                                    {.state_size = sizeof(double), start, hop, check_due, .pinned = seed % 2},
                                    .end = "20",
                                    .time_type = seed / 2 % 2 ? FW_INT64 : FW_FLOAT64};
        struct trial paced = trial_vary(small_trial(&model), 1 + (int)(seed / 4 % 3), seed);
        paced.settings.real_time = scale;
        paced.settings.mode = seed < 12 ? FW_OPTIMISTIC : FW_CONSERVATIVE;
        struct outcome expected = trial_run(small_trial(&model)), actual = trial_run(paced);
        CU_ASSERT_PTR_NULL(outcome_difference(&expected, &actual));
        CU_ASSERT(actual.report->status == FW_COMPLETED && actual.report->run_seconds >= END / scale);
        outcome_free(&expected);
        outcome_free(&actual);
    }
}

/* A rank that spun would go through a round for every few microseconds. */
TEST(a_rank_sleeps_while_nothing_is_due)
{
    struct small_model model = {LPS, {.state_size = sizeof(double), start, hop}, .end = "400"};
    for (int ranks = 1; ranks <= 2; ranks++) {
        struct trial paced = small_trial(&model);
        paced.ranks = ranks;
        paced.settings.real_time = scale;
        struct outcome outcome = trial_run(paced);
        CU_ASSERT(outcome.report->run_seconds >= 400 / scale && outcome.report->total.gvt_rounds < 500);
        outcome_free(&outcome);
    }
}
