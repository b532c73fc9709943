/* What the kernel promises of events, with the right answers worked out by hand. */
#include "tests/engine/small_model.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

enum { TRIALS = 30 };

static void assert_output(struct small_model model, const char *expected)
{
    struct outcome outcome = trial_run_everywhere(small_trial(&model), TRIALS, NULL);
    CU_ASSERT_EQUAL(outcome.report->status, FW_COMPLETED);
    ASSERT_TEXT(outcome.output, expected);
    outcome_free(&outcome);
}

static void print_arrival(fw_lp *lp, const fw_event *event)
{
    fw_print(lp, "%s:%u<%u%c ", fw_time_to_text(lp->time_type, lp->now).text, lp->id, event->sender, event->kind);
}

static void order_start(fw_lp *lp)
{
    fw_send_late(lp, 0, fw_real(1), 'L', NULL, 0);
    fw_send(lp, 2 - lp->id, fw_real(1), 'a', NULL, 0);
    fw_send(lp, 1, fw_real(1), 'b', NULL, 0);
    fw_send(lp, 0, fw_real(2), 'x', NULL, 0);
}

static void order_event(fw_lp *lp, const fw_event *event)
{
    print_arrival(lp, event);
    if (event->kind == 'a' && lp->id == 2)
        fw_send(lp, 1, lp->now, 'z', NULL, 0);
    if (event->kind == 'L' && event->sender == 0)
        fw_send(lp, 2, lp->now, 'y', NULL, 0);
}

TEST(ties_go_by_stage_then_depth_then_sender_then_count)
{
    assert_output((struct small_model){3, {.start = order_start, .event = order_event}, .end = "2"},
                  "1:2<0a 1:1<0b 1:1<1a 1:1<1b 1:0<2a 1:1<2b 1:1<2z 1:0<0L 1:0<1L 1:0<2L 1:2<0y ");
}

static void huge_start(fw_lp *lp)
{
    fw_send(lp, 0, fw_integer((INT64_C(1) << 60) + 3 - lp->id), 't', NULL, 0);
}

TEST(int64_times_stay_distinct_above_2_to_the_53)
{
    assert_output(
        (struct small_model){
            3, {.start = huge_start, .event = print_arrival}, .end = "1152921504606846979", .time_type = FW_INT64},
        "1152921504606846977:0<2t 1152921504606846978:0<1t ");
}

/* LP 0 multicasts at the start, for times 1 to 4. The others come and go in between. */
static void group_start(fw_lp *lp)
{
    static const struct {
        fw_id lp;
        double time;
        uint16_t kind;
    } plan[] = {{1, 0.5, '+'}, {1, 2.5, '-'}, {1, 3.5, '+'}, {2, 1.5, '+'},
                {2, 1.7, '+'}, {3, 2.1, '+'}, {3, 2.2, '-'}};
    for (int time = 1; lp->id == 0 && time <= 4; time++)
        fw_multicast(lp, 77, fw_real(time), 'm', "news", 5);
    for (size_t i = 0; lp->id == 4 && i < G_N_ELEMENTS(plan); i++)
        fw_send(lp, plan[i].lp, fw_real(plan[i].time), plan[i].kind, NULL, 0);
}

static void group_event(fw_lp *lp, const fw_event *event)
{
    if (event->kind == 'm')
        fw_print(lp, "%g:%u:%s ", lp->now.real, lp->id, (const char *)event->data);
    else
        (event->kind == '+' ? fw_group_join : fw_group_leave)(lp, 77);
}

TEST(a_multicast_reaches_the_members_of_its_own_time)
{
    struct small_model model = {5, {.start = group_start, .event = group_event}};
    assert_output(model, "1:1:news 2:1:news 2:2:news 3:2:news 4:1:news 4:2:news ");
    struct outcome outcome = trial_run(small_trial(&model));
    CU_ASSERT_EQUAL(outcome.report->total.committed_events, 7 + 6);
    outcome_free(&outcome);
}

/* LP 0 cancels its timer at time 2, unless it has been told not to. The word reaches it through LP 1, which is busy
 * first: so LP 0 often cancels, and is rolled back. */
struct watchdog {
    fw_timer timer;
    bool spared;
};

static void timer_start(fw_lp *lp)
{
    if (lp->id == 0) {
        ((struct watchdog *)lp->state)->timer = fw_timer_set(lp, fw_real(3), 'T', NULL, 0);
        fw_send(lp, 0, fw_real(2), 'c', NULL, 0);
    } else if (*(const bool *)lp->parameters) {
        fw_send(lp, 1, fw_real(0), 'b', NULL, 0);
    }
}

static void timer_event(fw_lp *lp, const fw_event *event)
{
    struct watchdog *self = lp->state;
    if (event->kind == 'b')
        fw_send(lp, lp->now.real < 1, fw_after(lp, 0.0625), lp->now.real < 1 ? 'b' : 's', NULL, 0);
    else if (event->kind == 's')
        self->spared = true;
    else if (event->kind == 'c' && !self->spared)
        fw_timer_cancel(lp, &self->timer);
    else if (event->kind == 'T')
        print_arrival(lp, event);
}

TEST(a_timer_fires_if_its_cancelling_is_rolled_back)
{
    fw_lp_type type = {.state_size = sizeof(struct watchdog), .start = timer_start, .event = timer_event};
    assert_output((struct small_model){2, type, &(bool){false}}, "");
    struct small_model spared = {2, type, &(bool){true}};
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere(small_trial(&spared), TRIALS, &total);
    ASSERT_TEXT(outcome.output, "3:0<0T ");
    CU_ASSERT(total.rolled_back_events > 0);
    outcome_free(&outcome);
}

