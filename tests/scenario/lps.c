/* Scenarios that lay out a kernel model. */
#include "engine/setup.h"
#include "tests/scenario/support.h"

#define ITEM(type, more) "  - {plugin: probes, type: " type ", " more "}\n"
#define GREETERS "lps:\n" ITEM("greeter", "count: 2")

TEST(sets_get_their_counts_and_parameters)
{
    struct outcome outcome = scenario_run("lps:\n" ITEM("shower", "count: 2, parameters: {size: 7, label: a b}")
                                              ITEM("shower", "name: nobody, count: 0") ITEM("shower", "name: last"));
    ASSERT_TEXT(outcome.output, "0.0 7 0.5 [a b]\n1.1 7 0.5 [a b]\n2.0 1 0.5 [none]\n");
    outcome_free(&outcome);
}

TEST(the_example_runs_alike_on_any_number_of_ranks)
{
    struct trial trial = scenario_trial(FEDWARP_SOURCE "/examples/queues.yaml");
    trial.settings.end = "1500";
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere(trial, 9, &total);
    CU_ASSERT(outcome.report->status == FW_COMPLETED && total.rolled_back_events > 0);
    outcome_free(&outcome);
}

TEST(a_types_files_count_from_the_scenario)
{
    scratch_write("study/times.txt", "1\r\n2.5\r\n\r\n4", -1);
    scratch_write("study/sources.csv", "trace\ntimes.txt\ntimes.txt\n", -1);
    scratch_write("study/s.yaml", "lps: {plugin: queues, type: source, rows: sources.csv}", -1);
    struct outcome outcome = trial_run_everywhere(scenario_trial("study/s.yaml"), 1, NULL);
    CU_ASSERT(outcome.report->total.committed_events == 6 && outcome.report->reached.real == 4);
    outcome_free(&outcome);
    assert_refused("lps:\n- {plugin: queues, type: source, parameters: {trace: times.txt}}",
                   "s.yaml:2: cannot read the input times.txt: No such file");
}

static double draws(const char *text, fw_settings settings)
{
    scratch_write("s.yaml", text, -1);
    struct trial trial = scenario_trial("s.yaml");
    trial.settings = settings;
    struct outcome outcome = trial_run(trial);
    double sum = outcome_result(&outcome, "draws");
    outcome_free(&outcome);
    return sum;
}

TEST(the_users_seed_and_warm_up_come_first)
{
    const fw_settings none = {0}, five = {.seed = 5};
    CU_ASSERT(draws("seed: 5\n" GREETERS, none) == draws(GREETERS, five));
    CU_ASSERT(draws("seed: 5\n" GREETERS, none) != draws(GREETERS, none));
    CU_ASSERT(draws("seed: 6\n" GREETERS, five) == draws(GREETERS, five));
    CU_ASSERT(draws("seed: 6\n" GREETERS, (fw_settings){.insists_on_seed = true}) == draws(GREETERS, none));
    CU_ASSERT(draws("warm-up: 1\n" GREETERS, none) == 0);
    CU_ASSERT(draws("warm-up: 1\n" GREETERS, (fw_settings){.warm_up = "0"}) > 0);
}

static fw_time_type time_type(const char *text)
{
    struct outcome outcome = scenario_run(text);
    fw_time_type type = outcome.report->time_type;
    outcome_free(&outcome);
    return type;
}

TEST(the_types_and_the_scenario_agree_on_a_time_type)
{
    CU_ASSERT(time_type(GREETERS) == FW_FLOAT64);
    CU_ASSERT(time_type("time-type: int64\n" GREETERS) == FW_INT64);
    CU_ASSERT(time_type(GREETERS ITEM("whole", "")) == FW_INT64);
    assert_refused("lps:\n" ITEM("shower", "") ITEM("whole", ""), "s.yaml:3: the type whole needs int64 time");
    assert_refused("time-type: int64\nlps:\n" ITEM("shower", ""), "s.yaml:3: the type shower needs float64 time");
    assert_refused("time-type: int64\nend: 2.5\n" GREETERS, "s.yaml:2: the end time: '2.5' is not a whole number");
}

TEST(pinned_and_lookahead_reach_the_engine)
{
    scratch_write("s.yaml", "lookahead: 1.5\n" GREETERS ITEM("shower", "pinned: yes"), -1);
    struct trial trial = scenario_trial("s.yaml");
    struct transport *transport = transport_solo_new();
    fw_setup setup;
    setup_run(&setup, transport, trial.model, trial.options, &trial.settings);
    REQUIRE(!setup.error && setup.sets.count == 2);
    CU_ASSERT(setup.lookahead.real == 1.5 && !setup.sets.items[0].type.pinned && setup.sets.items[1].type.pinned);
    setup_destroy(&setup);
    transport->destroy(transport);
}

TEST(mistakes_name_their_line)
{
    assert_refused(GREETERS "federates: [{plugin: airspace}]",
                   "s.yaml:3: a scenario with 'lps' cannot have 'federates'");
    assert_refused("federates: {plugin: airspace}\nlookahead: 1", "s.yaml:2: a scenario with 'federates' cannot have");
    assert_refused("lps: []", "s.yaml:1: the scenario lists no 'federates' and no 'lps'");
    assert_refused(GREETERS "lookahead: -1", "s.yaml:3: lookahead: '-1' is too small");
    assert_refused(GREETERS "seed: -1", "s.yaml:3: seed: '-1' is too small");
    assert_refused(GREETERS "warm-up: long", "s.yaml:3: the warm-up time: 'long' is not a number");
    assert_refused(GREETERS "time-type: real", "s.yaml:3: time-type: 'real' is not one of float64|int64");
    assert_refused(GREETERS ITEM("greeter", ""), "s.yaml:3: the name 'greeter' is used for two sets of LPs");
    assert_refused(GREETERS ITEM("whole", "pinned: no"), "s.yaml:3: the type whole must be pinned");
    assert_refused(GREETERS ITEM("shower", "pinned: maybe"), "s.yaml:3: pinned: 'maybe' is not one of on|off");
    assert_refused(GREETERS ITEM("shower", "count: 2, rows: a.csv"), "s.yaml:3: give 'count' or 'rows', not both");
    assert_refused(GREETERS ITEM("shower", "rows: a.csv"), "s.yaml:3: cannot read the rows a.csv: No such file");
    assert_refused(GREETERS ITEM("shower", "parameters: {size: 13}"), "s.yaml:3: 13 is unlucky");
    assert_refused(GREETERS ITEM("sizeless", ""), "s.yaml:3: the option 'size' of sizeless lies beyond");
    assert_refused("lps:\n- plugin: phold",
                   "s.yaml:2: the plug-in " SCENARIO_MODELS "/phold.so does not use FW_LP_TYPES");
}
