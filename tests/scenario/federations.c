/* Scenarios of federates, and the reading of YAML that all scenarios share. */
#include "tests/scenario/support.h"

#include <unistd.h>

#define FOM "fom: '" FEDWARP_SOURCE "/models/airspace/airspace.xml'\n"
#define HEAD FOM "end: 5\nfederates:\n"
#define AIRCRAFT "  - plugin: airspace\n    type: aircraft\n"
#define CENTRE "  - {plugin: airspace, type: centre}\n"
#define SMALL HEAD AIRCRAFT "    count: 3\n    parameters: {speed: 100, report-interval: 0.5}\n" CENTRE

TEST(the_example_runs_alike_on_any_number_of_ranks)
{
    struct trial trial = scenario_trial(FEDWARP_SOURCE "/examples/airspace.yaml");
    trial.settings.end = "21";
    struct outcome outcome = trial_run_everywhere(trial, 2, NULL);
    CU_ASSERT(outcome.report->status == FW_COMPLETED);
    CU_ASSERT(outcome.report->total.lps == 2 + 150 + 6);
    CU_ASSERT(outcome.report->reached.real == 21);
    CU_ASSERT(outcome.report->result_count > 0);
    outcome_free(&outcome);
}

TEST(parameters_reach_the_federates)
{
    CU_ASSERT(scenario_digest(HEAD AIRCRAFT) == scenario_digest(HEAD AIRCRAFT "    parameters: {speed: 230}\n"));
    CU_ASSERT(scenario_digest(HEAD AIRCRAFT) != scenario_digest(HEAD AIRCRAFT "    parameters: {speed: 231}\n"));
}

TEST(paths_count_from_the_scenario)
{
    g_autofree char *module = NULL;
    REQUIRE(g_file_get_contents(FEDWARP_SOURCE "/models/airspace/airspace.xml", &module, NULL, NULL));
    scratch_write("my study/foms/a.xml", module, -1);
    scratch_write("my study/s.yaml", "fom: foms/a.xml\nend: 5\nfederates: {plugin: own.so, type: aircraft}", -1);
    REQUIRE(symlink(SCENARIO_MODELS "/airspace.so", "my study/own.so") == 0);
    struct outcome outcome = trial_run(scenario_trial("my study/s.yaml"));
    CU_ASSERT(outcome.report->digest == scenario_digest(HEAD AIRCRAFT));
    outcome_free(&outcome);
}

