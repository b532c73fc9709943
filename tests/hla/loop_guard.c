/* Main loops of a plug-in that go wrong, in scenarios on the test network. */
#include "tests/scenario/support.h"

#include <glib.h>

/* The sinner comes first, so that it is on another rank than the teller. */
static struct trial trial_of(const char *sinner, const char *teller)
{
    scratch_write("words.xml",
                  "<objectModel><interactions><interactionClass><name>HLAinteractionRoot</name><interactionClass>"
                  "<name>Word</name><order>TimeStamp</order></interactionClass></interactionClass></interactions>"
                  "</objectModel>",
                  -1);
    g_autofree char *text = g_strdup_printf("fom: words.xml\nend: 9\nfederates:\n"
                                            "  - {plugin: loop-flaws, type: sinner, %s}\n"
                                            "  - {plugin: loop-flaws, type: teller, %s}\n",
                                            sinner, teller);
    scratch_write("s.yaml", text, -1);
    return scenario_trial("s.yaml");
}

#define SIN(name) "parameters: {sin: " name "}"
#define SILENT "parameters: {silent-from: 3}"
#define OVERFLOW "overflowed its stack of 262144 bytes; give it a larger stack size"

static const char *const sins[][2] = {
    {SIN("crash"), "crashed with a segmentation fault on a null pointer"},
    {SIN("fail"), "heard nothing"},
    {SIN("recurse"), OVERFLOW},
    {SIN("big-array"), OVERFLOW},
    {SIN("slightly-big-array"), OVERFLOW},
    {SIN("write-global"), "wrote to the global 'global' of loop-flaws.so"},
    {SIN("recurse") ", stack-size: 32K", "overflowed its stack of 32768 bytes"},
};

static void assert_ends(struct trial trial, unsigned parallel_runs, const char *cause)
{
    struct outcome outcome = trial_run_everywhere(trial, parallel_runs, NULL);
    g_autofree char *expected = g_strconcat("federate sinner[0] (LP 0) at time 3: ", cause, NULL);
    ASSERT_CONTAINS(outcome.report->reason ?: "completed", cause ? expected : "completed");
    outcome_free(&outcome);
}

TEST(a_sin_that_commits_ends_the_run_with_its_cause)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sins); i++)
        assert_ends(trial_of(sins[i][0], SILENT), 3, sins[i][1]);
}

TEST(a_sin_that_is_rolled_back_does_no_harm)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sins); i++) {
        fw_figures total = {0};
        struct outcome outcome = trial_run_everywhere(trial_of(sins[i][0], "pinned: yes"), 4, &total);
        CU_ASSERT(outcome.report->status == FW_COMPLETED && total.rolled_back_events > 0);
        outcome_free(&outcome);
    }
}

TEST(an_endless_loop_is_abandoned_and_fails_only_if_it_is_real)
{
    struct trial trial = trial_of(SIN("spin"), "pinned: yes");
    trial.ranks = 2;
    struct outcome outcome = trial_run(trial);
    CU_ASSERT(outcome.report->status == FW_COMPLETED && outcome.report->total.abandoned_events > 0);
    outcome_free(&outcome);

    trial = trial_of(SIN("spin"), SILENT);
    trial.settings.event_timeout = 0.1;
    assert_ends(trial, 0, "the callback does not return");
}

TEST(the_stack_size_can_be_set)
{
    assert_ends(trial_of(SIN("big-array") ", stack-size: 4M", SILENT), 1, NULL);
    trial_of("stack-size: 1K", "");
    assert_file_refused("s.yaml:4: the stack size of 'sinner' is 1024 bytes, and must be from 32768 to");
}

TEST(the_check_finds_an_uninitialised_variable)
{
    struct trial trial = trial_of(SIN("uninitialised"), SILENT);
    trial.settings.check = true;
    assert_ends(trial, 0, "the event had another outcome when it was run again");
}

TEST(a_pinned_loop_may_use_files_and_globals)
{
    assert_ends(trial_of("pinned: yes, parameters: {sin: write-global, diary: diary.txt}", SILENT), 3, NULL);
    g_autofree char *diary = NULL;
    REQUIRE(g_file_get_contents("diary.txt", &diary, NULL, NULL));
    ASSERT_TEXT(diary, "1 2 2 2 2 ");
}
