#include "engine/scheduler.h"

#include "engine/budget.h"
#include "engine/cancel.h"
#include "engine/check.h"
#include "engine/commit.h"
#include "engine/execute.h"
#include "engine/meeting/meeting.h"
#include "engine/placement/graph.h"
#include "engine/regions/tray.h"
#include "engine/safety.h"
#include "engine/saving.h"
#include "engine/trace.h"
#include "engine/undo.h"

/* ---- One event ---- */

/* Returns false if the event must wait after all. */
static inline bool begin(struct rank *rank, struct lp *lp, const struct event *event)
{
    rank_enter(rank, lp);
    rank->event = event;
    rank->note = rank->spare_note;
    rank->is_unsaved = false;
    rank->log.journal = rank->set->is_saved ? &rank->journal : NULL;
    if (rank->log.journal && G_UNLIKELY(!saving_save(rank, lp, event))) {
        struct event waiting = *event;
        queue_push(&rank->pending, &waiting);
        return false;
    }
    rank->executed++;
    return true;
}

static void wind_up_rarely(struct rank *rank)
{
    if (rank->afterwards & AFTERWARDS_COMPARE)
        saving_log_changes(rank);
    if (rank->afterwards & AFTERWARDS_TRACE)
        trace_event(rank);
    if (rank->afterwards & AFTERWARDS_RECORD)
        recording_note_event(rank);
    if (rank->afterwards & AFTERWARDS_ADJOURN)
        meeting_adjourn(rank);
}

/* Whether the event returned or failed. */
static inline void wind_up(struct rank *rank)
{
    if (G_UNLIKELY(rank->afterwards))
        wind_up_rarely(rank);
    if (!rank->log.journal) {
        if (position_before(&rank->last_committed, &rank->event->at))
            rank->last_committed = rank->event->at;
        event_release(&rank->payloads, rank->event);
    } else if (rank->event->flags & EVENT_MULTICAST) {
        rank->event->payload->references--;
    }
    if (G_UNLIKELY(rank->rollbacks.count))
        undo_requested(rank);
}

static void pass_over(struct rank *rank, struct lp *lp, const struct event *event)
{
    cancel_pass_over(rank, lp, event);
    if (set_of(&rank->placement, lp)->is_saved) {
        saving_save_void(rank, lp, event);
        lp->core.last_was_void |= !position_equal(&lp->core.last, &event->at);
        lp->core.last = event->at;
    } else {
        event_release(&rank->payloads, event);
    }
}

/* ---- One batch ---- */

enum { EVENTS_BETWEEN_MEMORY_CHECKS = 4 };

static inline bool window_is_full(const struct rank *rank)
{
    return rank->journal_events >= throttle_window(&rank->throttle) ||
           rank->journal.bytes + rank->sent_bytes > rank->budget.journal_bytes;
}

static bool is_at_gvt(const struct rank *rank, const struct event *event)
{
    struct position at = position_for_gvt(&event->at);
    return !position_before(&rank->gvt.value, &at) && position_before(&at, &rank->gvt.in_flight);
}

/* A full window must not keep an early event waiting behind later ones, which cannot commit before it has run. So the
 * later one that holds the journal's old end is undone. Returns false if there is none. */
static bool make_room(struct rank *rank, struct position needed)
{
    const struct event *oldest = commit_fossils(rank);
    if (!oldest || oldest->flags & EVENT_UNSAVED || !position_before(&needed, &oldest->at))
        return false;
    undo_lp(rank, lp_at(&rank->placement, oldest->receiver), oldest->at, &rank->figures.rolled_back_by_window);
    commit_fossils(rank);
    return true;
}

static bool must_wait_for_safety(struct rank *rank, const struct lp *lp, const struct event *event)
{
    const struct lp_set *set = set_of(&rank->placement, lp);
    if (event->flags & EVENT_STOPS || (!set->waits && position_before(&event->at, &rank->abandoned_at)))
        return false;
    if (!is_safe(rank, &event->at))
        return true;
    struct turn turn = {event->at, lp->id};
    if (!set_may_meet(set) || meeting_could_begin(rank, turn))
        return false;
    meeting_clear_way(rank, turn);
    return true;
}

static inline void prefetch_coming(const struct rank *rank)
{
    const struct event *coming = queue_coming(&rank->pending);
    prefetch(lp_at(&rank->placement, coming->receiver), 2 * (size_t)CACHE_LINE_BYTES);
    if (coming->flags & EVENT_PAYLOAD)
        prefetch_payload(coming->payload);
    if (coming->flags & EVENT_MULTICAST)
        prefetch(&rank->groups.members.items[coming->member], 1);
}

