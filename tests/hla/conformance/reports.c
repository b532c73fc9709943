/* What went wrong for the users of other RTIs. */
#include "tests/hla/commands.h"
#include "tests/hla/conformance/conformance.h"

#include <glib.h>

#define RECEIVER(letter) letter " start: constrain; subscribe Ping\n"

TEST(report1_a_next_message_request_for_the_final_time_is_granted)
{
    CONFORM("A start: regulate 1; publish Ping\nA regulating: tar 2\nA grant 2: send Ping #1 @7; tar 10\nA grant 10: "
            "resign\n" //
            RECEIVER("B") "B constrained: nmr final\nB grant 7: nmr final\nC start: regulate 1; publish Ping\nC "
                          "regulating: send Ping #2 @30; resign",
            "A: regulating 0; grant 2; grant 10\nB: constrained 0; receive Ping #1 @7 TSO; grant 7; receive Ping #2 "
            "@30 TSO; grant 30\nC: regulating 0\n");
}

TEST(report2_zero_lookahead_is_exactly_zero)
{
    CONFORM("A start: regulate 0; constrain; publish Ping; subscribe Ping\nA constrained: nmra final\n"
            "A grant 15: lookahead = 0; send Ping #2 @15 = TSO; nmra final\n"
            "B start: regulate 1; constrain; publish Ping; subscribe Ping\nB constrained: send Ping #1 @15; tar 20\n"
            "B grant: resign",
            "A: regulating 0; constrained 0; receive Ping #1 @15 TSO; grant 15\n"
            "B: regulating 0; constrained 0; receive Ping #2 @15 TSO; grant 20\n");
}

TEST(report3_a_message_waits_until_no_earlier_one_can_come)
{
    CONFORM("A start: regulate 1; publish Ping; publish Note\nA regulating: send Ping #1 @50; send Note; resign\n"
            "B start: regulate 1; publish Ping; subscribe Note\nB receive: send Ping #2 @20; resign\n" //
            RECEIVER("C") "C constrained: tar 100",
            "A: regulating 0\nB: regulating 0; receive Note RO\n"
            "C: constrained 0; receive Ping #2 @20 TSO; receive Ping #1 @50 TSO; grant 100\n");
}

TEST(report4_a_late_starter_reflects_each_update_in_the_step_that_covers_it)
{
    CONFORM("A start: regulate 1; constrain; publish Top a; register Top\nA constrained: tar 1\n"
            "A grant*: update A1 a @+1; tar +1\n"
            "B start: resign; later 10\nB start: regulate 1; constrain; subscribe Top a\n"
            "B constrained 9: tar +1\nB grant*: tar +1",
            "A: regulating 0; constrained 0; grant 1; grant 2; grant 3; grant 4; grant 5; grant 6; grant 7; grant 8; "
            "grant 9; grant 10; grant 11; grant 12\n"
            "B: regulating 9; constrained 9; discover A1 Top; grant 10; reflect A1 a @11 TSO; grant 11; "
            "reflect A1 a @12 TSO; grant 12\n",
            .end = "13");
}

TEST(report5_a_federate_that_is_ahead_is_not_constrained_until_the_others_catch_up)
{
    CONFORM("A start: regulate 1; subscribe Note; publish Note\nA regulating: tar 10\nA receive: tar 48\n"
            "A grant 48: send Note #1; tar 60\nA grant 60: resign\n"
            "B start: publish Note; subscribe Note; tar 50\nB grant 50: constrain; send Note\nB constrained: time = 50",
            "A: regulating 0; grant 10; receive Note RO; grant 48; grant 60\n"
            "B: grant 50; receive Note #1 RO; constrained 50\n");
}

TEST(report6_a_held_message_blocks_no_other_callback)
{
    CONFORM("A start: publish Note; tar 3\nA grant: send Note #1; point go B\n"
            "B start: constrain; subscribe Note\nB announced: tar 5\nC start: subscribe Note; tar 9",
            "A: grant 3; registered go\nB: constrained 0; announced go; receive Note #1 RO; grant 5\nC: receive Note "
            "#1 RO; grant 9\n");
}

