/* Exclusive callbacks and epochs. */
#include "engine/layer.h"
#include "tests/engine/council.h"
#include "tests/support/suite.h"

#include <math.h>

enum { LOW_MEMORY = 640 << 10 };

TEST(random_councils_commit_what_the_sequential_run_commits)
{
    struct seeds seeds = suite_seeds(300);
    uint64_t rolled_back = 0, replayed = 0, abandoned = 0, with_epochs = 0;
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        suite_set_context("FEDWARP_SEEDS=%u", seed);
        struct trial plain = council_trial(seed, &(struct council){0});
        struct trial varied = trial_vary(plain, seed % 13 ? 2 + (int)(seed % 5) : 1, seed);
        varied.settings.check = varied.ranks == 1;
        varied.settings.mode = seed % 11 ? FW_OPTIMISTIC : FW_CONSERVATIVE;
        varied.settings.memory_limit = seed % 3 || varied.ranks == 1 ? 0 : LOW_MEMORY;
        struct outcome sequential = trial_run(plain), parallel = trial_run(varied);
        const char *difference = outcome_difference(&sequential, &parallel);
        if (difference)
            printf("\nFEDWARP_SEEDS=%u: %s (%s)", seed, difference,
                   parallel.report->reason ? parallel.report->reason : "");
        CU_ASSERT(!difference && sequential.report->status == FW_COMPLETED);
        rolled_back += parallel.report->total.rolled_back_events;
        replayed += parallel.report->total.replayed_events;
        abandoned += parallel.report->total.abandoned_events;
        with_epochs += !isnan(outcome_result(&sequential, "epochs"));
        outcome_free(&sequential);
        outcome_free(&parallel);
    }
    CU_ASSERT(seeds.are_chosen || (rolled_back && replayed && abandoned && with_epochs));
}

/* ---- Three LPs that take tickets ---- */

enum { HEAR, LATE };

static void count_ticket(void *context, const void *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
    ++*(int *)context;
}

static void take_ticket(fw_lp *lp)
{
    layer_act(lp, NULL, 0);
    fw_print(lp, "%u:%d@%g ", lp->id, *(const int *)layer_context(lp), lp->now.real);
}

/* They join in the reverse of their order. */
static void start_queueing(fw_lp *lp)
{
    take_ticket(lp);
    layer_timer(lp, fw_real(3 - lp->id), MOMENT_ORDINARY, LATE);
}

static void queue_up(fw_lp *lp, const fw_event *event)
{
    if (event->kind == LATE) {
        layer_join(lp, LAYER_GROUP, false);
        layer_draft(lp, 0);
        layer_multicast(lp, LAYER_GROUP + lp->id, fw_real(5), HEAR);
        layer_timer(lp, fw_real(7), MOMENT_ORDINARY, HEAR);
        return;
    }
    if (lp->id == 1 && lp->now.real == 7) {
        layer_begin_epoch(lp);
        layer_timer(lp, fw_real(2), MOMENT_ORDINARY, HEAR);
    }
    take_ticket(lp);
}

static void set_up_queue(fw_setup *setup, const void *pinned)
{
    static const struct layer layer = {"customer", .act = count_ticket};
    int *tickets = g_new0(int, 1);
    fw_setup_keep(setup, tickets, g_free);
    fw_lp_type type = {"customer", 0, start_queueing, queue_up, take_ticket, .pinned = *(const bool *)pinned};
    layer_add_lps(setup, &type, "queue", 3, NULL, &layer, tickets);
}

TEST(turns_go_by_id_and_an_epoch_drops_what_is_pending)
{
    static const fw_model model = {.name = "queue", .setup = set_up_queue, .end = "9"};
    for (int pinned = 0; pinned < 2; pinned++) {
        struct outcome outcome = trial_run_everywhere((struct trial){&model, &(bool){pinned}}, 9, NULL);
        ASSERT_TEXT(outcome.output, "0:1@0 1:2@0 2:3@0 0:4@5 1:5@5 2:6@5 0:7@7 1:8@0 1:9@2 0:10@9 1:11@9 2:12@9 ");
        outcome_free(&outcome);
    }
}