static bool wait_for(struct rank *rank, enum wait cause)
{
    rank->timesheet.cause = cause;
    return false;
}

static void watch_for_waits(struct rank *rank)
{
    rank->watchful_from =
        rank->has_waiting_lps || rank->pace.scale > 0 ? 0 : MIN(rank->horizon, rank->abandoned_at.time);
}

/* Returns false if it had to stop and wait. */
static inline bool run_some(struct rank *rank, uint32_t count)
{
    struct queue *pending = &rank->pending;
    watch_for_waits(rank);
    rank->patience.safe_time =
        rank->lookahead.integer && !rank->check && !rank->settings->snapshot_interval ? safe_time(rank) : 0;
    size_t memory_mark = budget_batch_mark(rank);
    for (uint32_t left = count; left > 0; left--) {
        if (left % EVENTS_BETWEEN_MEMORY_CHECKS == 0 && budget_live_bytes(rank) > memory_mark)
            break;
        const struct event *event = queue_peek(pending);
        struct lp *lp = lp_at(&rank->placement, event->receiver);
        if (G_UNLIKELY(event->at.time >= rank->watchful_from)) {
            if (rank->groups.tray.count) {
                tray_deliver(rank);
                watch_for_waits(rank);
                continue;
            }
            if (event->at.time >= rank->horizon)
                return wait_for(rank, WAIT_FOR_EVENTS);
            if (must_wait_for_safety(rank, lp, event))
                return wait_for(rank, WAIT_FOR_SAFETY);
        }
        prefetch_coming(rank);

        bool doubtful = cancel_may_concern(lp, event);
        if (doubtful && cancel_is_dead(rank, lp, event)) {
            event_release(&rank->payloads, queue_take(pending, event));
        } else if (G_UNLIKELY(position_before(&event->at, &lp->core.last))) {
            undo_lp(rank, lp, event->at, &rank->figures.rolled_back_by_stragglers);
        } else if (G_UNLIKELY(window_is_full(rank)) && !is_at_gvt(rank, event)) {
            rank->throttle.was_held = true;
            if (!make_room(rank, event->at))
                return wait_for(rank, WAIT_AHEAD);
        } else if (doubtful && cancel_is_void(rank, lp, event)) {
            pass_over(rank, lp, queue_take(pending, event));
        } else if (G_UNLIKELY(event->flags & EVENT_STOPS)) {
            rank->waiting_at = event->at;
            return wait_for(rank, WAIT_AHEAD);
        } else {
            if (!begin(rank, lp, event = queue_take(pending, event)))
                return wait_for(rank, WAIT_FOR_SAFETY);
            if (G_UNLIKELY(rank->check))
                check_event(rank);
            else
                execute(rank, lp, event);
            wind_up(rank);
        }
    }
    return true;
}

struct batch_run {
    uint32_t count;
    bool has_more;
};

static void run_events(struct rank *rank, void *context)
{
    struct batch_run *run = context;
    run->has_more = run_some(rank, run->count);
}

void scheduler_post_failure(struct rank *rank)
{
    g_autofree char *message = g_steal_pointer(&rank->failure);
    struct position at = rank->lp->core.last;
    at.serial++;
    rank->incarnation++; /* the receivers of one multicast fail at the same position */
    send_event(rank, rank->lp->id, at, 0, EVENT_FAILURE, message, strlen(message) + 1);
}

bool scheduler_run_batch(struct rank *rank, uint32_t count)
{
    struct batch_run run = {count, !rank->budget.is_exceeded && !rank->transport->is_congested};
    rank->waiting_at = POSITION_NEVER;
    if (position_before(&rank->abandoned_at, &rank->gvt.value))
        rank->abandoned_at = POSITION_NEVER;
    if (run.has_more && !execute_guarded(rank, run_events, &run)) {
        saving_forbid_reverse(rank);
        if (rank->failure) {
            scheduler_post_failure(rank);
        } else { /* it wants to be exclusive, or may be looping on a state that cannot occur */
            undo_request(rank, rank->lp, &rank->event->at);
            position_lower(&rank->abandoned_at, &rank->event->at);
            rank->figures.abandoned_events++;
        }
        wind_up(rank);
    }
    tray_empty(rank);
    commit_end_stretch(rank);
    budget_review(rank);
    return run.has_more;
}
