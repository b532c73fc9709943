/* Random models that are saved on some ranks and go on with others, against the unbroken sequential run. */
#include "tests/engine/chaos.h"
#include "tests/engine/council.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <math.h>

static struct trial on_some_ranks(struct trial trial, uint32_t seed)
{
    trial = trial_vary(trial, 1 + (int)(seed * 2654435761U >> 20) % 5, seed);
    trial.settings.mode = seed % 7 ? FW_OPTIMISTIC : FW_CONSERVATIVE;
    return trial;
}

/* The first leg saves at a time and runs on, stops early, or saves all the time and is interrupted. */
static volatile sig_atomic_t interrupt;

static void interrupt_run(const fw_progress *progress G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    interrupt = 1;
}

static void fail_on_warning(const char *text, void *context G_GNUC_UNUSED)
{
    ASSERT_TEXT(text, "no warning");
}

static struct trial first_leg(struct trial trial, uint32_t seed, const char *time)
{
    trial = on_some_ranks(trial, seed);
    trial.settings.warn = fail_on_warning;
    if (seed % 3 == 0) {
        trial.settings.checkpoint_at = time;
    } else if (seed % 3 == 1) {
        trial.settings.end = time;
    } else {
        interrupt = 0;
        trial.ranks = MAX(trial.ranks, 2); /* for the simulated clock */
        trial.settings.real_time = 50;
        trial.settings.checkpoint_seconds = 0.04;
        trial.settings.progress = interrupt_run;
        trial.settings.interrupt = &interrupt;
    }
    return trial;
}

/* Returns false if the first leg left no checkpoint, as it does if it fails early or has pinned LPs. */
static bool try_resuming(struct trial trial, uint32_t seed)
{
    suite_set_context("FEDWARP_SEEDS=%u", seed);
    g_autofree char *folder = g_strdup_printf("%s-%u", trial.model->name, seed),
                    *time = g_strdup_printf("%u", seed / 3 % 11);
    struct outcome unbroken = trial_run(trial);
    scratch_write("output", "", 0);
    trial.settings.output_file = "output";
    struct trial first = first_leg(trial, seed, time), second = on_some_ranks(trial, seed + 1000);
    first.settings.checkpoint_folder = second.settings.resume_folder = folder;
    second.settings.seed = 0;

    struct outcome before = trial_run(first);
    bool was_saved = before.report->total.checkpoints > 0;
    CU_ASSERT(was_saved || (before.report->status == FW_FAILED && !before.gvt_was_early));
    if (was_saved) {
        struct outcome after = trial_run(second);
        const char *difference = outcome_difference(&unbroken, &after);
        if (difference)
            printf("\nFEDWARP_SEEDS=%u: %s (%s)", seed, difference, after.report->reason ? after.report->reason : "");
        CU_ASSERT_PTR_NULL(difference);
        outcome_free(&after);
    }
    outcome_free(&before);
    outcome_free(&unbroken);
    return was_saved;
}

TEST(random_models_resume_to_what_the_unbroken_run_commits)
{
    struct seeds seeds = suite_seeds(120);
    unsigned saved = 0;
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++)
        saved += seed % CHAOS_FAILS_EVERY && try_resuming(chaos_trial(seed), seed);
    CU_ASSERT(seeds.are_chosen || saved > seeds.last / 2);
}

TEST(acts_and_epochs_come_back)
{
    struct seeds seeds = suite_seeds(60);
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++)
        CU_ASSERT(try_resuming(council_trial(seed, &(struct council){.all_can_be_saved = true}), seed));
}

static struct outcome run_council(uint32_t seed, uint32_t variant, enum errand errand, const char *folder)
{
    struct council council = {.errand = errand};
    struct trial trial = council_trial(seed, &council);
    trial.settings.saves_folder = folder;
    return trial_run(variant ? on_some_ranks(trial, variant) : trial);
}

/* The restored run has other output and another digest, but must end with the same states, and so the same results. */
TEST(a_save_is_restored_in_a_new_run_and_within_one)
{
    scratch_write("output", "", 0);
    struct seeds seeds = suite_seeds(60);
    unsigned restored = 0;
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        suite_set_context("FEDWARP_SEEDS=%u", seed);
        g_autofree char *folder = g_strdup_printf("saves-%u", seed);
        enum errand errand = seed % 2 ? ERRAND_RESTORE : ERRAND_SAVE_AND_RESTORE;
        struct outcome saving = run_council(seed, seed, ERRAND_SAVE, folder);
        struct outcome sequential = run_council(seed, 0, errand, folder),
                       parallel = run_council(seed, seed + 1000, errand, folder);
        const char *difference = outcome_difference(&sequential, &parallel);
        bool was_restored = !isnan(outcome_result(&sequential, "restores"));
        if (was_restored && outcome_result(&sequential, "hashes") != outcome_result(&saving, "hashes"))
            difference = "the restored run has other states";
        if (difference)
            printf("\nFEDWARP_SEEDS=%u: %s", seed, difference);
        CU_ASSERT(!difference && sequential.report->status == FW_COMPLETED);
        restored += was_restored;
        outcome_free(&saving);
        outcome_free(&sequential);
        outcome_free(&parallel);
    }
    CU_ASSERT(seeds.are_chosen || restored > seeds.last / 4);
}
