/* Saves of a busy federation, restored within the run and in new ones, against the run that was never broken. */
#include "tests/scenario/support.h"
#include "tests/support/command.h"

#define ITEM(type, more) "- {plugin: traders, type: " #type more "}\n"
#define BYSTANDERS ITEM(laggard, "") ITEM(gossip, "") ITEM(latecomer, "")
#define FEDERATES(first)                                                                     \
    "federates:\n" ITEM(loop, ", count: 2" first) ITEM(plain, ", count: 2") ITEM(pinned, "") \
        ITEM(loop, ", name: pinned-loop, pinned: yes") BYSTANDERS
#define PLAIN_FEDERATES "federates:\n" ITEM(plain, ", count: 6") BYSTANDERS
#define HEAD "fom: '" FEDWARP_SOURCE "/tests/hla/lifecycle/traders.xml'\nend: 32\n"

static struct trial market(const char *federates, const char *keys)
{
    g_autofree char *text = g_strconcat(HEAD, federates, keys, NULL);
    scratch_write("s.yaml", text, -1);
    return scenario_trial("s.yaml");
}

/* The lines of the times after `time`. */
static const char *after(const char *output, int time)
{
    while (*output && g_ascii_strtoll(output, NULL, 10) <= time)
        output = strchr(output, '\n') + 1;
    return output;
}

static const char *after_restoring(const char *output)
{
    const char *mark = g_strrstr(output, "restored\n");
    return mark ? mark + strlen("restored\n") : "it was not restored";
}

static void assert_goes_on(const struct outcome *restored, const char *rest, const struct outcome *unbroken, int time)
{
    ASSERT_TEXT(restored->report->reason ? restored->report->reason : "", "");
    CU_ASSERT(strcmp(rest, after(unbroken->output, time)) == 0);
    CU_ASSERT(outcome_result(restored, "steps") == outcome_result(unbroken, "steps"));
}