static void sum_finish(fw_lp *lp)
{
    static const double terms[] = {1e308, 1, 1e308, -1e308, 0x1p-1074, -1e308, -0x1p-1074};
    fw_result_sum(lp, "sum", terms[lp->id]);
    fw_result_max(lp, "max", terms[lp->id]);
    fw_result_count(lp, "count", lp->id < 3 ? INT64_MAX : lp->id < 6 ? -INT64_MAX : 5);
    fw_print(lp, "%u@%g ", lp->id, lp->now.real);
}

TEST(results_are_exact_and_finish_goes_in_order)
{
    struct small_model model = {7, {.finish = sum_finish}, .end = "9"};
    struct outcome outcome = trial_run_everywhere(small_trial(&model), 3, NULL);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "sum"), 1);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "max"), 1e308);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "count"), 5);
    ASSERT_TEXT(outcome.output, "0@9 1@9 2@9 3@9 4@9 5@9 6@9 ");
    outcome_free(&outcome);
}

/* ---- Mistakes ---- */

enum mistake { PAST, NOBODY, NOT_A_NUMBER, TOO_LARGE, BAD_FREE, IN_START, IN_FINISH, BAD_GROUP, FRACTION, NO_SET };

static void mistaken_start(fw_lp *lp)
{
    if (*(const enum mistake *)lp->parameters == IN_START && lp->id >= 2)
        fw_fail(lp, "no");
    fw_send(lp, lp->id, fw_after(lp, 1 + lp->id), 0, NULL, 0);
}

static void mistaken_event(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    fw_print(lp, "%u ", lp->id);
    enum mistake mistake = lp->id >= 2 ? *(const enum mistake *)lp->parameters : IN_START;
    if (mistake == PAST || mistake == NOT_A_NUMBER || mistake == FRACTION)
        fw_send(lp, 0, fw_after(lp, mistake == PAST ? -0.5 : mistake == FRACTION ? 0.5 : NAN), 0, NULL, 0);
    else if (mistake == NOBODY || mistake == TOO_LARGE)
        fw_send(lp, mistake == NOBODY ? 4 : 0, lp->now, 0, lp, mistake == NOBODY ? 0 : SIZE_MAX);
    else if (mistake == BAD_FREE)
        fw_free(lp, lp->state);
    else if (mistake == BAD_GROUP)
        fw_group_join(lp, UINT64_MAX);
    else if (mistake == NO_SET)
        fw_find_set(lp, "nodes");
}

static void mistaken_finish(fw_lp *lp)
{
    fw_print(lp, "f%u ", lp->id);
    if (lp->id > 0)
        fw_send(lp, 0, lp->now, 0, NULL, 0);
}

TEST(the_first_mistake_ends_the_run_with_its_lp_and_time)
{
    static const struct {
        const char *reason, *output;
    } expected[] = {
        [PAST] =
            {"LP node[2] (LP 2) at time 3, in an event of kind 0 from LP 2: sent an event into the past, for time 2.5",
             "0 1 2 "},
        [NOBODY] = {"(LP 2) at time 3, in an event of kind 0 from LP 2: sent an event to LP 4, but the last LP is 3",
                    "0 1 2 "},
        [NOT_A_NUMBER] =
            {"(LP 2) at time 3, in an event of kind 0 from LP 2: sent an event for a time that is not a number",
             "0 1 2 "},
        [TOO_LARGE] =
            {"(LP 2) at time 3, in an event of kind 0 from LP 2: sent a payload of 18446744073709551615 bytes",
             "0 1 2 "},
        [BAD_FREE] =
            {"(LP 2) at time 3, in an event of kind 0 from LP 2: free was given memory that this LP did not allocate",
             "0 1 2 "},
        [IN_START] = {"(LP 2) at time 0: no", ""},
        [IN_FINISH] = {"(LP 1) at time 4: sent an event from its finish callback", "0 1 2 3 f0 f1 f2 f3 "},
        [BAD_GROUP] = {"(LP 2) at time 3, in an event of kind 0 from LP 2: fw_group_join: group 18446744073709551615 "
                       "is not below",
                       "0 1 2 "},
        [FRACTION] =
            {"(LP 2) at time 3, in an event of kind 0 from LP 2: sent an event for a time that is negative, not whole",
             "0 1 2 "},
        [NO_SET] = {"(LP 2) at time 3, in an event of kind 0 from LP 2: no set of LPs is named 'nodes'", "0 1 2 "},
    };
    for (enum mistake mistake = 0; mistake < G_N_ELEMENTS(expected); mistake++) {
        struct small_model model = {4,
                                    {NULL, 8, mistaken_start, mistaken_event, mistaken_finish},
                                    &mistake,
                                    .end = mistake == IN_START ? "0" : NULL,
                                    .time_type = mistake == FRACTION ? FW_INT64 : FW_FLOAT64};
        struct outcome outcome = trial_run_everywhere(small_trial(&model), 6, NULL);
        CU_ASSERT_EQUAL(outcome.report->status, FW_FAILED);
        ASSERT_CONTAINS(outcome.report->reason, expected[mistake].reason);
        ASSERT_TEXT(outcome.output, expected[mistake].output);
        outcome_free(&outcome);
    }
}
