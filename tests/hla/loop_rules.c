/* When evoking returns, and with what. In each test A and B run one function, and print their callbacks. */
#include "tests/hla/commands.h"
#include "tests/support/suite.h"

#include <glib.h>

typedef hla_status evoker(fw_lp *lp, bool *called);

static void (*main_loop)(fw_lp *lp);
static void (*in_callback)(fw_lp *lp);

static void run(fw_lp *lp, const char *commands)
{
    for (size_t length; *commands; commands += length + strspn(commands + length, "; ")) {
        struct line command;
        char answer[LINE_BYTES];
        line_parse(&command, commands, length = strcspn(commands, ";"));
        HLA_CHECK(lp, command_run(lp, &command, answer));
    }
}

static bool is_a(const fw_lp *lp)
{
    return lp->id == 0;
}

static void direct(fw_lp *lp, const char *callback)
{
    if (!is_a(lp) || strcmp(callback, "start") == 0)
        return;
    fw_print(lp, "%s; ", callback);
    if (in_callback && strcmp(callback, "finish") != 0)
        in_callback(lp);
}

/* Prints how each call returns, and the present. */
static void evoke_times(fw_lp *lp, evoker *evoke, int times)
{
    while (times--) {
        bool called = true;
        hla_status status = evoke(lp, &called);
        if (is_a(lp))
            fw_print(lp, "%s@%g | ", status ? hla_status_name(status) : called ? "called" : "empty", lp->now.real);
    }
}

static void evoke(fw_lp *lp, int times)
{
    evoke_times(lp, hla_evoke_callback, times);
}

static void adapt(hla_federate_type *type)
{
    type->main_loop = main_loop;
}

/* The transcript is A's, followed by the reason if the run did not complete. */
#define ASSERT_TRANSCRIPT(loop, transcript) assert_transcript(loop, transcript, __LINE__)
static void assert_transcript(void (*loop)(fw_lp *lp), const char *transcript, int line)
{
    main_loop = loop;
    struct company company = {.actors = 2, .direct = direct, .adapt = adapt};
    struct outcome outcome = trial_run_everywhere(actor_trial(&company, "10"), 6, NULL);
    g_autofree char *actual = g_strdup_printf("%s%.47s", outcome.output, outcome.report->reason ?: "");
    suite_compare(actual, transcript, true, __FILE__, line);
    outcome_free(&outcome);
    in_callback = NULL;
}

static void listen_without_request(fw_lp *lp)
{
    run(lp, is_a(lp) ? "subscribe Note" : "publish Note; send Note #1; tar 4");
    evoke(lp, is_a(lp) ? 6 : 1);
    if (!is_a(lp))
        run(lp, "send Note #2");
}

TEST(with_no_request_it_returns_empty_once_and_then_waits)
{
    ASSERT_TRANSCRIPT(listen_without_request, "receive Note #1 RO; called@0 | empty@0 | receive Note #2 RO; called@4 | "
                                              "empty@4 | EndOfRun@10 | finish; ");
}

static void act_between(fw_lp *lp)
{
    static const char *const acts[] = {"", "publish Note", "publish Ping", "send Note", "async on", "time"};
    for (size_t i = 0; i < G_N_ELEMENTS(acts); i++) {
        run(lp, acts[i]);
        evoke(lp, 1);
    }
}

TEST(anything_but_a_query_counts_as_something_done)
{
    ASSERT_TRANSCRIPT(act_between, "empty@0 | empty@0 | empty@0 | empty@0 | empty@0 | EndOfRun@10 | finish; ");
}

static void hold_the_present(fw_lp *lp)
{
    run(lp, "regulate 0");
    evoke(lp, 3);
}

TEST(a_hold_at_the_present_ends_the_first_wait_and_the_second_is_a_deadlock)
{
    ASSERT_TRANSCRIPT(hold_the_present,
                      "regulating 0; called@0 | empty@0 | deadlock: the federate actor[0] holds the feder");
}

static void hear_pings(fw_lp *lp, evoker *evoke_some, int times)
{
    run(lp, is_a(lp) ? "constrain; subscribe Ping" : "regulate 1; publish Ping");
    evoke(lp, 1);
    run(lp, is_a(lp) ? "tar 5" : "send Ping #1 @2; send Ping #2 @5; send Ping #3 @5");
    if (is_a(lp))
        evoke_times(lp, evoke_some, times);
}

static void hear_singly(fw_lp *lp)
{
    hear_pings(lp, hla_evoke_callback, 4);
}

static void hear_together(fw_lp *lp)
{
    hear_pings(lp, hla_evoke_multiple_callbacks, 2);
}

