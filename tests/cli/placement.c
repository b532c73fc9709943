/* Placement and large output, under a real launcher. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define CELLS "cellular --side 24 --end 20 --balance off --mode conservative"

TEST(a_graph_beats_round_robin_and_changes_nothing)
{
    g_autoptr(ran) sequential = run_fedwarp(0, CELLS);
    g_autoptr(ran) in_turn = run_fedwarp(2, CELLS " --placement round-robin");
    g_autoptr(ran) declared = run_fedwarp(2, CELLS " --placement graph");
    g_autoptr(ran) recorded =
        run_shell("$FEDWARP run " CELLS " --record-graph links.tsv && $MPIRUN -n 2 $FEDWARP run " CELLS
                  " --graph links.tsv --json record.json");
    ASSERT_SAME_RUN(in_turn, sequential);
    ASSERT_SAME_RUN(declared, sequential);
    ASSERT_SAME_RUN(recorded, sequential);
    ASSERT_TEXT(ran_text(in_turn, "placement"), "round-robin");
    ASSERT_TEXT(ran_text(recorded, "placement"), "graph");
    CU_ASSERT(ran_number(declared, "remote_events") < ran_number(in_turn, "remote_events") / 4);
    CU_ASSERT(ran_number(recorded, "remote_events") < ran_number(in_turn, "remote_events") / 4);
}

TEST(options_that_disagree_are_refused)
{
    g_autoptr(ran) unused = run_fedwarp(0, "phold --placement block --graph links.tsv");
    g_autoptr(ran) overwritten = run_fedwarp(0, "phold --graph links.tsv --record-graph ./links.tsv");
    g_autoptr(ran) missing = run_fedwarp(2, "phold --graph links.tsv");
    ASSERT_REFUSED(unused, 2, "--graph is for --placement graph");
    ASSERT_REFUSED(overwritten, 2, "name the same file");
    ASSERT_REFUSED(missing, 1, "cannot read the graph links.tsv");
}

TEST(a_recorded_graph_disturbs_neither_resuming_nor_standard_output)
{
    g_autoptr(ran) run = run_shell("$FEDWARP run " TEST_PLUGIN(
        "relay") " --checkpoint saved --checkpoint-at 0.5 --record-graph old --trace - > both && "
                 "rm old && $FEDWARP resume saved --record-graph - >> both && cat both");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->output, "hop 25 at LP 2\n");
    ASSERT_CONTAINS(run->output, "sender\treceiver\tevents\n");
    CU_ASSERT(g_str_has_prefix(run->output, "# fedwarp trace"));
}

#define TRACED "$FEDWARP run phold --lps 256 --end 15 --quiet --trace"

/* In the last run each rank has a folder of its own, as on nodes without a shared disk. */
TEST(a_large_trace_is_the_same_whoever_writes_it)
{
    g_autoptr(ran) run =
        run_shell(TRACED " one && $MPIRUN -n 3 " TRACED " three && cmp one three && "
                         "$MPIRUN -n 2 " TRACED " two --checkpoint saved --checkpoint-at 9 && truncate -s -1000 two && "
                         "$MPIRUN -n 3 $FEDWARP resume saved && cmp one two && "
                         "mkdir a b && touch b/apart && $MPIRUN -n 1 env -C a " TRACED " apart : -n 1 env -C b " TRACED
                         " apart && "
                         "cmp one a/apart && test ! -s b/apart && test $(wc -c <one) -gt 3000000");
    ASSERT_TEXT(run->output, "");
    CU_ASSERT_EQUAL(run->status, 0);
}

/* With so many, letters are passed on and multicasts relayed. */
TEST(twenty_ranks_commit_the_same)
{
    static const char model[] = "logistics --depots 40 --vehicles 2 --opening 5 --end 12 --placement round-robin";
    g_autoptr(ran) sequential = run_fedwarp(0, model);
    g_autoptr(ran) parallel = run_fedwarp(20, model);
    ASSERT_SAME_RUN(parallel, sequential);
}