TEST(other_spellings_mean_the_same)
{
    static const char *const texts[] = {
        "\xEF\xBB\xBF" SMALL,
        FOM "END: 5\nFederates:\n  - {Plugin: ' airspace', TYPE: 'aircraft ', ' count ': 3,\n"
            "     Parameters: {Speed: 100, Report Interval: 0.5}}\n" CENTRE,
        "---\n# caf\xC3\xA9\n\n" SMALL "...\n",
        HEAD AIRCRAFT "    count: '3'\n    parameters:\n      report_interval: .5\n      speed: 1e2\n" CENTRE,
        HEAD AIRCRAFT "    count: 3\n    parameters: {<<: {speed: 7, report-interval: 0.5}, speed: 100}\n" CENTRE,
        HEAD AIRCRAFT
        "    count: 3\n    parameters: {<<: [{speed: 100}, {speed: 7, report-interval: 0.5}]}\n    name:\n" CENTRE,
        HEAD "  - {plugin: &p airspace, type: aircraft, count: 3, parameters: {speed: 100, report-interval: 0.5}}\n"
             "  - {plugin: *p, type: centre}",
    };
    uint64_t expected = scenario_digest(SMALL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        CU_ASSERT(scenario_digest(texts[i]) == expected);
}

TEST(files_saved_on_windows_mean_the_same)
{
    uint64_t expected = scenario_digest(SMALL);
    g_autoptr(GString) text = g_string_new("\xEF\xBB\xBF" SMALL);
    g_string_replace(text, "\n", "\r\n", 0);
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize size;
        g_autofree char *bytes = g_convert(text->str, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        scratch_write("s.yaml", bytes, (gssize)size);
        struct outcome outcome = trial_run(scenario_trial("s.yaml"));
        CU_ASSERT(outcome.report->digest == expected);
        outcome_free(&outcome);
    }
}

TEST(bad_yaml_names_its_line)
{
    assert_refused(HEAD "\t- plugin: airspace\n", "s.yaml:4: YAML does not allow a tab here");
    assert_refused(HEAD "  - {plugin: airspace\n", "s.yaml:5: not valid YAML");
    assert_refused(HEAD "  - *nothing\n", "s.yaml:4: not valid YAML: found undefined alias");
    assert_refused(HEAD "# caf\xE9\n" AIRCRAFT, "s.yaml:4: invalid trailing UTF-8 octet; save the scenario as UTF-8");
    assert_refused(HEAD AIRCRAFT "---\nend: 3\n", "s.yaml:7: a second YAML document");
    assert_refused("end:\u00A05\n" FOM,
                   "s.yaml:2: not valid YAML: the colon in line 1 is followed by a no-break space");
    assert_refused("just words\n", "s.yaml:1: the scenario must be a mapping");
    assert_refused(HEAD "  - &a {<<: *a}\n", "s.yaml:4: an item of 'federates' merges more than 32 mappings");
    assert_refused(HEAD "  - &a {<<: [*a, *a, *a]}\n", "s.yaml:4: an item of 'federates' merges more than 32");
    assert_refused(HEAD AIRCRAFT "    count: \"1\\0 0\"\n", "s.yaml:6: count holds a zero byte");
}

TEST(bad_keys_and_values_name_their_line)
{
    assert_refused("", "s.yaml:1: the scenario lists no 'federates'");
    assert_refused(FOM "edn: 5\n", "s.yaml:2: 'edn' is unknown in the scenario; did you mean 'end'?");
    assert_refused(HEAD AIRCRAFT "end: 6\n", "s.yaml:6: 'end' is given twice in the scenario");
    assert_refused(FOM "end: soon\nfederates:\n" AIRCRAFT, "s.yaml:2: the end time: 'soon' is not a number");
    assert_refused(FOM "end: [1, 2]\nfederates:\n" AIRCRAFT, "s.yaml:2: end must be a single value, not a list");
    assert_refused(HEAD "  - airspace\n", "s.yaml:4: an item of 'federates' must be a mapping");
    assert_refused(HEAD AIRCRAFT "  -\n", "s.yaml:6: this item needs a 'plugin'");
    assert_refused(HEAD AIRCRAFT "    count: -1\n", "s.yaml:6: count: '-1' is too small");
    assert_refused(HEAD AIRCRAFT "    count: 1.5\n", "s.yaml:6: count: '1.5' is not a whole number");
    assert_refused(HEAD AIRCRAFT "    count: 1e12\n", "s.yaml:6: count: '1e12' is too large");
    assert_refused(HEAD AIRCRAFT "    parameters:\n      sped: 1\n",
                   "s.yaml:7: 'sped' is unknown in the parameters of aircraft; did you mean 'speed'?");
    assert_refused(HEAD AIRCRAFT "    parameters:\n      speed: 1,5\n", "s.yaml:7: speed: '1,5' is not a number");
    assert_refused(HEAD AIRCRAFT AIRCRAFT, "s.yaml:6: the federate name 'aircraft' is used twice");
}

TEST(what_is_missing_is_named)
{
    assert_refused(HEAD "  - plugin: nothing\n", "s.yaml:4: there is no plug-in named 'nothing'");
    assert_refused(HEAD "  - plugin: s.yaml.so\n", "s.yaml:4: cannot load the plug-in ./s.yaml.so");
    assert_refused(HEAD "  - plugin: phold\n", "s.yaml:4: the plug-in " SCENARIO_MODELS "/phold.so does not use HLA_");
    assert_refused(HEAD "  - plugin: airspace\n", "s.yaml:4: this item needs a 'type'; the plug-in airspace has: air");
    assert_refused(HEAD "  - plugin: airspace\n    type: ship\n", "s.yaml:5: the plug-in airspace has no type 'ship'");
    assert_refused("end: 1\nfom: no.xml\nfederates:\n" AIRCRAFT,
                   "s.yaml:2: cannot read the FOM module no.xml: No such");
    assert_refused("end: 1\nfederates:\n" AIRCRAFT, "s.yaml:1: the scenario names no 'fom'");
    scratch_write("bad.xml", "<objectModel>\n<objects>\n</objectModel>\n", -1);
    assert_refused("fom: bad.xml\nfederates:\n" AIRCRAFT, "bad.xml:3:");
    REQUIRE(unlink("s.yaml") == 0);
    assert_file_refused("cannot read the scenario s.yaml: No such file");
}

TEST(the_users_modules_stand_in_for_the_scenarios)
{
    scratch_write("s.yaml", "end: 5\nfederates:\n" AIRCRAFT, -1);
    struct trial trial = scenario_trial("s.yaml");
    trial.settings.fom_files = (const char *const[]){FEDWARP_SOURCE "/models/airspace/airspace.xml", NULL};
    struct outcome outcome = trial_run(trial);
    CU_ASSERT(outcome.report->digest == scenario_digest(HEAD AIRCRAFT));
    outcome_free(&outcome);
}

TEST(limits_are_kept)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    assert_refused(deep, "s.yaml:1: this is nested more than 32 deep");
    g_autofree char *large = g_strnfill((16 << 20) + 1, '\n');
    assert_refused(large, "the scenario s.yaml is larger than the limit of 16 MiB");

    g_autoptr(GString) anchors = g_string_new(NULL), sets = g_string_new(FOM "end: 0\nfederates:\n");
    for (int i = 0; i < 2000; i++) {
        g_string_append_printf(anchors, "- &a%d 1\n", i);
        g_string_append_printf(sets, "- {name: a%d, plugin: airspace, type: aircraft}\n", i);
    }
    assert_refused(anchors->str, "s.yaml:1001: a scenario may have at most 1000 anchors");
    struct outcome outcome = scenario_run(sets->str);
    CU_ASSERT(outcome.report->total.lps == 2000);
    outcome_free(&outcome);
}

TEST(pinned_federates_commit_the_same_and_are_never_rolled_back)
{
    scratch_write("s.yaml",
                  HEAD AIRCRAFT "    count: 9\n    pinned: yes\n  - {plugin: airspace, type: centre, pinned: yes}", -1);
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere(scenario_trial("s.yaml"), 3, &total);
    CU_ASSERT(total.rolled_back_events == 0);
    CU_ASSERT(outcome.report->digest == scenario_digest(HEAD AIRCRAFT "    count: 9\n" CENTRE));
    outcome_free(&outcome);
}
