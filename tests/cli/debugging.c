/* The check, traces and their differences. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define FLAWED TEST_PLUGIN("flawed")

TEST(the_check_names_the_lp_and_the_event)
{
    static const char *const flaws[][2] = {
        {"reverse", "was not undone: its state differs at byte 8. The reverse handler is wrong"},
        {"log", "was not undone: its state differs at byte 8. A write was not logged"},
        {"library", "had another outcome when it was run again: its state differs at byte 8"},
        {"uninitialised", "had another outcome when it was run again: its state differs at byte 8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flaws); i++) {
        g_autoptr(ran) run = run_fedwarp(0, FLAWED " --check --flaw %s", flaws[i][0]);
        ASSERT_REFUSED(run, 1, "counter pair[1] (LP 1) at time 3, in an event of kind 5 from LP 0: ");
        ASSERT_CONTAINS(run->errors, flaws[i][1]);
    }
    g_autoptr(ran) global = run_fedwarp(0, TEST_PLUGIN("sinner") " --check --sin global");
    ASSERT_REFUSED(global, 1,
                   "(LP 1) at time 2.75, in an event of kind 2 from LP 1: wrote to the global 'events_so_far'");
}

TEST(the_check_passes_sound_models)
{
    static const char *const models[] = {FLAWED, "airspace --federates 20", "hla-phold --lps 9 --end 9",
                                         "phold --lps 9"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) plain = run_fedwarp(0, "%s", models[i]);
        g_autoptr(ran) checked = run_fedwarp(0, "%s --check", models[i]);
        ASSERT_SAME_RUN(checked, plain);
    }
}

#define TRACE_RELAY "\"$FEDWARP\" run " TEST_PLUGIN("relay") " --quiet --output /dev/null --trace "

TEST(a_trace_is_the_same_on_any_number_of_ranks)
{
    g_autoptr(ran) run =
        run_shell("model='run airspace --federates 30 --end 20 --output /dev/null --json record.json'\n"
                  "\"$FEDWARP\" $model --trace a && $MPIRUN -n 3 \"$FEDWARP\" $model --trace b &&\n"
                  "cmp a b && \"$FEDWARP\" diff a b");
    g_autofree char *expected =
        g_strdup_printf("The runs agree in all %.0f events.\n", ran_number(run, "committed_events"));
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_TEXT(run->output, expected);
}

TEST(diff_names_the_first_difference)
{
    static const char *const changes[][2] = {
        {"--stride 4", "agree for 11 events. Then they run different ones:\n"
                       "  a:14: LP 3 at time 2 (stage 0, depth 0) gets event 3 of LP 0, of kind 0 and size 8\n"
                       "  b:14: LP 4 at time 2 "},
        {"--hops 5", "agree for 14 events. Then the same event has different outcomes"},
        {"--print-every 7", "It printed other text"},
        {"--end 50", "b: has ended"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(ran) run = run_shell(TRACE_RELAY "a && " TRACE_RELAY "b %s && \"$FEDWARP\" diff a b", changes[i][0]);
        CU_ASSERT_EQUAL(run->status, 1);
        ASSERT_CONTAINS(run->output, changes[i][1]);
    }
}

TEST(diff_reads_a_stored_trace_however_its_lines_end)
{
    g_autoptr(ran) run =
        run_shell("stored=" FEDWARP_SOURCE "/tests/cli/format-1.trace; sed 's/$/\\r/' $stored >crlf\n" TRACE_RELAY
                  "new --lps 2 --hops 3 && \"$FEDWARP\" diff $stored new && \"$FEDWARP\" diff crlf new");
    ASSERT_TEXT(run->output, "The runs agree in all 5 events.\nThe runs agree in all 5 events.\n");
}

TEST(diff_refuses_what_is_no_trace)
{
    static const char *const others[][2] = {{"true", "cannot read b: No such file"},
                                            {"echo hello >b", "b:1: this is not a trace"},
                                            {"head -c -5 a >b", "b:112: the trace is cut off"},
                                            {"sed '5s/\\t/ /' a >b", "b:5: this is not a line of a trace"}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(ran) run = run_shell(TRACE_RELAY "a && %s && \"$FEDWARP\" diff a b", others[i][0]);
        ASSERT_REFUSED(run, 1, others[i][1]);
    }
}