#define FIRST_PING "constrained 0; called@0 | receive Ping #1 @2 TSO; called@2 | receive Ping #2 @5 TSO; "

TEST(one_evoke_gives_one_callback_and_a_multiple_one_goes_on_to_the_grant)
{
    ASSERT_TRANSCRIPT(hear_singly,
                      FIRST_PING "called@5 | receive Ping #3 @5 TSO; called@5 | grant 5; called@5 | finish; ");
    ASSERT_TRANSCRIPT(hear_together, FIRST_PING "receive Ping #3 @5 TSO; grant 5; called@5 | finish; ");
}

/* B holds the present, and so A's grant, until A's loop answers. */
static void answer_before_grant(fw_lp *lp)
{
    run(lp, is_a(lp) ? "constrain; publish Note; subscribe Note" : "regulate 0; publish Note; subscribe Note");
    evoke(lp, 1);
    if (is_a(lp)) {
        run(lp, "tar 0");
        evoke_times(lp, hla_evoke_multiple_callbacks, 1);
    }
    run(lp, "send Note #1");
    evoke(lp, is_a(lp) ? 1 : 2);
}

TEST(a_multiple_evoke_does_not_wait_for_a_grant_that_is_held)
{
    ASSERT_TRANSCRIPT(answer_before_grant,
                      "constrained 0; called@0 | receive Note #1 RO; called@0 | grant 0; called@0 | finish; ");
}

static void disable(fw_lp *lp)
{
    HLA_CHECK(lp, hla_disable_callbacks(lp));
}

static void ask_while_disabled(fw_lp *lp)
{
    disable(lp);
    run(lp, "tar 3");
    evoke(lp, 2);
    HLA_CHECK(lp, hla_enable_callbacks(lp));
    evoke(lp, 1);
}

static void enable_both_modes(fw_lp *lp)
{
    if (!is_a(lp))
        return;
    run(lp, "regulate 1; constrain");
    evoke_times(lp, hla_evoke_multiple_callbacks, 2);
    HLA_CHECK(lp, hla_enable_callbacks(lp));
    evoke(lp, 1);
}

TEST(disabled_callbacks_wait_until_they_are_enabled)
{
    ASSERT_TRANSCRIPT(ask_while_disabled, "empty@0 | RTIinternalError@0 | grant 3; called@3 | finish; ");
    in_callback = disable;
    ASSERT_TRANSCRIPT(enable_both_modes, "regulating 0; called@0 | empty@0 | constrained 0; called@0 | finish; ");
}

static void evoke_once(fw_lp *lp)
{
    evoke(lp, 1);
}

static void ask_once(fw_lp *lp)
{
    run(lp, "tar 3");
    evoke(lp, 1);
}

TEST(a_callback_cannot_evoke)
{
    in_callback = evoke_once;
    ASSERT_TRANSCRIPT(ask_once, "grant 3; CallNotAllowedFromWithinCallback@3 | called@3 | finish; ");
}

static void try_callback_control(fw_lp *lp, const char *callback)
{
    if (is(callback, "start"))
        fw_print(lp, "%s %s %s", hla_status_name(hla_disable_callbacks(lp)), hla_status_name(hla_enable_callbacks(lp)),
                 hla_status_name(hla_evoke_callback(lp, NULL)));
}

TEST(an_event_driven_federate_can_neither_disable_nor_evoke)
{
    struct outcome outcome =
        trial_run(actor_trial(&(struct company){.actors = 1, .direct = try_callback_control}, "10"));
    ASSERT_TEXT(outcome.output, "RTIinternalError OK CallNotAllowedFromWithinCallback");
    outcome_free(&outcome);
}

static void return_while_regulating(fw_lp *lp)
{
    run(lp, is_a(lp) ? "subscribe Top a; tar 5" : "publish Top a; register Top; regulate 1");
    evoke(lp, is_a(lp) ? 3 : 1);
}

TEST(a_loop_that_returns_resigns_and_deletes_its_instances)
{
    ASSERT_TRANSCRIPT(return_while_regulating,
                      "discover B1 Top; called@0 | remove B1 RO; called@0 | grant 5; called@5 | finish; ");
}

static void come_back_later(fw_lp *lp)
{
    run(lp, "resign; later 4");
    evoke(lp, 2);
}

TEST(a_later_start_comes_to_the_loop_as_a_callback)
{
    ASSERT_TRANSCRIPT(come_back_later, "empty@0 | called@4 | finish; ");
}

static void check_at_the_end(fw_lp *lp)
{
    run(lp, "tar 10");
    HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
    fw_print(lp, "went on");
}

TEST(checking_the_end_of_the_run_ends_the_loop_quietly)
{
    ASSERT_TRANSCRIPT(check_at_the_end, "finish; ");
}
