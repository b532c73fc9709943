#include "tests/scenario/support.h"

struct trial scenario_trial(const char *path)
{
    static fw_scenario_options options;
    options.file = path;
    g_setenv("FEDWARP_PATH", SCENARIO_PLUGINS, true);
    return (struct trial){.model = fw_scenario_model(), .options = &options};
}

struct outcome scenario_run(const char *text)
{
    scratch_write("s.yaml", text, -1);
    struct outcome outcome = trial_run(scenario_trial("s.yaml"));
    ASSERT_TEXT(outcome.report->reason ? outcome.report->reason : "", "");
    REQUIRE(outcome.report->status == FW_COMPLETED);
    return outcome;
}

uint64_t scenario_digest(const char *text)
{
    struct outcome outcome = scenario_run(text);
    uint64_t digest = outcome.report->digest;
    outcome_free(&outcome);
    return digest;
}

void assert_file_refused(const char *message)
{
    struct trial trial = scenario_trial("s.yaml");
    for (trial.ranks = 1; trial.ranks <= 3; trial.ranks += 2) {
        struct outcome outcome = trial_run(trial);
        const char *reason = outcome.report->reason ? outcome.report->reason : "(not refused)";
        ASSERT_TEXT(g_str_has_prefix(reason, message) ? message : reason, message);
        CU_ASSERT(outcome.report->status == FW_FAILED && !strchr(reason, '\n'));
        outcome_free(&outcome);
    }
}

void assert_refused(const char *text, const char *message)
{
    scratch_write("s.yaml", text, -1);
    assert_file_refused(message);
}
