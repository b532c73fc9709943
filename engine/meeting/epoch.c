#include "engine/meeting/epoch.h"

#include "engine/cancel.h"
#include "engine/collective.h"
#include "engine/commit.h"
#include "engine/history.h"
#include "engine/meeting/meeting.h"
#include "engine/outside/outside.h"
#include "engine/regions/atlas.h"
#include "engine/round.h"

static bool take_failure(const struct event *event, void *failures)
{
    return event->flags & EVENT_FAILURE && g_array_append_vals(failures, event, 1);
}

/* What start callbacks have printed must wait for the starts that are still to come. */
GArray *epoch_close(struct rank *rank, const struct position *at)
{
    if (rank->phase == PHASE_EVENTS)
        output_release(rank, &POSITION_NEVER);
    round_settle_at(rank, at);
    collective_wait(rank->transport); /* or a rank still in the last round could get the next epoch's letters */
    output_write(rank);
    history_free_all(rank);
    cancel_purge(rank);
    GArray *failures = g_array_new(false, false, sizeof(struct event));
    queue_sweep(&rank->pending, take_failure, failures);
    return failures;
}

void epoch_open(struct rank *rank, const struct position *at, GArray *failures)
{
    gvt_reopen(&rank->gvt, at);
    pace_begin(rank, at->time);
    if (rank->outside)
        outside_begin_epoch(rank, at->time);
    rank->horizon = 0; /* for the rest of this batch */
    rank->last_committed = *at;
    rank->abandoned_at = POSITION_NEVER;
    commit_cut_chains(rank);
    for (guint i = 0; failures && i < failures->len; i++) {
        struct event *failure = &g_array_index(failures, struct event, i);
        failure->at = (struct position){at->time, at->tie, at->serial | 1};
        queue_push(&rank->pending, failure);
    }
    if (failures)
        g_array_unref(failures);
}

static bool drop_layers_event(const struct event *event, void *context)
{
    struct rank *rank = context;
    bool is_dropped = set_may_meet(set_of(&rank->placement, lp_at(&rank->placement, event->receiver)));
    if (is_dropped)
        event_release(&rank->payloads, event);
    return is_dropped;
}

static void dissolve_layers_groups(struct rank *rank)
{
    struct groups *groups = &rank->groups;
    for (uint32_t i = 0; i < groups->members.count; i++) {
        const struct member *member = &groups->members.items[i];
        if (member->active && member->group->id & LAYER_GROUP) {
            rank_enter(rank, lp_at(&rank->placement, member->slot));
            member_leave(rank, i);
        }
    }
    for (uint32_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        for (uint32_t k = 0; group->id & LAYER_GROUP && k < group->kept.count; k++, group->withdrawals++)
            multicast_in(group->kept.items[k].payload)->withdrawn = POSITION_START;
    }
    rank->gvt.value.serial |= 1; /* so that it is past the start */
    multicast_tidy(rank, true);
    for (uint32_t i = 0; i < groups->all.count; i++)
        if (groups->all.items[i]->id & LAYER_GROUP)
            atlas_free(rank, groups->all.items[i]);
}

uint64_t motion_epoch(struct rank *rank, const struct motion *motion)
{
    GArray *failures = epoch_close(rank, &motion->turn.at);
    queue_sweep(&rank->pending, drop_layers_event, rank);
    dissolve_layers_groups(rank);
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));)
        if (set_may_meet(set_of(&rank->placement, lp)))
            lp->core.last = POSITION_START;
    epoch_open(rank, &POSITION_START, failures);
    return 0;
}

void layer_begin_epoch(fw_lp *lp)
{
    if (!layer_is_finishing(lp))
        meeting_move(lp, MOTION_EPOCH, NULL, 0);
}
