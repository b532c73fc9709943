#include "engine/scheduler.h"

#include "engine/cancel.h"
#include "engine/collective.h"
#include "engine/commit.h"
#include "engine/execute.h"
#include "engine/inbox.h"
#include "engine/round.h"
#include "engine/saving.h"
#include "engine/stall.h"
#include "engine/undo.h"

/* ---- One event ---- */

static inline void run_event(struct rank *rank, struct lp *lp, const struct event *event)
{
    rank_enter(rank, lp);
    if (rank->speculates)
        saving_save(rank, lp, event);
    else
        rank->final_event = event;
    rank->executed++;
    execute(rank, lp, event);
}

/* What is left to do after an event, whether it returned or failed. */
static inline void wind_up(struct rank *rank)
{
    if (!rank->speculates) {
        rank->last_committed = rank->final_event->at;
        event_release(&rank->payloads, rank->final_event);
    } else if (G_UNLIKELY(rank->rollbacks.count)) {
        undo_requested(rank);
    }
}

static void pass_over(struct rank *rank, struct lp *lp, const struct event *event)
{
    cancel_pass_over(rank, lp, event);
    if (rank->speculates) {
        saving_save_void(rank, lp, event);
        lp->core.last = event->at;
    } else {
        event_release(&rank->payloads, event);
    }
}

/* ---- One batch ---- */

static inline bool window_is_full(const struct rank *rank)
{
    return rank->journal_events >= rank->throttle.window || rank->journal.bytes > THROTTLE_JOURNAL_BYTES;
}

static bool is_at_gvt(const struct rank *rank, const struct event *event)
{
    struct position at = position_for_gvt(&event->at);
    return !position_before(&rank->gvt.value, &at);
}

/* A full window must not keep an early event waiting behind later ones, which cannot commit before it has run. So the
 * later one that holds the journal's old end is undone. Returns false if there is none. */
static bool make_room(struct rank *rank, struct position needed)
{
    const struct event *oldest = commit_fossils(rank);
    if (!oldest || !position_before(&needed, &oldest->at))
        return false;
    undo_lp(rank, lp_at(&rank->placement, oldest->receiver), &oldest->at);
    commit_fossils(rank);
    return true;
}

/* Returns false if it ran out of events that may run. */
static inline bool run_some(struct rank *rank)
{
    struct queue *pending = &rank->pending;
    for (uint32_t budget = rank->throttle.batch; budget > 0; budget--) {
        const struct event *event = queue_peek(pending);
        if (G_UNLIKELY(event->at.time >= rank->end))
            return false;
        const struct event *coming = queue_coming(pending);
        prefetch(lp_at(&rank->placement, coming->receiver), 2 * (size_t)CACHE_LINE_BYTES);
        if (coming->flags & EVENT_PAYLOAD)
            prefetch(coming->payload, 3 * (size_t)CACHE_LINE_BYTES);

        struct lp *lp = lp_at(&rank->placement, event->receiver);
        bool doubtful = cancel_may_concern(lp, event);
        if (doubtful && cancel_is_dead(rank, lp, event)) {
            event_release(&rank->payloads, queue_take(pending, event));
        } else if (G_UNLIKELY(position_before(&event->at, &lp->core.last))) {
            undo_lp(rank, lp, &event->at);
        } else if (G_UNLIKELY(window_is_full(rank)) && !is_at_gvt(rank, event)) {
            rank->throttle.was_held = true;
            if (!make_room(rank, event->at))
                return false;
        } else if (doubtful && cancel_is_void(rank, lp, event)) {
            pass_over(rank, lp, queue_take(pending, event));
        } else if (G_UNLIKELY(event->flags & (EVENT_HOLD | EVENT_FAILURE))) {
            rank->waiting_at = event->at;
            return false;
        } else {
            run_event(rank, lp, queue_take(pending, event));
            wind_up(rank);
        }
    }
    return true;
}

static void run_events(struct rank *rank, void *more)
{
    *(bool *)more = run_some(rank);
}

