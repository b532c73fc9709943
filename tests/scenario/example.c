/* The network of queues, run as a user runs it. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define EXAMPLE "'" FEDWARP_SOURCE "/examples/queues.yaml'"

__attribute__((constructor)) static void offer_examples(void)
{
    g_setenv("FEDWARP_PATH", SCENARIO_PLUGINS, true);
}

static json_t *field(const ran *run, const char *result, const char *key)
{
    return json_object_get(json_object_get(json_object_get(run->record, "results"), result), key);
}

static void assert_json_starts(const json_t *value, const char *start)
{
    g_autofree char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    ASSERT_TEXT(text && g_str_has_prefix(text, start) ? start : text, start);
}

/* By Jackson's theorem each station is an M/M/1 queue, which holds load / (1 - load) jobs. */
TEST(it_agrees_with_theory)
{
    g_autoptr(ran) run = run_fedwarp(0, EXAMPLE " --end 1e6");
    double jobs = 0.5 / 0.5 + 0.625 / 0.375 + 0.6 / 0.4 + 0.3 / 0.7;
    CU_ASSERT_DOUBLE_EQUAL(ran_result(run, "jobs present") / jobs, 1, 0.02);
    CU_ASSERT_DOUBLE_EQUAL(json_number_value(field(run, "stay", "mean")) / (jobs / 0.75), 1, 0.02);
}

TEST(the_record_and_the_summary_have_every_shape)
{
    g_autoptr(ran) run = run_fedwarp(0, EXAMPLE " --end 4096 --warm-up 2048 --seed 3");
    g_autoptr(ran) parallel = run_fedwarp(2, EXAMPLE " --end 4096 --warm-up 2048 --seed 3");
    ASSERT_SAME_RUN(parallel, run);
    CU_ASSERT(ran_number(run, "warm_up") == 2048 && ran_number(run, "seed") == 3);
    assert_json_starts(field(run, "stay", "shape"), "\"histogram\"");
    assert_json_starts(field(run, "stay", "columns"), "[\"low\",\"high\",\"count\"]");
    assert_json_starts(field(run, "stay over time", "rows"), "[[2048,");
    assert_json_starts(field(run, "stations", "columns"), "[\"lp\",\"jobs\",\"work\"]");
    assert_json_starts(field(run, "stations", "rows"), "[[\"desk[0]\",");

    json_int_t binned = 0;
    const json_t *bins = field(run, "stay", "rows");
    for (size_t i = 0; i < json_array_size(bins); i++)
        binned += json_integer_value(json_array_get(json_array_get(bins, i), 2));
    CU_ASSERT(binned > 1000 && binned == json_integer_value(field(run, "stay", "count")));

    g_autofree char *count = g_strdup_printf("count %lld, mean ", binned);
    ASSERT_CONTAINS(run->errors, count);
    ASSERT_CONTAINS(run->errors, "until time 2048");
    ASSERT_CONTAINS(run->errors, "table of 4 rows");
}

TEST(the_options_come_before_the_scenario)
{
    static const char line[] = "echo '{seed: 7, end: 1, lps: {plugin: queues, type: source}}' >s.yaml && "
                               "\"$FEDWARP\" run s.yaml --json record.json";
    g_autoptr(ran) own = run_shell("%s", line), chosen = run_shell("%s --seed 0", line);
    CU_ASSERT(ran_number(own, "seed") == 7 && ran_number(chosen, "seed") == 0);
    g_autoptr(ran) wrong = run_fedwarp(0, EXAMPLE " --warm-up soon"), late = run_fedwarp(0, EXAMPLE " --end 10");
    ASSERT_REFUSED(wrong, 2, "--warm-up: 'soon' is not a number");
    ASSERT_REFUSED(late, 1, "the warm-up time 1000 is not before the end time 10");
}
