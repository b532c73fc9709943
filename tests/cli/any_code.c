/* Ordinary C and C++ runs optimistically, and what cannot is told so. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define SINNER TEST_PLUGIN("sinner")
#define CONTAINERS TEST_PLUGIN("containers")

static void assert_same_under_rollback(const char *model)
{
    static const char *const savings[] = {"", "--snapshot-interval 1", "--snapshot-interval 7"};
    g_autoptr(ran) sequential = run_fedwarp(0, "%s", model);
    ASSERT_CONTAINS(sequential->output, "7 weighs ");
    for (size_t i = 0; i < G_N_ELEMENTS(savings); i++) {
        g_autoptr(ran) parallel = run_fedwarp(i % 2 ? 3 : 2, "%s %s", model, savings[i]);
        ASSERT_SAME_RUN(parallel, sequential);
        CU_ASSERT(ran_number(parallel, "rolled_back_events") > 0);
    }
    g_autoptr(ran) checked = run_fedwarp(0, "%s --check", model);
    ASSERT_SAME_RUN(checked, sequential);
}

TEST(malloc_and_free_roll_back)
{
    assert_same_under_rollback(TEST_PLUGIN("tree"));
}

TEST(standard_containers_roll_back)
{
    assert_same_under_rollback(CONTAINERS);
}

TEST(a_sin_that_commits_ends_the_run_and_keeps_the_output)
{
    static const char *const sins[][2] = {
        {"fail", "tempted"},
        {"assert", "the assertion 'sin != ASSERT' failed"},
        {"null", "crashed with a segmentation fault on a null pointer"},
#ifdef __x86_64__ /* others give a result */
        {"divide", "crashed with an arithmetic fault"},
#endif
        {"abort", "crashed with SIGABRT"},
        {"stack", "probably from overflowing the stack"},
        {"exit", "called exit(3)"},
        {"global", "wrote to the global 'events_so_far' of sinner.so"},
        {"shared", "wrote to its parameters or to other shared data"},
        {"rand", "called rand, which cannot be rolled back; use fw_random_uniform and its kin, or pin the LP"},
        {"clock", "called time, which cannot be rolled back; use lp->now"},
        {"printf", "use fw_print"},
        {"prepared", "wrote to memory from before the run"},
        {"bad-format", "crashed with a segmentation fault on a null pointer"},
        {"bad-log", "fw_will_write was given memory that is outside the LP's state and heap"},
        {"fortified", "called fgets"},
        {"library-loop --event-timeout 0.2", "the callback does not return"},
        {"join-loop --event-timeout 0.2", "the callback does not return"},
        {"loop --event-timeout 0.5", "the callback does not return"},
        {"send-loop --memory-limit 300M", "memory limit of 300"},
        {"malloc-loop --memory-limit 300M", "memory limit of 300"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sins); i++) {
        g_autoptr(ran) run = run_fedwarp(i % 5 == 2 ? 2 : 0, SINNER " --sin %s", sins[i][0]);
        ASSERT_REFUSED(run, 1, sins[i][1]);
        ASSERT_CONTAINS(ran_text(run, "reason"),
                        strstr(sins[i][0], "memory") ? "at time 2.75" : "pair[1] (LP 1) at time 2.75");
        ASSERT_TEXT(run->output, "0 1 ");
    }
}

TEST(a_sin_that_is_rolled_back_does_no_harm)
{
    g_autoptr(ran) run = run_fedwarp(2, SINNER " --warned --memory-limit %s", MEMORY_IS_MEASURABLE ? "400M" : "2G");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_TEXT(run->output, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 ");
    CU_ASSERT(ran_number(run, "rolled_back_events") >= 8 && ran_number(run, "abandoned_events") >= 1);
}

TEST(mistakes_in_cxx_are_named_too)
{
    static const char *const mistakes[][2] = {
        {"throw", "threw std::out_of_range, which nothing caught"},
        {"stream", "use fw_print"},
        {"seed", "used std::random_device"},
        {"element", MEMORY_IS_MEASURABLE ? "wrote to memory from before the run" : "shared_list"},
        {"global", "the global '(anonymous namespace)::shared_list'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(ran) run = run_fedwarp(i ? 0 : 2, CONTAINERS " --mistake %s", mistakes[i][0]);
        ASSERT_REFUSED(run, 1, mistakes[i][1]);
    }
}

TEST(what_a_pinned_lp_does_happens_once_and_in_order)
{
    const char *command = "\"$FEDWARP\" run " TEST_PLUGIN("diary") " --json record.json && cat diary.txt";
    g_autoptr(ran) sequential = run_shell("%s", command);
    g_autoptr(ran) parallel = run_shell("$MPIRUN -n 3 %s", command);
    ASSERT_CONTAINS(sequential->output, "\n100: ");
    ASSERT_SAME_RUN(parallel, sequential);
    CU_ASSERT(ran_number(parallel, "rolled_back_events") > 0);
}

TEST(the_conservative_mode_commits_the_same_without_rollbacks)
{
    static const char *const models[] = {"phold --end 20", "hla-steps --federates 6 --end 50"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) sequential = run_fedwarp(0, "%s", models[i]);
        g_autoptr(ran) conservative = run_fedwarp(2, "%s --mode conservative", models[i]);
        ASSERT_SAME_RUN(conservative, sequential);
        CU_ASSERT_EQUAL(ran_number(conservative, "rolled_back_events"), 0);
    }
}
