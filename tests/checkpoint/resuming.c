/* Saving and resuming through the command. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define ALMANAC TEST_PLUGIN("almanac")

/* Goes on once the process in the background has made a checkpoint. */
#define AWAIT_CHECKPOINT "until [ -e saved/checkpoint ]; do kill -0 $! || exit; sleep 0.01; done; "

TEST(the_sample_of_each_format_resumes)
{
    g_autoptr(ran) unbroken = run_fedwarp(0, ALMANAC);
    g_autoptr(ran) resumed =
        run_shell("cp -r " FEDWARP_SOURCE "/tests/checkpoint/format-1 saved && $FEDWARP run " ALMANAC
                  " --end 20 --quiet | grep -v ends && "
                  "FEDWARP_PATH=$(dirname " ALMANAC ") $FEDWARP resume saved --rebuilt --json record.json");
    ASSERT_SAME_RUN(resumed, unbroken);
    CU_ASSERT(ran_number(resumed, "resumed_events") > 0);
}

TEST(a_finished_run_goes_on_to_a_later_end_from_another_directory)
{
    g_autoptr(ran) unbroken = run_shell("$FEDWARP run " ALMANAC " --trace trace --json record.json && cat trace");
    g_autoptr(ran) resumed = run_shell(
        "$FEDWARP run " ALMANAC " --end 9 --checkpoint saved --output out --trace trace && mkdir other && cd other && "
        "$FEDWARP resume ../saved --end 25 && $FEDWARP resume --end=40 ../saved --json ../record.json && cat ../out "
        "../trace");
    ASSERT_SAME_RUN(resumed, unbroken);
    CU_ASSERT_EQUAL(ran_number(resumed, "committed_events"), ran_number(unbroken, "committed_events"));
}

TEST(a_signal_saves_and_stops_with_nothing_printed_twice)
{
    g_autoptr(ran) unbroken = run_fedwarp(0, ALMANAC);
    g_autoptr(ran) resumed = run_shell(
        "$FEDWARP run " ALMANAC " --real-time 2 --checkpoint saved --output /dev/stdout --trace trace & "
        "until [ $(cat trace | wc -l) -gt 2 ]; do kill -0 $! || exit; sleep 0.01; done; kill -USR1 "
        "$!; " AWAIT_CHECKPOINT
        "kill -TERM $!; wait $!; [ $? = 1 ] && $FEDWARP resume saved --real-time 0 --output - --json record.json");
    ASSERT_SAME_RUN(resumed, unbroken);
    ASSERT_CONTAINS(resumed->errors, "the run was interrupted, and can be resumed from saved");
}

TEST(branches_share_the_start_and_leave_the_checkpoint_alone)
{
    g_autoptr(ran) run =
        run_shell("set -e; $FEDWARP run " ALMANAC
                  " --end 20 --checkpoint saved --output first; cat first saved/checkpoint > before; "
                  "for seed in 0 1 2; do $FEDWARP resume saved --end 40 --seed $seed --output branch$seed; done; "
                  "$MPIRUN -n 2 $FEDWARP resume saved --end 40 --seed 1 --output again --json record.json; cat first "
                  "saved/checkpoint | cmp - before; "
                  "$FEDWARP run " ALMANAC " | cmp - branch0; cmp branch1 again; cmp -s branch1 branch2 && exit 1; "
                  "grep -v ends first > start; cmp -n $(wc -c < start) start branch2");
    CU_ASSERT_EQUAL(run->status, 0);
    CU_ASSERT_EQUAL(ran_number(run, "seed"), 1);
}

TEST(pointers_hold_in_other_processes)
{
    static const char *const models[] = {TEST_PLUGIN("hoarder") " --heap-bytes 1M",
                                         TEST_PLUGIN("containers") " --end 20"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) unbroken = run_shell("echo text > hoard.txt; $FEDWARP run %s --json record.json", models[i]);
        g_autoptr(ran) resumed =
            run_shell("echo text > hoard.txt; $FEDWARP run %s --checkpoint saved --checkpoint-at 5 --output out && "
                      "$MPIRUN -n 2 $FEDWARP resume saved --json record.json && cat out",
                      models[i]);
        ASSERT_SAME_RUN(resumed, unbroken);
        CU_ASSERT(ran_number(resumed, "resumed_events") > 0);
    }
}

TEST(a_full_disk_fails_the_checkpoint_and_keeps_the_last)
{
#define HOARDER "echo text > hoard.txt; $FEDWARP run " TEST_PLUGIN("hoarder") " --heap-bytes 100K"
    g_autoptr(ran) unbroken = run_shell(HOARDER " --json record.json");
    g_autoptr(ran) resumed = run_shell(
        HOARDER " --end 3 --checkpoint saved --output out && (ulimit -f 200; $FEDWARP resume saved --end 6) && "
                "[ $(ls saved | wc -l) = 2 ] && $FEDWARP resume saved --end 10 --json record.json && cat out");
    ASSERT_SAME_RUN(resumed, unbroken);
    ASSERT_CONTAINS(resumed->errors, "the checkpoint at time 6 has failed, and any earlier one stays: cannot write");
    CU_ASSERT_EQUAL(ran_number(resumed, "resumed_events"), 10);
}

TEST(saving_and_loading_take_little_memory)
{
    g_autoptr(ran) plain = run_fedwarp(0, "phold --lps 1000 --state-bytes 64K --end 2");
    g_autoptr(ran) saved = run_fedwarp(0, "phold --lps 1000 --state-bytes 64K --end 2 --checkpoint saved");
    g_autoptr(ran) resumed = run_shell("$FEDWARP run phold --lps 1000 --state-bytes 64K --end 1 --checkpoint saved && "
                                       "$FEDWARP resume saved --end 2 --json record.json");
    ASSERT_NO_GROWTH(saved, plain);
    ASSERT_NO_GROWTH(resumed, plain);
}
