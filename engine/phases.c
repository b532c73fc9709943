#include "engine/phases.h"

#include "engine/budget.h"
#include "engine/collective.h"
#include "engine/execute.h"
#include "engine/inbox.h"
#include "engine/round.h"
#include "engine/scheduler.h"
#include "engine/stall.h"
#include "engine/undo.h"

static void call(struct rank *rank, void *callback)
{
    void (*function)(fw_lp *) = *(void (**)(fw_lp *))callback;
    guard_enter(rank);
    if (function)
        function(&rank->view);
    guard_leave();
}

void phase_start(struct rank *rank)
{
    for (struct lp *lp = NULL; !rank->budget.is_exceeded && (lp = lp_after(&rank->placement, lp));) {
        rank_enter(rank, lp);
        if (!execute_guarded(rank, call, &rank->set->type.start))
            scheduler_post_failure(rank);
        budget_review(rank);
    }
    if (rank->budget.is_exceeded)
        rank_break(rank, budget_describe(rank));
    round_settle(rank);
}

static fw_status halt(struct rank *rank, fw_status status)
{
    undo_all(rank, true);
    round_settle(rank);
    output_write_all(rank, &rank->gvt.value);
    return status;
}

static void run_until_round_ends(struct rank *rank)
{
    for (bool has_ended = false; !has_ended;) {
        uint64_t executed = rank->executed;
        bool more = scheduler_run_batch(rank), worked = more || rank->executed != executed;
        timesheet_end_batch(&rank->timesheet, rank->transport, worked);
        rank->idle_turns = inbox_exchange(rank) || worked ? 0 : rank->idle_turns + 1;
        if (rank->idle_turns)
            rank->transport->idle(rank->transport, rank->idle_turns);
        has_ended = round_advance(rank, !more);
        timesheet_end_exchange(&rank->timesheet, rank->transport);
    }
}

fw_status phase_run(struct rank *rank, char **reason)
{
    const struct position failed_start = {.serial = 1};
    rank->phase = PHASE_EVENTS;
    if (rank->ballot.alarms & ALARM_BROKEN)
        return halt(rank, FW_FAILED);
    if (position_equal(&rank->gvt.value, &failed_start)) /* this counts even if the end time is 0 */
        return stall_resolve(rank, reason);
    for (;;) {
        run_until_round_ends(rank);
        if (rank->gvt.value.time >= rank->end && !(rank->ballot.alarms & ALARM_BROKEN))
            return halt(rank, FW_COMPLETED);
        if (stall_is_reached(rank)) {
            fw_status status = stall_resolve(rank, reason);
            if (*reason)
                return status;
        } else if (rank->ballot.alarms & ALARM_INTERRUPT) {
            *reason = g_strdup("the run was interrupted");
            return halt(rank, FW_INTERRUPTED);
        } else if (rank->ballot.alarms & ALARM_BROKEN ||
                   (rank->ballot.alarms & ALARM_MEMORY && !budget_relieve(rank))) {
            return halt(rank, FW_FAILED);
        }
    }
}

char *phase_finish(struct rank *rank, fw_time *reached)
{
    /* Without an end time, the run ends at its last event. */
    int64_t last = (int64_t)collective_max(rank->transport, (uint64_t)rank->last_committed.time);
    *reached = fw_integer(rank->end == INT64_MAX ? last : rank->end);
    rank->phase = PHASE_FINISH;
    rank->log.journal = NULL;
    g_autofree char *first_failure = NULL;
    fw_id first_failed = 0;
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));) {
        lp->core.last = (struct position){.time = INT64_MAX};
        rank_enter(rank, lp);
        rank->view.now = *reached;
        if (!execute_guarded(rank, call, &rank->set->type.finish) && !first_failure) {
            first_failure = g_steal_pointer(&rank->failure);
            first_failed = lp->id;
        }
        g_clear_pointer(&rank->failure, g_free);
    }
    output_release(rank, &POSITION_NEVER);
    round_settle(rank);
    output_write_all(rank, &POSITION_NEVER);
    return collective_first_message(rank->transport, first_failed, first_failure);
}
