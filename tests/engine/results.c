/* Results against answers worked out by hand, and against queueing theory. */
#include "tests/engine/small_model.h"

#include <float.h>
#include <glib.h>
#include <math.h>

static const fw_result *result_of(const struct outcome *outcome, const char *name)
{
    size_t i = 0;
    while (i < outcome->report->result_count && strcmp(outcome->report->results[i].name, name) != 0)
        i++;
    REQUIRE(i < outcome->report->result_count);
    return &outcome->report->results[i];
}

static double statistic(const fw_result *result, const char *name)
{
    for (size_t i = 0; i < result->statistic_count; i++)
        if (strcmp(result->statistics[i].name, name) == 0)
            return result->statistics[i].value;
    return INFINITY;
}

static void assert_row(const fw_result *result, size_t row, const char *expected)
{
    REQUIRE(row < result->row_count);
    g_autoptr(GString) text = g_string_new(result->lps ? result->lps[row] : NULL);
    for (size_t i = 0; i < result->column_count; i++)
        g_string_append_printf(text, "%s%s=%.17g", text->len ? " " : "", result->columns[i],
                               result->cells[row * result->column_count + i]);
    ASSERT_TEXT(text->str, expected);
}

/* An event of this kind does nothing but cause rollbacks. */
enum { POKE = 1 };

/* ---- Four LPs that tick at each whole time from 1 on ---- */

static void wind_up(fw_lp *lp)
{
    fw_send(lp, lp->id, fw_after(lp, 1), 0, NULL, 0);
    fw_send(lp, (lp->id + 1) % 4, fw_after(lp, 1), POKE, NULL, 0);
}

static void tick(fw_lp *lp, const fw_event *event)
{
    if (event->kind == POKE)
        return;
    double now = lp->time_type == FW_INT64 ? (double)lp->now.integer : lp->now.real;
    char name[8];
    g_snprintf(name, sizeof name, "own %u", lp->id);
    fw_result_count(lp, name, lp->id);
    fw_result_count(lp, now < 10 ? "early" : "late", 1);
    fw_result_mean(lp, "mean", now);
    fw_result_min(lp, "min", now);
    fw_result_histogram(lp, "histogram", now);
    fw_result_series(lp, "series", now + lp->id);
    if (now == 5 || now == 21)
        fw_result_level_add(lp, "level", now == 5 ? 2.5 : -1.0 * (lp->id == 3));
    if (lp->id != 2)
        fw_result_table_add(lp, "table", lp->id == 3 ? "b" : "a", lp->id);
    wind_up(lp);
}

static void finish_ticking(fw_lp *lp)
{
    fw_result_count(lp, "finished", 1);
}

static struct outcome run_ticks(fw_time_type type, const char *warm_up, const char *end)
{
    struct small_model ticks = {
        4, {.start = wind_up, .event = tick, .finish = finish_ticking}, .end = end, .time_type = type};
    struct trial trial = small_trial(&ticks);
    trial.settings.warm_up = warm_up;
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere(trial, 20, &total);
    CU_ASSERT(total.rolled_back_events > 0);
    return outcome;
}

TEST(the_warm_up_is_left_out)
{
    for (fw_time_type type = FW_FLOAT64; type <= FW_INT64; type++) {
        struct outcome outcome = run_ticks(type, "11", "111"); /* the times 11 to 110 count */
        CU_ASSERT(outcome_result(&outcome, "early") == 0 && outcome_result(&outcome, "late") == 400);
        CU_ASSERT(outcome_result(&outcome, "own 2") == 200 && outcome_result(&outcome, "finished") == 4);
        CU_ASSERT(outcome_result(&outcome, "mean") == 60.5 && outcome_result(&outcome, "min") == 11);
        CU_ASSERT(outcome_result(&outcome, "level") == (10 * 10 + 9 * 90) / 100.0);

        const fw_result *histogram = result_of(&outcome, "histogram"), *table = result_of(&outcome, "table");
        CU_ASSERT(statistic(histogram, "count") == 400 && statistic(histogram, "max") == 110);
        CU_ASSERT(statistic(histogram, "p1") == 11 && statistic(histogram, "p50") == 60);
        CU_ASSERT(statistic(histogram, "p99") == 109 && statistic(histogram, "p99.9") == 110);
        CU_ASSERT_DOUBLE_EQUAL(statistic(histogram, "deviation"), sqrt(9999.0 / 12 * 400 / 399), 1e-13);
        assert_row(histogram, 0, "low=11 high=11.0625 count=4");
        assert_row(result_of(&outcome, "series"), 0, "time=11 count=4 sum=50 mean=12.5 min=11 max=14");
        CU_ASSERT(table->row_count == 3);
        assert_row(table, 0, "node[0] a=0 b=0");
        assert_row(table, 1, "node[1] a=100 b=0");
        assert_row(table, 2, "node[3] a=0 b=300");
        outcome_free(&outcome);
    }
}