TEST(the_market_is_as_busy_as_the_other_tests_need)
{
    struct outcome unbroken = trial_run(market(FEDERATES(""), ""));
    static const char *const lines[] = {"\n11 0 wanted", "\n14 0 acquired", "\n18 0 synchronized noon without 3",
                                        "\n18 6 offer", "\n13 7 retracted"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        CU_ASSERT_PTR_NOT_NULL(strstr(unbroken.output, lines[i]));
    CU_ASSERT(strstr(unbroken.output, " of 9 for 16") && !strstr(unbroken.output, "\n15 6 offer"));
    CU_ASSERT(outcome_result(&unbroken, "steps") == 6 * 32);
    outcome_free(&unbroken);
}

TEST(a_new_run_on_other_ranks_goes_on_from_any_save)
{
    static const int ranks[] = {1, 4, 3, 2, 7};
    struct outcome unbroken = trial_run(market(FEDERATES(""), ""));
    for (int time = 11; time <= 19; time++) {
        suite_set_context("with the save at %d\n", time);
        g_autofree char *keys = g_strdup_printf("saves: {label: mark, at: %d}", time);
        struct outcome saving = trial_run(trial_vary(market(FEDERATES(""), keys), ranks[time % 5], (uint32_t)time));
        CU_ASSERT(strcmp(saving.output, unbroken.output) == 0);
        struct trial again = market(FEDERATES(""), "restore: mark");
        struct outcome restored = trial_run(trial_vary(again, ranks[(time + 1) % 5], (uint32_t)time));
        assert_goes_on(&restored, after_restoring(restored.output), &unbroken, time);
        outcome_free(&saving);
        outcome_free(&restored);
    }
    outcome_free(&unbroken);
}

TEST(a_run_goes_back_to_its_own_save)
{
    struct outcome unbroken = trial_run(market(FEDERATES(""), ""));
    struct outcome restored =
        trial_run_everywhere(market(FEDERATES(", parameters: {regret: 23}"), "saves: {label: mark, at: 12}"), 3, NULL);
    assert_goes_on(&restored, after_restoring(restored.output), &unbroken, 12);
    CU_ASSERT(strstr(restored.output, "\n23 0 ") < after_restoring(restored.output));
    outcome_free(&restored);
    outcome_free(&unbroken);
}

TEST(event_driven_federates_need_no_code_and_the_last_of_repeated_saves_counts)
{
    struct outcome unbroken = trial_run(market(PLAIN_FEDERATES, ""));
    struct trial saving = market(PLAIN_FEDERATES, "saves: [{label: a/b, at: 3, every: 6}, {label: other, every: 5}]");
    saving.settings.end = "21";
    struct outcome saved = trial_run_everywhere(saving, 1, NULL);
    struct outcome restored = trial_run_everywhere(market(PLAIN_FEDERATES, "restore: {label: a/b}"), 3, NULL);
    assert_goes_on(&restored, after(restored.output, 0), &unbroken, 15);
    outcome_free(&restored);
    restored = trial_run(market(PLAIN_FEDERATES, "restore: {label: other, at: 2}\nsaves: {label: other, every: 5}"));
    assert_goes_on(&restored, after(restored.output, 2), &unbroken, 20);
    outcome_free(&restored);
    outcome_free(&saved);
    outcome_free(&unbroken);
}

TEST(a_mistaken_schedule_is_refused)
{
    assert_refused(HEAD "saves: {at: 3}\n" PLAIN_FEDERATES, "s.yaml:3: a save needs a 'label', and an 'at' or an");
    assert_refused(HEAD "saves: {label: a}\n" PLAIN_FEDERATES, "s.yaml:3: a save needs a 'label', and an 'at' or an");
    assert_refused(HEAD "saves: {label: a, every: 0}\n" PLAIN_FEDERATES, "s.yaml:3: 'every' must be above 0");
    assert_refused(HEAD "saves: {label: a, at: soon}\n" PLAIN_FEDERATES, "s.yaml:3: ");
    assert_refused(HEAD "restore: {at: 1}\n" PLAIN_FEDERATES, "s.yaml:3: 'restore' needs a 'label'");
    assert_refused(HEAD "restore: none\n" PLAIN_FEDERATES,
                   "federate plain[0] (LP 0) at time 0: cannot restore the federation from 'none': ");
    assert_refused(HEAD "saves: {label: a, at: 1}\nfederates:\n" ITEM(plain, ", pinned: yes"),
                   "s.yaml:5: 'plain' cannot be saved or restored: a federate that is pinned or has a main loop");
}

/* The checkpoint comes after a join with a module, and between two saves. */
TEST(an_engine_checkpoint_keeps_the_modules_and_the_schedule)
{
    market(PLAIN_FEDERATES, "saves: {label: mark, every: 10}");
    g_autofree char *here = g_get_current_dir();
    g_autoptr(ran) unbroken = run_fedwarp(0, "%s/s.yaml --saves %s/a --check", here, here);
    g_autoptr(ran) first = run_fedwarp(0, "%s/s.yaml --saves %s/b --end 15 --checkpoint %s/c", here, here, here);
    g_autoptr(ran) resumed = run_shell("$FEDWARP resume %s/c --end 32 --json $SCRATCH/record.json", here);
    CU_ASSERT(first->status == 0 && strcmp(resumed->output, after(unbroken->output, 14)) == 0);
    ASSERT_TEXT(ran_text(resumed, "digest"), ran_text(unbroken, "digest"));
}

TEST(processes_of_their_own_restore_what_others_saved)
{
    market(FEDERATES(""), "saves: {label: mark, at: 13}");
    g_autofree char *here = g_get_current_dir();
    g_autoptr(ran) saving = run_fedwarp(2, "%s/s.yaml --saves %s/kept", here, here);
    g_autoptr(ran) refused = run_fedwarp(0, "%s/s.yaml --checkpoint %s/engine", here, here);
    ASSERT_REFUSED(refused, 1, "HLA");
    g_autoptr(ran) unwritten = run_fedwarp(0, "%s/s.yaml --saves %s/s.yaml/kept", here, here);
    CU_ASSERT(unwritten->status == 0 && strcmp(unwritten->output, saving->output) == 0);
    ASSERT_CONTAINS(unwritten->errors, "the federation was not saved as 'mark' at time 13: ");

    g_autoptr(ran) short_run = run_fedwarp(0, "%s/s.yaml --saves %s/kept --end 13", here, here);
    ASSERT_CONTAINS(short_run->errors,
                    "the run ended before the save 'mark', which was scheduled for the end of time 13");

    market(FEDERATES(""), "restore: mark");
    g_autoptr(ran) restored = run_fedwarp(3, "%s/s.yaml --saves %s/kept", here, here);
    CU_ASSERT(restored->status == 0 && strcmp(after_restoring(restored->output), after(saving->output, 13)) == 0);
    CU_ASSERT(ran_result(restored, "steps") == ran_result(saving, "steps"));
}
