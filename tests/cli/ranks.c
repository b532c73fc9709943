/* Real MPI ranks commit what the sequential run commits. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RELAY TEST_PLUGIN("relay")

static void assert_same_on_ranks(const char *arguments)
{
    static const int counts[] = {1, 2, 3, 7};
    g_autoptr(ran) sequential = run_fedwarp(0, "%s", arguments);
    double rolled_back = 0, anti_messages = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(ran) parallel = run_fedwarp(counts[i], "%s", arguments);
        ASSERT_SAME_RUN(parallel, sequential);
        CU_ASSERT_EQUAL(ran_number(parallel, "ranks"), counts[i]);
        rolled_back += ran_number(parallel, "rolled_back_events");
        anti_messages += ran_number(parallel, "anti_messages");
    }
    CU_ASSERT(rolled_back > 0 && anti_messages > 0);
}

TEST(phold)
{
    assert_same_on_ranks("phold --lps 64 --population 2 --remote 0.5 --lookahead 0 --end 200");
}

TEST(phold_with_nothing_but_ties)
{
    assert_same_on_ranks("phold --lps 200 --population 4 --remote 0.9 --lookahead 1 --mean 0 --end 40");
}

static json_int_t cell(const json_t *rows, size_t row, size_t column)
{
    return json_integer_value(json_array_get(json_array_get(rows, row), column));
}

TEST(the_profile_adds_up)
{
    g_autoptr(ran) run = run_fedwarp(3, "phold --lps 64 --population 2 --remote 0.5 --lookahead 0 --end 2000");
    double undone = ran_number(run, "rolled_back_events"), late = ran_number(run, "rolled_back_by_stragglers");
    CU_ASSERT(late > 0 && undone == late + ran_number(run, "rolled_back_by_cancellations") +
                                        ran_number(run, "rolled_back_by_window") +
                                        ran_number(run, "rolled_back_by_stops"));
    json_int_t lps, of_type;
    json_t *samples, *traffic;
    REQUIRE(json_unpack(run->record, "{s{s{sIsI}} s{so} s{so}}", "by_type", "LP", "lps", &lps, "rolled_back_events",
                        &of_type, "timeline", "rows", &samples, "traffic", "bytes", &traffic) == 0);
    CU_ASSERT(lps == 64 && (double)of_type == undone);
    for (size_t from = 0; from < 3; from++)
        for (size_t to = 0; to < 3; to++)
            CU_ASSERT_EQUAL(cell(traffic, from, to) > 0, from != to);
    size_t last = json_array_size(samples) - 1;
    CU_ASSERT(last > 0 && last < 256 && cell(samples, last, 4) > 0);
    CU_ASSERT_EQUAL((double)cell(samples, last, 2), ran_number(run, "committed_events"));
}

TEST(hla_phold)
{
    assert_same_on_ranks("hla-phold --lps 30 --population 4 --remote 0.8 --lookahead 0 --end 100");
}

TEST(hla_steps)
{
    assert_same_on_ranks("hla-steps --federates 14 --end 500");
}

TEST(airspace)
{
    assert_same_on_ranks("airspace --federates 300 --end 60");
}

TEST(ranks_may_outnumber_the_lps)
{
    g_autoptr(ran) alone = run_fedwarp(1, RELAY);
    ASSERT_TEXT(alone->output, "hop 25 at LP 2\nhop 50 at LP 7\nhop 75 at LP 2\nhop 100 at LP 7\n");
    g_autoptr(ran) few = run_fedwarp(3, RELAY);
    g_autoptr(ran) many = run_fedwarp(16, RELAY);
    ASSERT_SAME_RUN(few, alone);
    ASSERT_SAME_RUN(many, alone);
}

/* Every hop crosses ranks, and cancels a timer of the far future. */
TEST(a_chain_without_delay_runs_in_constant_memory)
{
    const char *chain = RELAY " --lps 2 --stride 1 --delay 0 --print-every 50000 --balance off";
    g_autoptr(ran) shorter = run_fedwarp(2, "%s --hops 10000", chain);
    g_autoptr(ran) longer = run_fedwarp(2, "%s --hops 100000", chain);
    g_autoptr(ran) alone = run_fedwarp(0, "%s --hops 100000", chain);
    ASSERT_TEXT(longer->output, "hop 50000 at LP 1\nhop 100000 at LP 1\n");
    ASSERT_SAME_RUN(longer, alone);
    ASSERT_NO_GROWTH(longer, shorter);
}

TEST(a_longer_run_needs_no_more_memory)
{
    static const char *const models[] = {"phold --lps 20000", "hla-phold --lps 200 --population 50 --remote 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) shorter = run_fedwarp(0, "%s --end %d", models[i], i ? 15 : 2);
        g_autoptr(ran) longer = run_fedwarp(0, "%s --end %d", models[i], i ? 150 : 20);
        ASSERT_NO_GROWTH(longer, shorter);
    }
}

TEST(the_main_loss_is_named)
{
    g_autoptr(ran) lonely = run_fedwarp(4, "phold --lps 1 --end 3e5");
    ASSERT_TEXT(ran_text(lonely, "main_loss"), "ranks that had no events to run");
    g_autoptr(ran) cautious = run_fedwarp(2, "phold --lookahead 0 --end 1 --mode conservative");
    CU_ASSERT(ran_number(cautious, "microseconds_until_safe") > 0 &&
              ran_number(cautious, "microseconds_rolled_back") == 0);
}

/* One such batch fills a letterbox many times over. */
TEST(shared_memory_is_used_unless_mpi_is_to_carry_everything)
{
    static const char model[] =
        "hla-phold --lps 3000 --population 8 --remote 1 --end 2 --batch 100000 --window 100000 --gvt-interval 777";
    g_autoptr(ran) sequential = run_fedwarp(0, model);
    g_autoptr(ran) sharing = run_fedwarp(3, model);
    g_autoptr(ran) by_mpi = run_fedwarp(3, "%s --shared-memory off", model);
    g_autoptr(ran) by_tcp = run_shell(
        "OMPI_MCA_btl=tcp,self OMPI_MCA_btl_tcp_if_include=lo $MPIRUN -n 2 $FEDWARP run %s --json record.json", model);
    g_autoptr(ran) windowless = run_shell("OMPI_MCA_osc=^sm $MPIRUN -n 2 $FEDWARP run %s --json record.json", model);
    /* MPICH then takes the ranks to be on two nodes. */
    g_autoptr(ran) mixed = run_shell("MPIR_CVAR_NUM_CLIQUES=2 $MPIRUN -n 4 $FEDWARP run %s --json record.json", model);
    ASSERT_SAME_RUN(mixed, sequential);
    ASSERT_SAME_RUN(windowless, sequential);
    ASSERT_SAME_RUN(sharing, sequential);
    ASSERT_SAME_RUN(by_mpi, sequential);
    ASSERT_SAME_RUN(by_tcp, sequential);
    CU_ASSERT(json_is_true(json_object_get(sharing->record, "shared_memory")));
    CU_ASSERT(json_is_false(json_object_get(by_mpi->record, "shared_memory")));
    CU_ASSERT(json_is_false(json_object_get(by_tcp->record, "shared_memory")));
    CU_ASSERT_EQUAL(ran_number(sharing, "gvt_interval"), 777);
}
