/* Random federations, which use every group of services, go on from a save as they did without a break. */
#include "tests/hla/improviser.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define MARK "mark\n"

enum { SEEDS = 30 };

static int save_time; /* negative for a restore */

static void mark(fw_lp *lp)
{
    fw_print(lp, MARK);
}

static void schedule(hla_federation *federation, void *parameters)
{
    const struct company *company = parameters;
    if (save_time < 0)
        hla_schedule_federation_restore(federation, "random", fw_integer(0));
    else
        hla_schedule_federation_save(federation, "random",
                                     company->time_type == FW_INT64 ? fw_integer(save_time) : fw_real(save_time),
                                     fw_integer(0));
}

static void adapt(hla_federate_type *type)
{
    type->prepare = schedule;
    type->federation_saved = type->federation_restored = mark;
}

static const char *after_marks(const char *output)
{
    const char *last = g_strrstr(output, MARK);
    return last ? last + strlen(MARK) : NULL;
}

/* Returns false if the run ended before the save, or nobody was joined then. */
static bool compare(uint32_t seed)
{
    struct company company;
    struct trial trial = improvised_trial(seed, &company);
    struct outcome unbroken = trial_run(trial);
    company.adapt = adapt;
    save_time = 1 + (int)(seed % 7);
    struct outcome saved = trial_run(trial_vary(trial, 1 + (int)(seed % 3), seed));
    g_autoptr(GString) unmarked = g_string_new(saved.output);
    bool was_saved = g_string_replace(unmarked, MARK, "", 0);
    ASSERT_TEXT(unmarked->str, unbroken.output);
    if (was_saved) {
        save_time = -1;
        struct outcome restored = trial_run(trial_vary(trial, 1 + (int)((seed + 1) % 5), seed));
        ASSERT_TEXT(restored.report->reason ?: "", unbroken.report->reason ?: "");
        ASSERT_TEXT(after_marks(restored.output) ?: "it was not restored", after_marks(saved.output));
        outcome_free(&restored);
    }
    outcome_free(&saved);
    outcome_free(&unbroken);
    return was_saved;
}

TEST(a_save_changes_nothing_and_a_restore_loses_nothing)
{
    scratch_write("scratch", "", 0);
    unsigned saves = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        suite_set_context("with seed %u\n", seed);
        saves += compare(seed);
    }
    CU_ASSERT(saves > SEEDS / 2);
}