/* An actor checks the handle of each message that was sent in timestamp order. */
TEST(report7_both_kinds_of_receiver_get_the_timestamp_and_the_retraction_handle)
{
    CONFORM("A start: regulate 1; publish Ping\nA regulating: send Ping p #1 @5; resign\n" //
            RECEIVER("B") "B constrained: tar 9\nC start: subscribe Ping; tar 9",
            "A: regulating 0\nB: constrained 0; receive Ping p #1 @5 TSO; grant 9\n"
            "C: receive Ping p #1 @5 TSO-as-RO; grant 9\n");
}

/* ---- Longer runs, whose actors check themselves ---- */

#define EXPECT(lp, condition) ((condition) ? (void)0 : fw_fail(lp, "it is not so that %s", #condition))

static void run(fw_lp *lp, const char *command)
{
    struct line line;
    char answer[LINE_BYTES];
    line_parse(&line, command, strlen(command));
    if (command_run(lp, &line, answer) != HLA_OK)
        fw_fail(lp, "'%s' answered %s", command, answer);
}

#define RUN(lp, ...)                                                                        \
    for (const char *const *each = (const char *const[]){__VA_ARGS__, NULL}; *each; each++) \
    run(lp, *each)

/* Returns the result `count`, once the run has completed alike on all ranks and has been rolled back. */
static double run_long(struct company company, const char *end, unsigned parallel_runs)
{
    fw_figures total = {0};
    struct trial trial = actor_trial(&company, end);
    struct outcome outcome = trial_run_everywhere(trial, parallel_runs, &total);
    ASSERT_TEXT(outcome.report->reason ?: "", "");
    CU_ASSERT(total.rolled_back_events > 0);
    double count = outcome_result(&outcome, "count");
    outcome_free(&outcome);
    return count;
}

static void join_the_steppers(fw_lp *lp, const char *callback)
{
    uint64_t *granted = ((struct actor *)lp->state)->notes;
    int64_t start =
        lp->id ? *(const int *)((const struct company *)lp->parameters)->context / (1 << 2 * (lp->id - 1)) % 4 : 0;
    struct line line;
    line_parse(&line, callback, strlen(callback));
    if (is(line.verb, "start") && lp->now.integer < start) {
        RUN(lp, "resign");
        HLA_CHECK(lp, hla_start_later(lp, fw_integer(start)));
    } else if (is(line.verb, "start")) {
        RUN(lp, "subscribe Ping", "publish Ping", lp->id % 2 ? "regulate 1" : "regulate 2", "constrain");
    } else if (is(line.verb, "constrained") || is(line.verb, "grant")) {
        *granted = g_ascii_strtoull(line.subject, NULL, 10);
        RUN(lp, lp->id % 2 ? "send Ping @+1" : "send Ping @+2", "tar +1");
    } else if (is(line.verb, "receive")) {
        EXPECT(lp, is(line.order, "TSO") && g_ascii_strtoull(line.time, NULL, 10) == *granted + 1);
        fw_result_count(lp, "count", 1);
    }
}

TEST(report8_nobody_gets_a_message_from_its_past_however_three_join_a_stepper)
{
    for (int starts = 0; starts < 4 * 4 * 4; starts++)
        CU_ASSERT(run_long((struct company){4, FW_INT64, join_the_steppers, &starts}, "12", 2) >= 4 * 3 * 6);
}

static void step_in_a_mix(fw_lp *lp, const char *callback)
{
    bool is_constrained = lp->id < 2;
    if (is(callback, "start"))
        RUN(lp, "subscribe Ping", "publish Ping", is_constrained ? "constrain" : "tar 0");
    else if (g_str_has_prefix(callback, "constrained"))
        RUN(lp, "regulate 1");
    else if (*callback == 'g' || g_str_has_prefix(callback, "regulating"))
        RUN(lp, is_constrained ? "send Ping @+1" : "time", "tar +1");
    else if (g_str_has_prefix(callback, "receive"))
        EXPECT(lp, g_str_has_suffix(callback, is_constrained ? " TSO" : " TSO-as-RO"));
    fw_result_count(lp, "count", *callback == 'g');
}

