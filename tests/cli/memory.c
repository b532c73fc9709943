/* Runs stay within their memory, or say what filled it. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define APPETITE TEST_PLUGIN("appetite")

static double peak(const ran *run)
{
    return ran_number(run, "peak_memory_bytes");
}

TEST(twice_the_sequential_peak_and_a_little_is_enough)
{
    static const char *const models[] = {"phold --lps 50000 --population 4 --end 3",
                                         "phold --lps 400 --state-bytes 32K --remote 1 --lookahead 0 --end 10",
                                         APPETITE " --kind flood --end 600",
                                         APPETITE " --kind payloads --largest 64K --large-odds 10 --end 10"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) sequential = run_fedwarp(0, "%s", models[i]);
        double limit = MEMORY_IS_MEASURABLE ? 2 * peak(sequential) + 32e6 : 4e9;
        g_autoptr(ran) limited = run_fedwarp(3, "%s --memory-limit %.0f", models[i], limit);
        ASSERT_SAME_RUN(limited, sequential);
        CU_ASSERT(peak(limited) <= limit);
    }
}

TEST(a_model_that_cannot_fit_is_stopped_and_named)
{
    if (!MEMORY_IS_MEASURABLE)
        return;
    for (int ranks = 0; ranks <= 3; ranks += 3) {
        g_autoptr(ran) doubling = run_fedwarp(ranks, APPETITE " --kind doubling --memory-limit 64M");
        ASSERT_REFUSED(doubling, 1, "is over its memory limit of 64.0");
        ASSERT_CONTAINS(doubling->errors, "pending events sent by 'table' (type glutton) take");
        g_autoptr(ran) hoarding = run_fedwarp(ranks, APPETITE " --kind hoarding --memory-limit 64M");
        ASSERT_REFUSED(hoarding, 1, "the heaps of 'table' (type glutton) take");
        CU_ASSERT(peak(doubling) < 80e6 && peak(hoarding) < 80e6);
    }
    g_autoptr(ran) starting = run_fedwarp(0, "phold --population 1e5 --memory-limit 64M");
    ASSERT_REFUSED(starting, 1, "pending events sent by 'walker'");
    g_autoptr(ran) states = run_fedwarp(0, "phold --state-bytes 1M --memory-limit 64M");
    ASSERT_REFUSED(states, 1, "which is more than its memory limit of 64.0");
}

/* Of 1,600 events in flight, about four have a megabyte. */
TEST(memory_follows_the_payloads_in_use)
{
    g_autoptr(ran) sequential = run_fedwarp(0, APPETITE " --kind payloads --end 40");
    g_autoptr(ran) parallel = run_fedwarp(2, APPETITE " --kind payloads --end 40");
    ASSERT_SAME_RUN(parallel, sequential);
    CU_ASSERT(ran_result(parallel, "smallest") == 0 && ran_result(parallel, "largest") == 1 << 20);
    CU_ASSERT(!MEMORY_IS_MEASURABLE || (peak(sequential) < 40e6 && peak(parallel) < 120e6));
}

TEST(a_source_that_could_run_far_ahead_is_held_back)
{
    g_autoptr(ran) sequential = run_fedwarp(0, TEST_PLUGIN("tandem") " --end 1e5");
    g_autoptr(ran) parallel = run_fedwarp(2, TEST_PLUGIN("tandem") " --end 1e5");
    ASSERT_SAME_RUN(parallel, sequential);
    CU_ASSERT(!MEMORY_IS_MEASURABLE || peak(parallel) < peak(sequential) + 80e6);
    ASSERT_CONTAINS(parallel->errors, ran_text(parallel, "main_loss"));
}
