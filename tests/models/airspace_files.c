/* The demo with its own FOM, read from files. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define OWN_FOM "'" FEDWARP_SOURCE "/models/airspace/airspace.xml'"

TEST(the_demo_runs_on_its_fom_in_the_edition_of_2025)
{
    g_autoptr(ran) own = run_fedwarp(0, "airspace --end 30");
    g_autoptr(ran) converted = run_shell("\"$FEDWARP\" fom convert " OWN_FOM " --to 2025 -o new.xml &&"
                                         "grep -q IEEE1516-2025 new.xml &&"
                                         "\"$FEDWARP\" run airspace --end 30 --fom new.xml --json record.json");
    ASSERT_TEXT(converted->output, own->output);
    CU_ASSERT(ran_result(converted, "turns") > 0);
}

/* The other ranks start in a folder that has none of the files. */
TEST(one_rank_reads_the_files_for_all)
{
    const char *prepare = "mkdir elsewhere && cp " OWN_FOM " fom.xml && cp fom.xml som.xml &&"
                          "echo '{fom: fom.xml, end: 30, federates: [{plugin: airspace, type: centre},"
                          " {plugin: airspace, type: aircraft, count: 20, som: som.xml}]}' >s.yaml &&"
                          "run=(\"$FEDWARP\" run s.yaml --json record.json)";
    g_autoptr(ran) alone = run_shell("%s && \"${run[@]}\"", prepare);
    g_autoptr(ran) apart =
        run_shell("%s && $MPIRUN -n 1 \"${run[@]}\" : -n 2 -wdir \"$SCRATCH/elsewhere\" \"${run[@]}\"", prepare);
    ASSERT_SAME_RUN(apart, alone);
    CU_ASSERT(ran_number(apart, "ranks") == 3 && ran_result(apart, "reports_received") > 0);
}

TEST(about_ten_aircraft_are_in_range_and_no_centre_is_hot_at_any_size)
{
    for (int federates = 100; federates <= 5000; federates *= 7) {
        g_autoptr(ran) run = run_fedwarp(0, "airspace --federates %d --end %d", federates, federates < 200 ? 400 : 11);
        CU_ASSERT_DOUBLE_EQUAL(ran_result(run, "aircraft_in_range"), 10, 2);
        CU_ASSERT(ran_result(run, "busiest_sector") < 130);
        CU_ASSERT(federates >= 200 || ran_result(run, "aircraft_outside") == 0);
    }
}
