/* Large federations with moving regions: what they deliver, and what crosses the network. FEDWARP_SEEDS=FIRST-LAST runs
 * other seeds. */
#include "tests/hla/swarm.h"
#include "tests/support/suite.h"

#include <glib.h>

static double messages_due(const struct swarm *swarm)
{
    double due = 0;
    for (int step = 0; step < swarm->steps; step++)
        for (int pair = 0; pair < swarm->count * swarm->count / swarm->hive; pair++)
            due += 2 * swarm_reaches(swarm, step, pair % swarm->count, pair / swarm->count);
    return due;
}

TEST(swarms_get_what_brute_force_says_on_any_number_of_ranks)
{
    static const int rank_counts[] = {2, 16, 3, 5, 8, 13, 4};
    struct seeds seeds = suite_seeds(24);
    uint64_t rolled_back = 0;
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        suite_set_context("FEDWARP_SEEDS=%u", seed);
        struct swarm swarm = {.count = 40 * (3 + (int)(seed / 3 % 6)),
                              .hive = seed % 11 < 7   ? 1
                                      : seed % 11 < 9 ? 10
                                                      : 40,
                              .dawdles = seed / 2 % 3,
                              .dimensions = 1 + (int)(seed % 3),
                              .steps = 4 + (int)(seed % 4),
                              .is_advised = seed % 5 > 1,
                              .forgets = seed % 5 > 2};
        swarm_draw_plan(&swarm, (struct layout){seed % SHAPES, seed % 9 < 3, seed % 7 ? 0.8 : 0.1}, seed);
        struct outcome sequential = trial_run(swarm_trial(&swarm));
        struct outcome parallel =
            trial_run(trial_vary(swarm_trial(&swarm), rank_counts[seed % G_N_ELEMENTS(rank_counts)], seed));
        const char *wrong = sequential.report->reason ?: parallel.report->reason ?: outcome_difference(&sequential, &parallel);
        if (wrong)
            printf("\nFEDWARP_SEEDS=%u: %s", seed, wrong);
        CU_ASSERT_PTR_NULL(wrong);
        double due = messages_due(&swarm);
        CU_ASSERT(due > 0 && outcome_result(&parallel, "messages") == due);
        rolled_back += parallel.report->total.rolled_back_events;
        outcome_free(&sequential);
        outcome_free(&parallel);
        g_free(swarm.plan);
    }
    CU_ASSERT(seeds.are_chosen || rolled_back > 0);
}

/* ---- Distribution ---- */

enum { RANKS = 8, PER_RANK = 16, WARM_STEPS = 6, STEPS = 12 };

static struct outcome run_on_ranks(struct swarm swarm, int steps)
{
    swarm.steps = steps;
    struct trial trial = swarm_trial(&swarm);
    trial.ranks = RANKS;
    trial.seed = 1;
    struct outcome outcome = trial_run(trial);
    ASSERT_TEXT(outcome.report->reason ?: "", "");
    return outcome;
}

/* What the steps after the first few add to each rank's figures. In those few, ranks learn where nobody listens. */
static void measure(const struct swarm *swarm, fw_figures *ranks)
{
    struct outcome early = run_on_ranks(*swarm, WARM_STEPS), whole = run_on_ranks(*swarm, STEPS);
    for (int rank = 0; rank < RANKS; rank++) {
        const fw_figures *before = &early.report->ranks[rank], *after = &whole.report->ranks[rank];
        CU_ASSERT_EQUAL(after->lps, PER_RANK);
        ranks[rank] =
            (fw_figures){.remote_events = after->remote_events - MIN(before->remote_events, after->remote_events),
                         .rolled_back_events =
                             after->rolled_back_events - MIN(before->rolled_back_events, after->rolled_back_events),
                         .committed_events = after->committed_events - before->committed_events};
    }
    outcome_free(&early);
    outcome_free(&whole);
}

static uint64_t crossings(const struct swarm *swarm)
{
    fw_figures ranks[RANKS];
    measure(swarm, ranks);
    uint64_t sum = 0;
    for (int rank = 0; rank < RANKS; rank++)
        sum += ranks[rank].remote_events;
    return sum;
}

/* For each message of the later steps, the other ranks that have a receiver of it. Ranks have blocks of ids. */
static uint64_t crossings_due(const struct swarm *swarm)
{
    uint64_t due = 0;
    for (int step = WARM_STEPS; step < swarm->steps; step++)
        for (int sender = 0; sender < swarm->count; sender++) {
            unsigned ranks = 0;
            for (int receiver = 0; receiver < swarm->count; receiver++)
                ranks |= (unsigned)swarm_reaches(swarm, step, sender, receiver) << receiver / PER_RANK;
            due += 2 * (uint64_t)__builtin_popcount(ranks & ~(1U << sender / PER_RANK));
        }
    return due;
}

TEST(a_message_crosses_the_network_once_for_each_interested_rank_and_hardly_ever_otherwise)
{
    for (int dimensions = 1; dimensions <= SWARM_DIMENSIONS; dimensions++) {
        struct swarm swarm = {RANKS * PER_RANK, dimensions, STEPS, 1};
        swarm_draw_plan(&swarm, (struct layout){dimensions == 2 ? CLUSTERED : UNIFORM, .is_in_order = dimensions == 1},
                        1);
        uint64_t due = crossings_due(&swarm), crossed = crossings(&swarm);
        CU_ASSERT(due > 0 && crossed >= due && crossed <= due + due / 50);
        g_free(swarm.plan);
    }
}

/* Each rank's federates move about an island of their own. With a traveller, the first federate goes to and fro between
 * the first two islands. */
static void draw_islands(struct swarm *swarm, bool has_traveller)
{
    swarm_draw_plan(swarm, (struct layout){UNIFORM, .moving = 1}, 1);
    for (int step = 0; step < swarm->steps; step++)
        for (int federate = 0; federate < swarm->count; federate++)
            for (enum side side = 0; side < SIDES; side++) {
                uint64_t island = (uint64_t)(has_traveller && !federate ? step % 2 : federate / PER_RANK);
                uint64_t shore = island * (SWARM_SPACE / RANKS);
                hla_range *range = swarm_box(swarm, step, federate, side);
                *range = (hla_range){shore + range->lower / RANKS / 4,
                                     shore + range->upper / RANKS / 4 + SWARM_SPACE / RANKS / 8};
            }
}

TEST(moving_regions_roll_back_only_the_ranks_that_they_concern)
{
    for (int variant = 0; variant < 4; variant++) {
        struct swarm swarm = {RANKS * PER_RANK, 2, STEPS, 1, .is_advised = variant / 2};
        draw_islands(&swarm, variant % 2);
        fw_figures ranks[RANKS];
        measure(&swarm, ranks);
        for (int rank = 0; rank < RANKS; rank++) {
            bool is_visited = variant % 2 && rank < 2;
            CU_ASSERT(ranks[rank].committed_events > 0);
            CU_ASSERT(is_visited ? ranks[rank].remote_events > 0
                                 : !ranks[rank].remote_events && !ranks[rank].rolled_back_events);
        }
        g_free(swarm.plan);
    }
}
