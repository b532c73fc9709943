#include "tests/support/command.h"
#include "tests/support/suite.h"

TEST(the_demo_runs_unchanged_on_the_real_rpr_fom)
{
    g_autofree char *fom = suite_shared_path("foms/rpr-2.0/merged/RPR_FOM_v2.0_1516-2010.xml");
    if (!fom)
        return;
    static const int counts[] = {2, 3, 7};
    const char *command = "airspace --federates 400 --end 21";
    g_autoptr(ran) sequential = run_fedwarp(0, "%s --fom '%s'", command, fom);
    double rolled_back = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(ran) parallel = run_fedwarp(counts[i], "%s --fom '%s'", command, fom);
        ASSERT_SAME_RUN(parallel, sequential);
        rolled_back += ran_number(parallel, "rolled_back_events");
    }
    CU_ASSERT(rolled_back > 0 && ran_result(sequential, "turns") > 0);
    CU_ASSERT_EQUAL(ran_result(sequential, "turns"), ran_result(sequential, "instructions"));

    /* The handles differ, and so the digest does. */
    g_autoptr(ran) own = run_fedwarp(0, "%s", command);
    ASSERT_TEXT(own->output, sequential->output);
}

TEST(the_demo_runs_on_every_edition)
{
    g_autofree char *folder = suite_shared_path("foms");
    if (!folder)
        return;
    static const struct {
        const char *files;
        int count;
    } foms[] = {
        {"rpr-2.0/merged/*_1.3.fed", 1},       {"rpr-2.0/merged/*_1.3.omt", 1},
        {"rpr-2.0/merged/*_1516-2000.xml", 1}, {"rpr-2.0/merged/*_1516-2010.xml", 1},
        {"rpr-2.0/modules/*.xml", 14},         {"{rpr-2.0,netn-4}/modules/*.xml", 28}, /* NETN 4 is of 2025 */
    };
    const char *command = "airspace --federates 110 --end 21";
    g_autoptr(ran) own = run_fedwarp(0, "%s", command);
    CU_ASSERT(ran_result(own, "turns") > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(foms); i++) {
        g_autoptr(ran) run = run_shell("set -- '%s'/%s && test $# = %d && for file; do foms+=(--fom \"$file\"); done &&"
                                       "$MPIRUN -n 2 \"$FEDWARP\" run %s \"${foms[@]}\" --json record.json",
                                       folder, foms[i].files, foms[i].count, command);
        ASSERT_TEXT(run->status == 0 ? run->output : run->errors, own->output);
        CU_ASSERT_EQUAL(ran_result(run, "sightings"), ran_result(own, "sightings"));
    }
}

TEST(the_example_scenario_gives_rpr_its_dimensions)
{
    g_autofree char *fom = suite_shared_path("foms/rpr-2.0/merged/RPR_FOM_v2.0_1516-2010.xml");
    if (!fom)
        return;
    g_autoptr(ran) own = run_fedwarp(0, "'" FEDWARP_SOURCE "/examples/airspace.yaml' --end 10");
    g_autoptr(ran) real = run_fedwarp(0, "'" FEDWARP_SOURCE "/examples/airspace.yaml' --end 10 --fom '%s'", fom);
    CU_ASSERT(ran_result(own, "sightings") > 0 && ran_result(own, "aircraft_in_range") < 10);
    CU_ASSERT_EQUAL(ran_result(real, "sightings"), ran_result(own, "sightings"));

    /* With one cell each way, everyone is in range. */
    g_autoptr(ran) coarse = run_shell("sed s/65536/1/ '" FEDWARP_SOURCE "/examples/airspace.yaml' >s.yaml &&"
                                      "\"$FEDWARP\" run s.yaml --end 1 --fom '%s' --json record.json",
                                      fom);
    CU_ASSERT_EQUAL(ran_result(coarse, "aircraft_in_range"), 150 + 6 - 1);
}