TEST(report9_a_mix_of_constrained_and_unconstrained_federates_never_stalls_unexplained)
{
    CU_ASSERT_EQUAL(run_long((struct company){4, FW_INT64, step_in_a_mix}, "3000", 2), 4 * 3000 - 2);
    CONFORM("A start: regulate 1; publish Note\nA regulating: tar 7\nA grant: send Note\n"
            "B start: constrain; subscribe Note\nB constrained: tar 24\nC start: subscribe Note; tar 24",
            "A: regulating 0; grant 7\nB: constrained 0; receive Note RO\nC: receive Note RO; grant 24\n",
            .status = FW_DEADLOCK, .reason = "the federate actor[0] holds the federation at time");
}

/* A registers an instance at each step, and deletes it at the next if the context says so. The others join one by one,
 * and note what they have discovered and lost. */
static void register_while_others_join(fw_lp *lp, const char *callback)
{
    enum { DISCOVERED, REMOVED };
    uint64_t *notes = ((struct actor *)lp->state)->notes;
    bool deletes = ((const struct company *)lp->parameters)->context;
    struct line line;
    line_parse(&line, callback, strlen(callback));
    if (is(line.verb, "start") && lp->now.integer < lp->id) {
        RUN(lp, "resign");
        HLA_CHECK(lp, hla_start_later(lp, fw_integer(lp->id)));
    } else if (is(line.verb, "start")) {
        RUN(lp, lp->id ? "subscribe Top a" : "publish Top a", lp->id % 2 ? "tar final" : "tara 1");
    } else if (is(line.verb, "grant") && !lp->id) {
        if (deletes && lp->now.integer % 2 == 0)
            HLA_CHECK(
                lp, hla_delete_object_instance(lp, world_instance("A0") + lp->now.integer / 2, HLA_NO_TAG, NULL, NULL));
        else
            RUN(lp, "register Top");
        RUN(lp, lp->now.integer % 3 ? "tara +1" : "tar +1");
    } else if (is(line.verb, "discover") || is(line.verb, "remove")) {
        uint64_t bit = UINT64_C(1) << (uint32_t)world_instance(line.subject);
        bool is_removal = is(line.verb, "remove");
        EXPECT(lp, !(notes[is_removal] & bit) && (!is_removal || notes[DISCOVERED] & bit));
        notes[is_removal] |= bit;
        fw_result_count(lp, "count", 1);
    } else if (is(line.verb, "finish")) {
        EXPECT(lp, !deletes || notes[DISCOVERED] == notes[REMOVED]);
    }
}

TEST(report14_a_late_joiner_discovers_each_instance_once)
{
    CU_ASSERT_EQUAL(run_long((struct company){9, FW_INT64, register_while_others_join}, "21", 6), 8 * 20);
}

TEST(report15_a_removal_comes_only_after_a_discovery)
{
    CU_ASSERT(run_long((struct company){9, FW_INT64, register_while_others_join, "deletes"}, "21", 6) >= 8 * 2 * 6);
}

enum { TRANSFERS = 10000 };

static void pass_back_and_forth(fw_lp *lp, const char *callback)
{
    uint64_t *acquisitions = ((struct actor *)lp->state)->notes;
    bool is_owned;
    if (is(callback, "start")) {
        RUN(lp, "publish Top a", "subscribe Top a", lp->id ? "time" : "register Top", "tar 1");
    } else if (is(callback, "discover A1 Top")) {
        RUN(lp, "acquire A1 a");
    } else if (is(callback, "wanted A1 a")) {
        RUN(lp, "yield A1 a", *acquisitions < TRANSFERS / 2 ? "acquire A1 a" : "time");
    } else if (is(callback, "acquired A1 a")) {
        ++*acquisitions;
    } else if (is(callback, "finish")) {
        HLA_CHECK(lp,
                  hla_is_attribute_owned_by_federate(lp, world_instance("A1"), world_member("a")->handle, &is_owned));
        EXPECT(lp, *acquisitions == TRANSFERS / 2);
        fw_result_count(lp, "count", is_owned);
    }
}

TEST(report16_an_attribute_that_is_passed_back_and_forth_ends_with_one_owner)
{
    CU_ASSERT_EQUAL(run_long((struct company){2, FW_INT64, pass_back_and_forth}, "2", 1), 1);
}
