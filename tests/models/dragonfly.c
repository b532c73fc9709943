#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <math.h>

/* 9 groups of 4 routers with 2 terminals each. A packet of 100 bytes takes 10 ns to send. */
#define SMALL                                                                                                      \
    "dragonfly --routers 4 --terminals 2 --global-links 2 --bandwidth 10 --packet-bytes 100 --terminal-latency 1 " \
    "--local-latency 20 --global-latency 300 --router-delay 50"

static double statistic(const ran *run, const char *result, const char *name)
{
    json_t *value = json_object_get(json_object_get(json_object_get(run->record, "results"), result), name);
    return value ? json_number_value(value) : NAN;
}

static ran *run_trace(const char *options, const char *trace)
{
    return run_shell("printf '%s' >t.csv && \"$FEDWARP\" run " SMALL " %s --messages t.csv --json record.json", trace,
                     options);
}

/* Terminal 0 is on the first router of group 0, which has the links to groups 1 and 2. They arrive at the last router
 * of each. The link to group 8 leaves from the last router, and arrives at the first. */
TEST(an_unloaded_packet_takes_the_sum_of_its_links_and_routers)
{
    static const struct {
        int destination;
        double latency;
    } paths[] = {
        {1, 1 + 50 + 1 + 10},
        {2, 1 + 50 + 20 + 50 + 1 + 10},
        {14, 1 + 50 + 300 + 50 + 1 + 10},
        {8, 1 + 50 + 300 + 50 + 20 + 50 + 1 + 10},
        {64, 1 + 50 + 20 + 50 + 300 + 50 + 1 + 10},
        {71, 1 + 50 + 20 + 50 + 300 + 50 + 20 + 50 + 1 + 10},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *trace = g_strdup_printf("7,0,%d,100", paths[i].destination);
        g_autoptr(ran) run = run_trace(i % 2 ? "--routing minimal" : "--routing adaptive", trace);
        CU_ASSERT_EQUAL(statistic(run, "latency", "mean"), paths[i].latency);
    }
}

/* Over the global link a credit is back after 300 + 50 + 10 + 300 ns. */
TEST(a_long_message_goes_at_the_pace_of_the_link_or_of_the_credits)
{
    g_autoptr(ran) ample = run_trace("--routing minimal --buffer 66", "0,0,14,99950");
    CU_ASSERT_EQUAL(statistic(ample, "latency", "max"), 402 + 9995);
    g_autoptr(ran) single = run_trace("--routing minimal --buffer 1", "0,0,14,100000");
    CU_ASSERT_EQUAL(statistic(single, "latency", "max"), 412 + 999 * 660);
}

/* Of the 71 other terminals, 1 is on the same router and 6 in the same group. The rest need two routers, and one more
 * in either group three times in four. */
TEST(uniform_traffic_uses_the_links_as_counting_says)
{
    g_autoptr(ran) run = run_fedwarp(0, SMALL " --routing minimal --load 0.2 --duration 1e9 --end 50000");
    CU_ASSERT_DOUBLE_EQUAL(ran_result(run, "routers_passed"), (1 + 6 * 2 + 64 * 3.5) / 71, 0.02);
    CU_ASSERT_DOUBLE_EQUAL(statistic(run, "terminal_link_use", "mean"), 0.2, 0.005);
    CU_ASSERT_DOUBLE_EQUAL(statistic(run, "global_link_use", "mean"), 0.2 * 64 / 71, 0.005);
    CU_ASSERT_DOUBLE_EQUAL(statistic(run, "local_link_use", "mean"), 0.2 * (6 + 64 * 1.5) / 71 * 2 / 3, 0.005);
}

/* With minimal routing the 8 terminals of a group share one global link. */
TEST(detours_carry_the_traffic_that_chokes_minimal_routing)
{
    const char *command = SMALL " --traffic next-group --load 0.3 --buffer 128 --duration 1e9 --end 40000 --routing";
    g_autoptr(ran) minimal = run_fedwarp(0, "%s minimal", command);
    CU_ASSERT_DOUBLE_EQUAL(statistic(minimal, "terminal_link_use", "mean"), 1.0 / 8, 0.003);
    CU_ASSERT(ran_result(minimal, "detours") == 0);
    g_autoptr(ran) valiant = run_fedwarp(0, "%s valiant", command);
    CU_ASSERT(statistic(valiant, "terminal_link_use", "mean") > 0.28 && ran_result(valiant, "detours") == 1);
    g_autoptr(ran) adaptive = run_fedwarp(0, "%s adaptive", command);
    CU_ASSERT(statistic(adaptive, "terminal_link_use", "mean") > 0.25 && ran_result(adaptive, "detours") < 0.7);
}

TEST(a_saturated_network_drains_and_does_so_alike_on_any_ranks)
{
    static const char *const variants[] = {"--routing valiant --buffer 1", "--traffic next-group --buffer 12",
                                           "--routing minimal --buffer 2 --terminal-latency 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(ran) sequential = run_fedwarp(0, SMALL " --load 1 --duration 1000 %s", variants[i]);
        CU_ASSERT(ran_result(sequential, "bytes_offered") > 600000);
        CU_ASSERT_EQUAL(ran_result(sequential, "bytes_delivered"), ran_result(sequential, "bytes_offered"));
        g_autoptr(ran) parallel = run_fedwarp(2, SMALL " --load 1 --duration 1000 %s", variants[i]);
        ASSERT_SAME_RUN(parallel, sequential);
    }
}

TEST(a_trace_may_be_written_in_many_ways)
{
    static const char *const traces[] = {
        "\\xef\\xbb\\xbf\"Time\",Source,Destination,Bytes\\r\\n0,3,40,250,\\r\\n,,,\\r\\n1.5, 40, 3, 1e3\\r\\n",
        "# a note\\nbytes;destination;source;time\\n\\n250;40;3;0\\n1000;3;40;1.5",
        "  0   3  40  250\\n1.5\\t40\\t3\\t1000\\n"};
    g_autoptr(ran) clean = run_trace("", "0,3,40,250\\n1.5,40,3,1000\\n");
    CU_ASSERT(ran_result(clean, "bytes_delivered") == 1250 && statistic(clean, "latency", "count") == 3 + 10);
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        g_autoptr(ran) run = run_trace("", traces[i]);
        ASSERT_SAME_RUN(run, clean);
    }
}

TEST(a_bad_trace_is_refused_with_its_line)
{
    static const char *const refusals[][2] = {
        {"5,0,1,8\\n4,0,1,8", "t.csv:2: time is '4', and must be a number from 5"},
        {"1,5;0;1;8", "t.csv:1: time is '1,5'"},
        {"0,0,72,8", "t.csv:1: destination is '72', and must be a whole number from 0 to 71"},
        {"0,,1,8", "t.csv:1: source is ''"},
        {"0,0,1,0.5", "t.csv:1: bytes is '0.5'"},
        {"\\n0,0,1", "t.csv:2: 3 fields"},
        {"0,0,1,8\\n#VALUE!,0,1,8", "t.csv:2: time is '#VALUE!'"},
        {"time,source,destination,bytes", "t.csv:1: the file ends before any message"},
        {"time,from,to,bytes", "t.csv:1: the column 'from' is unknown"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(ran) run = run_trace("", refusals[i][0]);
        ASSERT_REFUSED(run, 1, refusals[i][1]);
    }
}
