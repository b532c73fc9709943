#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <math.h>

/* From a plain binary heap that runs the benchmark's definition, outside fedwarp. */
static const struct {
    const char *options;
    double events, checksum;
} known[] = {
    {"--lps 1024 --population 16 --remote 0.25 --lookahead 0.1 --mean 0.9 --state-bytes 0 --end 10", 162516, 83050617},
    {"--lps 64 --population 1 --remote 0.5 --lookahead 0 --mean 1.0 --state-bytes 0 --end 1000", 64096, 2070616},
    {"--lps 256 --population 8 --remote 0.25 --lookahead 1.0 --mean 0 --state-bytes 0 --end 40", 79872, 10265136},
    {"--lps 128 --population 4 --remote 0.25 --lookahead 0.1 --mean 0.9 --state-bytes 32768 --end 60", 30702, 1970947},
};

TEST(both_pholds_give_the_known_figures)
{
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(known); i++) {
        g_autoptr(ran) run =
            run_fedwarp(i % 4 < 2 ? 0 : 2, "%s %s", i % 2 ? "hla-phold" : "phold", known[i / 2].options);
        CU_ASSERT_EQUAL(ran_result(run, "events"), known[i / 2].events);
        CU_ASSERT_EQUAL(ran_result(run, "checksum"), known[i / 2].checksum);
    }
}

TEST(routing_by_regions_gives_the_known_figures)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(ran) sequential = run_fedwarp(0, "hla-phold --route regions %s", known[i].options);
        CU_ASSERT_EQUAL(ran_result(sequential, "events"), known[i].events);
        CU_ASSERT_EQUAL(ran_result(sequential, "checksum"), known[i].checksum);
        g_autoptr(ran) parallel =
            run_fedwarp(2, "hla-phold --route regions --style %s %s", i % 2 ? "callbacks" : "loop", known[i].options);
        ASSERT_SAME_RUN(parallel, sequential);
    }
}

TEST(main_loops_commit_what_callbacks_do)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_autoptr(ran) callbacks = run_fedwarp(0, "hla-phold %s", known[i].options);
        g_autoptr(ran) loops = run_fedwarp(i % 2 ? 0 : 2, "hla-phold --style loop %s", known[i].options);
        ASSERT_SAME_RUN(loops, callbacks);
    }
}

TEST(a_hundred_thousand_main_loops_fit_in_two_gigabytes)
{
    g_autoptr(ran) run = run_fedwarp(0, "hla-phold --style loop --lps %d --population 1 --lookahead 1 --mean 0 --end 3",
                                     MEMORY_IS_MEASURABLE ? 100000 : 1000);
    CU_ASSERT_EQUAL(ran_result(run, "events"), MEMORY_IS_MEASURABLE ? 200000 : 2000);
    CU_ASSERT(ran_number(run, "peak_memory_bytes") < 2e9);
}

/* With no lookahead each event's hops are a Poisson process. */
TEST(the_number_of_events_is_as_theory_says)
{
    g_autoptr(ran) run = run_fedwarp(0, "phold --lps 100 --population 5 --lookahead 0 --mean 2 --end 400 --seed 7");
    double expected = 100 * 5 * 400 / 2.0;
    CU_ASSERT_DOUBLE_EQUAL(ran_result(run, "events"), expected, 4 * sqrt(expected));
}

TEST(no_event_runs_at_the_end_time)
{
    g_autoptr(ran) ties = run_fedwarp(0, "phold --lps 10 --population 3 --lookahead 1 --mean 0 --end 5");
    CU_ASSERT_EQUAL(ran_result(ties, "events"), 10 * 3 * 4);
    g_autoptr(ran) ring = run_fedwarp(0, "hla-steps --federates 5 --end 20");
    CU_ASSERT_EQUAL(ran_result(ring, "events"), 5 * 19);
}
