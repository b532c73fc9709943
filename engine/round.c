#include "engine/round.h"

#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/cancel.h"
#include "engine/checkpoint/checkpoint.h"
#include "engine/commit.h"
#include "engine/inbox.h"
#include "engine/outside/outside.h"

static const double progress_seconds = 0.1;

static uint32_t alarms_of(const struct rank *rank)
{
    const volatile sig_atomic_t *interrupt = rank->settings->interrupt;
    bool wants_review = rank->balance.review_due > 0 && rank->last_round >= rank->balance.review_due;
    return (interrupt && *interrupt ? ALARM_INTERRUPT : 0) | (rank->broken ? ALARM_BROKEN : 0) |
           (rank->budget.is_tight ? ALARM_TIGHT : 0) | (rank->budget.is_exceeded ? ALARM_MEMORY : 0) |
           (pace_is_early(rank) ? ALARM_EARLY : 0) | (checkpoint_is_wanted(rank) ? ALARM_CHECKPOINT : 0) |
           (wants_review ? ALARM_REVIEW : 0) | (output_is_urgent(rank) ? ALARM_TEXT : 0);
}

static void vote(struct rank *rank)
{
    const struct event *earliest = queue_peek(&rank->pending);
    struct position pending = position_for_gvt(&earliest->at);
    position_lower(&pending, &rank->meetings.floor);
    fw_id first = rank->pending.count ? lp_at(&rank->placement, earliest->receiver)->id : NO_LP;
    struct ballot ballot = {
        .gvt = gvt_share(&rank->gvt, &pending),
        .stop = position_for_gvt(&rank->waiting_at),
        .committed = rank->executed - rank->figures.rolled_back_events,
        .rolled_back = rank->figures.rolled_back_events,
        .most_memory = budget_live_bytes(rank) + rank->budget.other_bytes,
        .text_bytes = rank->output.released_bytes,
        .least_window = rank->throttle.window,
        .uncommitted = rank->journal_events,
        .alarms = alarms_of(rank),
        .first = MIN(first, rank->meetings.caller),
        .rival = NO_LP,
        .caller = rank->meetings.caller,
    };
    if (rank->outside)
        outside_vote(rank, &ballot);
    rank->transport->vote(rank->transport, &ballot);
    rank->voting = true;
    rank->groups.announced_since_vote = false;
    rank->voted_at = rank->executed;
}

static double fraction_at(const struct rank *rank, int64_t time)
{
    if (rank->end == INT64_MAX)
        return -1;
    return rank->view.time_type == FW_INT64 ? (double)time / (double)rank->end
                                            : fw_integer(time).real / fw_integer(rank->end).real;
}

static void show_progress(struct rank *rank, double now)
{
    rank->last_progress = now;
    if (!rank->settings->progress || rank->transport->rank != 0 || rank->gvt.value.time >= rank->end)
        return;
    fw_progress progress = {.time_type = rank->view.time_type,
                            .gvt = fw_integer(rank->gvt.value.time),
                            .fraction = fraction_at(rank, rank->gvt.value.time),
                            .first_fraction = fraction_at(rank, rank->pace.origin_time),
                            .seconds = now - rank->began,
                            .committed_events = rank->ballot.committed,
                            .rolled_back_events = rank->ballot.rolled_back};
    rank->settings->progress(&progress, rank->settings->context);
}

static void conclude(struct rank *rank)
{
    rank->voting = false;
    rank->figures.gvt_rounds++;
    if (!rank->groups.announced_since_vote)
        rank->groups.uncounted_interest = POSITION_NEVER;
    gvt_conclude(&rank->gvt, &rank->ballot.gvt);
    commit_stretches(rank);
    output_release(rank, &rank->gvt.value);
    if (output_is_due(rank))
        output_write(rank);
    multicast_tidy(rank, false);
    cancel_collect_garbage(rank, false);

    double now = rank->last_round = rank_seconds(rank);
    balance_note_time(&rank->balance, now);
    throttle_note_journal(&rank->throttle, rank->journal_events, rank->journal.bytes, rank->executed);
    throttle_tune(&rank->throttle, rank->executed, rank->figures.rolled_back_events, &rank->ballot);
    if (rank->phase == PHASE_EVENTS)
        profile_sample(rank, now);
    if (rank->phase == PHASE_EVENTS && now - rank->last_progress >= progress_seconds)
        show_progress(rank, now);
}

bool round_advance(struct rank *rank, bool idle)
{
    if (!rank->voting) {
        if (!idle && rank->executed - rank->voted_at < rank->throttle.round_length)
            return false;
        vote(rank);
    }
    if (!rank->transport->tally(rank->transport, &rank->ballot))
        return false;
    conclude(rank);
    return true;
}

void round_complete(struct rank *rank)
{
    for (unsigned times = 1; inbox_exchange(rank, false), !round_advance(rank, true); times++)
        rank->transport->idle(rank->transport, times);
}

void round_settle(struct rank *rank)
{
    struct position before;
    do {
        before = rank->gvt.value;
        round_complete(rank);
    } while (!rank->gvt.quiet || !position_equal(&before, &rank->gvt.value));
}

void round_settle_at(struct rank *rank, const struct position *floor)
{
    rank->meetings.floor = *floor;
    round_settle(rank);
    rank->meetings.floor = POSITION_NEVER;
}
