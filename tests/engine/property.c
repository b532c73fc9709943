/* The promise, on random models. FEDWARP_SEEDS=FIRST-LAST runs other seeds. */
#include "tests/engine/chaos.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SEEDS = 1000, LOW_MEMORY = 640 << 10 };

static int ranks_for(uint32_t seed)
{
    return seed % 10 == 9 ? 9 + (int)(seed / 10 * 13 % 56) : 2 + (int)(seed / 10 % 7);
}

/* NULL if the parallel run was right. */
static const char *try_seed(uint32_t seed, enum fault fault, fw_figures *total)
{
    struct trial varied = trial_vary(chaos_trial(seed), ranks_for(seed), seed);
    varied.fault = fault;
    varied.settings.mode = seed % 11 == 0 && seed % CHAOS_FAILS_EVERY ? FW_CONSERVATIVE : FW_OPTIMISTIC;
    varied.settings.memory_limit = seed % 3 == 0 ? LOW_MEMORY : 0;
    struct outcome sequential = trial_run(chaos_trial(seed)), parallel = trial_run(varied);
    const char *difference = outcome_difference(&sequential, &parallel);
    if (difference && fault == FAULT_NONE && parallel.report->reason)
        printf("\n%s", parallel.report->reason);
    total->committed_events += parallel.report->total.committed_events;
    total->rolled_back_events += parallel.report->total.rolled_back_events;
    total->anti_messages += parallel.report->total.anti_messages;
    total->memory_reliefs += parallel.report->total.memory_reliefs;
    total->moved_lps += parallel.report->total.moved_lps;
    total->replayed_events += parallel.report->total.replayed_events;
    outcome_free(&sequential);
    outcome_free(&parallel);
    return difference;
}

TEST(random_models_commit_what_the_sequential_run_commits)
{
    struct seeds seeds = suite_seeds(SEEDS);
    fw_figures total = {0};
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        suite_set_context("FEDWARP_SEEDS=%u", seed);
        const char *difference = try_seed(seed, FAULT_NONE, &total);
        if (difference)
            printf("\nFEDWARP_SEEDS=%u, on %d ranks: %s", seed, ranks_for(seed), difference);
        CU_ASSERT_PTR_NULL(difference);
    }
    printf("%lu committed, %lu rolled back, %lu anti-messages, %lu replayed, %lu reliefs, %lu moved: ",
           total.committed_events, total.rolled_back_events, total.anti_messages, total.replayed_events,
           total.memory_reliefs, total.moved_lps);
    CU_ASSERT(seeds.are_chosen || total.rolled_back_events > total.committed_events / 10);
    CU_ASSERT(seeds.are_chosen || (total.anti_messages > 0 && total.replayed_events > 0 && total.memory_reliefs > 0 &&
                                   total.moved_lps > 0));
}

TEST(the_check_passes_them_and_changes_nothing)
{
    struct seeds seeds = suite_seeds(SEEDS / 10);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        struct trial checked = chaos_trial(seed);
        checked.settings.check = true;
        struct outcome plain = trial_run(chaos_trial(seed)), twice = trial_run(checked);
        CU_ASSERT_PTR_NULL(outcome_difference(&plain, &twice));
        outcome_free(&plain);
        outcome_free(&twice);
    }
}

/* In a child, since a broken engine may crash. The test must find the fault by its own checks, though. */
static bool is_caught(enum fault fault)
{
    enum { CAUGHT = 42, SEEDS_TO_TRY = 30, SECONDS = 5 };
    for (uint32_t seed = 1; seed <= SEEDS_TO_TRY; seed++) {
        (void)fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            alarm(SECONDS);
            close(STDERR_FILENO);
            _exit(try_seed(seed, fault, &(fw_figures){0}) ? CAUGHT : 0);
        }
        int status;
        waitpid(child, &status, 0);
        if (WIFEXITED(status) && WEXITSTATUS(status) == CAUGHT)
            return true;
    }
    return false;
}

TEST(planted_faults_are_caught)
{
    CU_ASSERT(is_caught(FAULT_LOST_ANTI_MESSAGE));
    CU_ASSERT(is_caught(FAULT_EARLY_GVT));
    CU_ASSERT(is_caught(FAULT_MISSED_RESTORE));
    CU_ASSERT(!is_caught(FAULT_NONE));
}