TEST(a_long_series_joins_its_intervals)
{
    for (fw_time_type type = FW_FLOAT64; type <= FW_INT64; type++) {
        struct outcome outcome = run_ticks(type, NULL, "1026");
        const fw_result *series = result_of(&outcome, "series");
        CU_ASSERT(series->row_count == 257 && statistic(series, "interval") == 4 && statistic(series, "count") == 4100);
        assert_row(series, 0, "time=0 count=12 sum=42 mean=3.5 min=1 max=6");
        assert_row(series, 100, "time=400 count=16 sum=6448 mean=403 min=400 max=406");
        assert_row(series, 256, "time=1024 count=8 sum=8208 mean=1026 min=1024 max=1028");
        outcome_free(&outcome);
    }
}

/* ---- Hard numbers ---- */

static void report_hard_numbers(fw_lp *lp)
{
    static const double spread[] = {-DBL_MAX, -3.01, -0.0, DBL_TRUE_MIN, DBL_MAX};
    fw_result_histogram(lp, "spread", spread[lp->id]);
    fw_result_histogram(lp, "close", 1e15 + lp->id);
    fw_result_sum(lp, "not finite", lp->id % 2 ? INFINITY : -INFINITY);
    fw_result_max(lp, "max", lp->id == 1 ? -7 : NAN);
    fw_result_series(lp, "series", 1);
    fw_send(lp, lp->id, fw_integer((INT64_C(1) << 62) + lp->id), 0, NULL, 0);
}

static void report_late(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    fw_result_level_add(lp, "level", lp->id == 0 ? 0x1p62 : lp->id == 3 ? -0x1p62 : 0);
    if (lp->id == 4)
        fw_result_series(lp, "series", 1);
}

TEST(nothing_is_lost_to_rounding)
{
    struct small_model hard = {5, {.start = report_hard_numbers, .event = report_late}, .time_type = FW_INT64};
    struct outcome outcome = trial_run_everywhere(small_trial(&hard), 3, NULL);
    const fw_result *spread = result_of(&outcome, "spread"), *series = result_of(&outcome, "series");
    CU_ASSERT(spread->real == -3.01 / 5 && statistic(spread, "p25") == -3 && statistic(spread, "p50") == 0);
    assert_row(spread, 1, "low=-3.015625 high=-3 count=1");
    CU_ASSERT(statistic(result_of(&outcome, "close"), "deviation") == sqrt(2.5));
    CU_ASSERT(isnan(result_of(&outcome, "not finite")->real) && outcome_result(&outcome, "max") == -7);
    CU_ASSERT(outcome_result(&outcome, "level") == 3); /* 2^62 for 3 units of time, out of 2^62 + 4 */
    CU_ASSERT(series->row_count == 257 && statistic(series, "interval") == 0x1p54);
    assert_row(series, 0, "time=0 count=5 sum=5 mean=1 min=1 max=1");
    assert_row(series, 1, "time=18014398509481984 count=0 sum=0 mean=nan min=nan max=nan");
    outcome_free(&outcome);
}

/* ---- M/M/1: a source, a server and a sink ---- */

static const double arrival_rate = 0.5, service_rate = 1;

static void next_arrival(fw_lp *lp)
{
    if (lp->id == 0)
        fw_send(lp, 0, fw_after(lp, fw_random_exponential(lp, 1 / arrival_rate)), 0, NULL, 0);
}