/* A failure is an event just after the one that failed. A rollback cancels it like any other; if GVT reaches it, the
 * run ends. */
static void post_failure(struct rank *rank)
{
    g_autofree char *message = g_steal_pointer(&rank->failure);
    struct position at = rank->lp->core.last;
    at.serial++;
    rank->incarnation++; /* the receivers of one multicast fail at the same position */
    send_event(rank, rank->lp->id, at, 0, EVENT_FAILURE, message, strlen(message) + 1);
}

static bool run_batch(struct rank *rank)
{
    bool more = true;
    rank->waiting_at = POSITION_NEVER;
    if (!execute_guarded(rank, run_events, &more)) {
        post_failure(rank);
        wind_up(rank);
    }
    return more;
}

/* ---- The run ---- */

static void start_lp(struct rank *rank, void *context G_GNUC_UNUSED)
{
    if (rank->set->type.start)
        rank->set->type.start(&rank->view);
}

static void finish_lp(struct rank *rank, void *context G_GNUC_UNUSED)
{
    if (rank->set->type.finish)
        rank->set->type.finish(&rank->view);
}

void scheduler_start(struct rank *rank)
{
    for (struct lp *lp = lp_after(&rank->placement, NULL); lp; lp = lp_after(&rank->placement, lp)) {
        rank_enter(rank, lp);
        if (!execute_guarded(rank, start_lp, NULL))
            post_failure(rank);
    }
    round_settle(rank);
}

static fw_status halt(struct rank *rank, fw_status status)
{
    undo_all(rank);
    round_settle(rank);
    output_write_all(rank, &rank->gvt.value);
    return status;
}

fw_status scheduler_run(struct rank *rank, char **reason)
{
    const struct position failed_start = {.serial = 1};
    rank->phase = PHASE_EVENTS;
    rank->log.journal = rank->speculates ? &rank->journal : NULL;
    if (position_equal(&rank->gvt.value, &failed_start)) /* this counts even if the end time is 0 */
        return stall_resolve(rank, reason);
    for (unsigned idle_times = 0;;) {
        uint64_t executed = rank->executed;
        bool more = run_batch(rank);
        idle_times = inbox_exchange(rank) || more || rank->executed != executed ? 0 : idle_times + 1;
        if (idle_times)
            rank->transport->idle(rank->transport, idle_times);
        if (!round_advance(rank, !more))
            continue;

        if (rank->gvt.value.time >= rank->end)
            return halt(rank, FW_COMPLETED);
        if (stall_is_reached(rank)) {
            fw_status status = stall_resolve(rank, reason);
            if (*reason)
                return status;
        } else if (rank->ballot.alarms & ALARM_BROKEN) {
            return halt(rank, FW_FAILED);
        } else if (rank->ballot.alarms & ALARM_INTERRUPT) {
            *reason = g_strdup("the run was interrupted");
            return halt(rank, FW_INTERRUPTED);
        }
    }
}

char *scheduler_finish(struct rank *rank)
{
    /* Without an end time, the run ends at its last event. */
    int64_t last = (int64_t)collective_max(rank->transport, (uint64_t)rank->last_committed.time);
    rank->phase = PHASE_FINISH;
    rank->log.journal = NULL;
    for (struct lp *lp = lp_after(&rank->placement, NULL); lp; lp = lp_after(&rank->placement, lp)) {
        lp->core.last = (struct position){.time = INT64_MAX};
        rank_enter(rank, lp);
        rank->view.now.integer = rank->end == INT64_MAX ? last : rank->end;
        if (!execute_guarded(rank, finish_lp, NULL))
            break;
    }
    g_autofree char *failure = g_steal_pointer(&rank->failure);
    char *first = collective_first_message(rank->transport, failure ? rank->lp->id : 0, failure);
    if (!first) {
        output_release(rank, &POSITION_NEVER);
        round_settle(rank);
        output_write_all(rank, &POSITION_NEVER);
    }
    return first;
}
