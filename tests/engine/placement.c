/* Where LPs start, and the graph that a run records. The model is CLUBS rings, whose members' ids lie CLUBS apart. */
#include "tests/support/cluster.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

enum { CLUBS = 12, MEMBERS = 10, LPS = CLUBS * MEMBERS, FIRST_SET = 5 * CLUBS, HOPS = 20, RANKS = 4 };

static const char path[] = "graph";

struct clubs {
    fw_hint *hint;
    bool declares;
};

static fw_id next_member(fw_id id)
{
    return (id + CLUBS) % LPS;
}

static void pass_on(fw_lp *lp)
{
    fw_send(lp, next_member(lp->id), fw_after(lp, 1), 0, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *token)
{
    fw_result_table_add(lp, "heard", "from", token->sender);
    pass_on(lp);
}

static void setup(fw_setup *run, const void *options)
{
    const struct clubs *clubs = options;
    fw_lp_type type = {"member", 0, pass_on, event};
    fw_add_lps(run, &type, "old", FIRST_SET, NULL);
    fw_add_lps(run, &type, "new", LPS - FIRST_SET, NULL);
    if (clubs->hint) {
        fw_setup_hint(run, "old", clubs->hint);
        fw_setup_hint(run, "new", clubs->hint);
    }
    for (fw_id id = 0; clubs->declares && id < LPS; id++)
        fw_setup_link(run, id, next_member(id), 1);
}

static const fw_model model = {.name = "clubs", .setup = setup, .end = "20.5"};

static double by_club(uint32_t index, const void *parameters G_GNUC_UNUSED)
{
    return (index % CLUBS + 0.5) / CLUBS;
}

static struct trial trial_of(const struct clubs *clubs, fw_placement placement, int ranks)
{
    return (struct trial){
        &model, clubs, {.placement = placement, .mode = FW_CONSERVATIVE, .keeps_placement = true}, ranks};
}

/* Asserts that it commits the same as the sequential run, with equal shares, and returns how many links cross ranks. */
static uint64_t crossings(struct trial trial, fw_placement chosen)
{
    struct outcome sequential = trial_run(trial_of(trial.options, FW_PLACE_IN_BLOCKS, 1)), placed = trial_run(trial);
    REQUIRE(outcome_difference(&sequential, &placed) == NULL);
    CU_ASSERT_EQUAL(placed.report->placement, chosen);
    for (int rank = 0; rank < trial.ranks; rank++)
        CU_ASSERT_EQUAL(placed.report->ranks[rank].lps, (uint64_t)(LPS / trial.ranks));
    uint64_t remote = placed.report->total.remote_events;
    outcome_free(&sequential);
    outcome_free(&placed);
    return remote / (HOPS + 1);
}

static void assert_refused(struct trial trial, const char *reason)
{
    struct outcome outcome = trial_run(trial);
    ASSERT_CONTAINS(outcome.report->reason ? outcome.report->reason : "no failure", reason);
    outcome_free(&outcome);
}

/* In a block of 15, the first 3 send to the same block. */
TEST(blocks_and_turns_cross_as_counted_by_hand)
{
    const struct clubs plain = {0}, hinted = {by_club};
    CU_ASSERT_EQUAL(crossings(trial_of(&plain, FW_PLACE_AUTOMATICALLY, RANKS), FW_PLACE_IN_BLOCKS), LPS * 12 / 15);
    CU_ASSERT_EQUAL(crossings(trial_of(&hinted, FW_PLACE_IN_BLOCKS, RANKS), FW_PLACE_IN_BLOCKS), LPS * 12 / 15);
    CU_ASSERT_EQUAL(crossings(trial_of(&plain, FW_PLACE_ROUND_ROBIN, RANKS), FW_PLACE_ROUND_ROBIN), 0);
    CU_ASSERT_EQUAL(crossings(trial_of(&plain, FW_PLACE_ROUND_ROBIN, 5), FW_PLACE_ROUND_ROBIN), LPS);
}

TEST(a_hint_keeps_several_sets_together)
{
    CU_ASSERT_EQUAL(crossings(trial_of(&(struct clubs){by_club}, FW_PLACE_AUTOMATICALLY, RANKS), FW_PLACE_BY_HINT), 0);
    assert_refused(trial_of(&(struct clubs){0}, FW_PLACE_BY_HINT, RANKS), "gives no hint");
}

static double out_of_range(uint32_t index, const void *parameters G_GNUC_UNUSED)
{
    static const double places[] = {-1, 1, NAN, INFINITY};
    return places[index % G_N_ELEMENTS(places)];
}

static double fickle(uint32_t index G_GNUC_UNUSED, const void *parameters G_GNUC_UNUSED)
{
    static unsigned calls;
    return calls++ < LPS ? 0 : 1;
}

TEST(a_bad_hint_loses_no_lp)
{
    CU_ASSERT_EQUAL(crossings(trial_of(&(struct clubs){out_of_range}, FW_PLACE_BY_HINT, 2), FW_PLACE_BY_HINT), 0);
    assert_refused(trial_of(&(struct clubs){fickle}, FW_PLACE_BY_HINT, 2), "different places on different ranks");
}

TEST(a_declared_graph_is_cut_where_it_has_no_links)
{
    CU_ASSERT_EQUAL(crossings(trial_of(&(struct clubs){.declares = true}, FW_PLACE_BY_GRAPH, RANKS), FW_PLACE_BY_GRAPH),
                    0);
    assert_refused(trial_of(&(struct clubs){0}, FW_PLACE_BY_GRAPH, RANKS), "the model has no links");
}

TEST(a_recorded_graph_has_the_committed_events_and_places_the_next_run)
{
    scratch_write(path, "old", -1);
    g_autoptr(GString) expected = g_string_new("sender\treceiver\tevents\n");
    for (fw_id id = 0; id < LPS; id++)
        g_string_append_printf(expected, "%u\t%u\t%d\n", (id + LPS - CLUBS) % LPS, id, HOPS);
    const struct clubs plain = {0};
    for (uint32_t seed = 0; seed < 12; seed++) {
        struct trial trial =
            trial_vary((struct trial){&model, &plain, {.recorded_graph_file = path, .keeps_placement = true}},
                       1 + (int)seed % 6, seed);
        struct outcome outcome = trial_run(trial);
        g_autofree char *written = NULL;
        REQUIRE(g_file_get_contents(path, &written, NULL, NULL));
        ASSERT_TEXT(written, expected->str);
        outcome_free(&outcome);
    }
    struct trial placed = trial_of(&plain, FW_PLACE_AUTOMATICALLY, RANKS);
    placed.settings.graph_file = path;
    CU_ASSERT_EQUAL(crossings(placed, FW_PLACE_BY_GRAPH), 0);
}

static struct trial trial_with_file(const char *text, gssize size)
{
    static const struct clubs plain;
    scratch_write(path, text, size);
    struct trial trial = trial_of(&plain, FW_PLACE_BY_GRAPH, RANKS);
    trial.settings.graph_file = path;
    return trial;
}

TEST(a_graph_file_may_be_saved_in_many_ways)
{
    static const char *const styles[][4] = {{"", "", " ", "\n"},
                                            {"\xEF\xBB\xBF"
                                             "From,To,Weight\r\n",
                                             "", ",", ",2.5e3\r\n"},
                                            {"# by hand\r\r", "  ", " ;\t", " # one\r"},
                                            {"\"from\";\"to\"\n", "\"", "\";\"", "\";;\n\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        g_autoptr(GString) text = g_string_new(styles[i][0]);
        for (fw_id id = 0; id < LPS; id++)
            g_string_append_printf(text, "%s%u%s%u%s", styles[i][1], id, styles[i][2], next_member(id), styles[i][3]);
        CU_ASSERT_EQUAL(crossings(trial_with_file(text->str, (gssize)text->len - 1), FW_PLACE_BY_GRAPH), 0);
    }
}

TEST(lps_that_a_graph_leaves_out_are_shared_too)
{
    struct outcome outcome = trial_run(trial_with_file("0 12 50\n1 13 50\n", -1));
    for (int rank = 0; rank < RANKS; rank++)
        CU_ASSERT_EQUAL(outcome.report->ranks[rank].lps, LPS / RANKS);
    outcome_free(&outcome);
}

TEST(a_bad_graph_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"0 1\r\n1 120\n", "graph:2: '120' is not the id of one of the run's 120 LPs"},
        {"0 1\n\nfrom to\n", "graph:3: 'from' is not the id"},
        {"0\n", "graph:1: a line needs a sender, a receiver"},
        {"0;1;2,5\n", "graph:1: a line needs"},
        {"0 1 -2\n", "graph:1: '-2' is not a weight"},
        {"0 1 nan\n", "graph:1: 'nan' is not a weight"},
        {"# nothing\n", "graph has no links"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(trial_with_file(cases[i][0], -1), cases[i][1]);
    assert_refused(trial_with_file("0\0 \0001\0", 6), "not UTF-16");
    g_autofree char *endless = g_strnfill(5000, '1');
    struct trial trial = trial_with_file(endless, -1);
    assert_refused(trial, "graph:1: a line must be shorter than 4096 bytes");
    trial.settings.graph_file = "missing";
    assert_refused(trial, "cannot read the graph");
}