static void queue_event(fw_lp *lp, const fw_event *event)
{
    double *free_at = lp->state;
    if (event->kind == POKE)
        return;
    if (lp->id == 0) {
        fw_result_level_add(lp, "jobs", 1);
        fw_send(lp, 1, lp->now, 0, NULL, 0);
        next_arrival(lp);
    } else if (lp->id == 1) {
        *free_at = fmax(*free_at, lp->now.real) + fw_random_exponential(lp, 1 / service_rate);
        fw_send(lp, 2, fw_real(*free_at), 0, &lp->now.real, sizeof lp->now.real);
    } else {
        double stay = lp->now.real - *(const double *)event->data;
        fw_result_level_add(lp, "jobs", -1);
        fw_result_histogram(lp, "stay", stay);
        fw_result_series(lp, "stay over time", stay);
        fw_result_table_add(lp, "sinks", "stay", stay);
        fw_send(lp, 0, lp->now, POKE, NULL, 0);
    }
}

static const struct small_model queue = {3, {NULL, sizeof(double), next_arrival, queue_event}, .end = "500"};

TEST(a_queue_agrees_with_theory)
{
    struct trial trial = small_trial(&queue);
    trial.settings.end = "2e6";
    trial.settings.warm_up = "1000";
    struct outcome outcome = trial_run(trial);
    const fw_result *stay = result_of(&outcome, "stay");
    double mean = 1 / (service_rate - arrival_rate); /* of a stay, which is exponential */
    CU_ASSERT_DOUBLE_EQUAL(outcome_result(&outcome, "jobs") / (arrival_rate * mean), 1, 0.015);
    CU_ASSERT_DOUBLE_EQUAL(stay->real / mean, 1, 0.015);
    CU_ASSERT_DOUBLE_EQUAL(statistic(stay, "deviation") / mean, 1, 0.03);
    CU_ASSERT_DOUBLE_EQUAL(statistic(stay, "p50") / (mean * log(2)), 1, 0.02);
    CU_ASSERT_DOUBLE_EQUAL(statistic(stay, "p99") / (mean * log(100)), 1, 0.03);
    double little = stay->real * statistic(stay, "count") / (2e6 - 1000); /* his law holds for the sample itself */
    CU_ASSERT_DOUBLE_EQUAL(outcome_result(&outcome, "jobs"), little, 1e-4);
    CU_ASSERT(result_of(&outcome, "stay over time")->real == stay->real);
    outcome_free(&outcome);
}

TEST(replayed_events_do_not_report_again)
{
    struct outcome sequential = trial_run(small_trial(&queue));
    uint64_t replayed = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct trial trial = trial_vary(small_trial(&queue), 3, seed);
        trial.settings.snapshot_interval = 7;
        struct outcome parallel = trial_run(trial);
        CU_ASSERT_PTR_NULL(outcome_difference(&sequential, &parallel));
        replayed += parallel.report->total.replayed_events;
        outcome_free(&parallel);
    }
    CU_ASSERT(replayed > 0);
    outcome_free(&sequential);
}

/* ---- The digest, and mistakes ---- */

static void report_case(fw_lp *lp)
{
    switch (*(const int *)lp->parameters) {
    case 0:
    case 1:
        fw_result_table_add(lp, "x", "a", lp->id == (fw_id) * (const int *)lp->parameters);
        break;
    case 2:
        (lp->id ? fw_result_histogram : fw_result_sum)(lp, "x", 1);
        break;
    case 3:
        fw_result_histogram(lp, "x", NAN);
        break;
    default:
        fw_result_table_add(lp, "x", NULL, 1);
    }
}

#define CASE(number) small_trial(&(struct small_model){2, {.start = report_case}, &(int){number}})

TEST(the_digest_covers_each_cell)
{
    struct outcome first = trial_run(CASE(0)), second = trial_run(CASE(1));
    CU_ASSERT(first.report->digest != second.report->digest);
    outcome_free(&first);
    outcome_free(&second);
}

TEST(mistakes_are_named)
{
    assert_ends(CASE(2), "the result 'x' was given to both fw_result_sum and fw_result_histogram");
    assert_ends(CASE(3), "node[0] (LP 0) at time 0: fw_result_histogram needs a finite number for 'x', not nan");
    assert_ends(CASE(4), "fw_result_table_add needs a name, not NULL");

    fw_model model = *small_trial(&queue).model;
    model.warm_up = "500";
    struct trial trial = small_trial(&queue);
    trial.model = &model;
    assert_ends(trial, "the warm-up time 500 is not before the end time 500");
    trial.settings.warm_up = "0";
    assert_ends(trial, NULL);
    trial.settings.warm_up = "-1";
    assert_ends(trial, "the warm-up time: '-1' is too small");
}
