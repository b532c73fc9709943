/* The recorder in scenarios of the bundled models, under mpirun. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

/* The output is the model's own, a line with the recording's checksum, and what `query` prints of the recording. */
static ran *record(int ranks, const char *scenario, const char *query)
{
    return run_shell(
        "mkdir study && cat >study/s.yaml <<'END' &&\n%s  - {plugin: recorder, parameters: {file: r.jsonl}}\n"
        "END\n$MPIRUN -n %d \"$FEDWARP\" run study/s.yaml --json record.json &&"
        "cksum <study/r.jsonl && (%s) <study/r.jsonl",
        scenario, ranks, query);
}

static void assert_recorded(const char *scenario, const char *query, const char *result)
{
    g_autoptr(ran) plain =
        run_shell("cat >s.yaml <<'END'\n%sEND\n\"$FEDWARP\" run s.yaml --json record.json", scenario);
    g_autoptr(ran) alone = record(1, scenario, query), parallel = record(3, scenario, query);
    ASSERT_SAME_RUN(parallel, alone);
    CU_ASSERT(g_str_has_prefix(alone->output, plain->output));
    CU_ASSERT(json_equal(json_object_get(alone->record, "results"), json_object_get(plain->record, "results")));
    g_autofree char *count = g_strdup_printf("\n%.0f\n", ran_result(plain, result));
    CU_ASSERT(ran_result(plain, result) > 0 && g_str_has_suffix(alone->output, count));
}

TEST(airspace_is_recorded_by_the_real_rpr_fom)
{
    g_autofree char *fom = suite_shared_path("foms/rpr-2.0/merged/RPR_FOM_v2.0_1516-2010.xml");
    if (!fom)
        return;
    g_autofree char *scenario = g_strdup_printf("fom: '%s'\nend: 25\nfederates:\n"
                                                "  - {plugin: airspace, type: centre}\n"
                                                "  - {plugin: airspace, type: aircraft, count: 200}\n",
                                                fom);
    assert_recorded(scenario, "grep -c '\"Spatial\":{\"DeadReckoningAlgorithm\":\"DRM_FPW\",.*\"X\":[0-9]'",
                    "reports_received");
}

TEST(logistics_is_recorded_in_integer_time)
{
    assert_recorded("fom: " FEDWARP_SOURCE "/tests/hla/management/logistics.xml\nend: 200\nfederates:\n"
                    "  - {plugin: logistics, count: 8}\n",
                    "grep -c '\"values\":{\"Arrival\":[0-7]}'", "trips");
}

static ran *record_management(const char *mim)
{
    return run_shell("cat >s.yaml <<'END' && \"$FEDWARP\" run s.yaml\n"
                     "fom: [" FEDWARP_SOURCE "/tests/hla/management/logistics.xml, %s]\nend: 110\nfederates:\n"
                     "  - {plugin: logistics, count: 8}\n"
                     "  - {plugin: recorder, parameters: {classes: HLAmanager}}\nEND",
                     mim);
}

TEST(the_real_mims_work_as_the_predefined_one_does)
{
    static const char *const mims[] = {"foms/ieee-2010/HLAstandardMIM.xml", "foms/ieee-2025/HLAstandardMIM-2025.xml"};
    g_autoptr(ran) predefined = record_management("");
    ASSERT_CONTAINS(predefined->output, "\"values\":{\"HLAtimeRegulating\":true}");
    for (size_t i = 0; i < G_N_ELEMENTS(mims); i++) {
        g_autofree char *mim = suite_shared_path(mims[i]);
        g_autoptr(ran) real = mim ? record_management(mim) : NULL;
        if (real)
            ASSERT_TEXT(real->status ? real->errors : real->output, predefined->output);
    }
}

TEST(the_recorder_says_how_it_is_used)
{
    g_autoptr(ran) run = run_fedwarp(0, "recorder");
    ASSERT_REFUSED(run, 1, "add {plugin: recorder} to the federates of a scenario");
}

TEST(a_branch_records_in_a_file_of_its_own)
{
    g_autoptr(ran) run = run_shell(
        "cat >s.yaml <<'END'\nfom: " FEDWARP_SOURCE "/tests/hla/management/logistics.xml\nend: 200\nfederates:\n"
        "  - {plugin: logistics, count: 8}\n  - {plugin: recorder, parameters: {file: r.jsonl}}\nEND\n"
        "set -e; $FEDWARP run s.yaml --checkpoint saved --checkpoint-at 100; cp r.jsonl whole; "
        "$FEDWARP resume saved --seed 7; cmp r.jsonl whole; cmp -s r.jsonl.seed7 whole && exit 1; "
        "head -n 20 whole >start; head -n 20 r.jsonl.seed7 | cmp - start; $FEDWARP resume saved; cmp r.jsonl whole");
    CU_ASSERT_EQUAL(run->status, 0);
}
