#include "engine/phases.h"

#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/checkpoint/checkpoint.h"
#include "engine/inbox.h"
#include "engine/meeting/meeting.h"
#include "engine/outside/outside.h"
#include "engine/round.h"
#include "engine/scheduler.h"
#include "engine/stall.h"
#include "engine/undo.h"

static fw_status halt(struct rank *rank, fw_status status)
{
    undo_all(rank, true);
    round_settle(rank);
    output_write(rank);
    return status;
}

/* A rank that has all the LPs saves nothing, and so does not wait for rounds. */
static void rest(struct rank *rank)
{
    const double spare_rank_seconds = 250e-6;
    if (rank->outside && outside_doze(rank))
        return;
    if (rank->placement.is_gathered && rank->placement.local_count == 0 && rank->transport->ranks > 1)
        rank->transport->sleep(rank->transport, spare_rank_seconds);
    else
        rank->transport->idle(rank->transport, rank->idle_turns);
}

static bool run_batch(struct rank *rank)
{
    bool is_timed = throttle_times_batch(&rank->throttle);
    uint64_t executed = rank->executed;
    double began = is_timed ? rank_seconds(rank) : 0;
    bool has_more = scheduler_run_batch(rank, rank->throttle.batch);
    if (is_timed)
        throttle_note_batch(&rank->throttle, rank->executed - executed, rank_seconds(rank) - began);
    return has_more;
}

static void run_until_round_ends(struct rank *rank)
{
    for (bool has_ended = false; !has_ended;) {
        uint64_t executed = rank->executed;
        int64_t due = MIN(pace_horizon(rank), rank->outside ? rank->outside->horizon : INT64_MAX);
        rank->horizon = MIN(MIN(rank->end, rank->checkpoints.at), due);
        bool more = run_batch(rank), worked = more || rank->executed != executed;
        if (more && G_UNLIKELY(rank->balance.wants_probe))
            balance_probe(rank);
        timesheet_end_batch(&rank->timesheet, rank->transport, worked);
        rank->idle_turns = inbox_exchange(rank, more) || worked ? 0 : rank->idle_turns + 1;
        if (rank->idle_turns)
            rest(rank);
        has_ended = round_advance(rank, !more);
        if (has_ended && rank->pace.scale > 0 && rank->ballot.caller == NO_LP)
            pace_rest(rank);
        timesheet_end_exchange(&rank->timesheet, rank->transport);
    }
    if (rank->placement.local_count == 0) /* the others wait for its votes, so it must not doze off */
        rank->idle_turns = 0;
}

/* Returns the alarms after a round that all ranks have left between two events. A rank may have called a meeting just
 * after its vote, so only another round can show that. */
static uint32_t run_until_all_pause(struct rank *rank)
{
    for (;; meeting_attend(rank)) {
        run_until_round_ends(rank);
        uint32_t alarms = rank->ballot.alarms;
        if (alarms & ~(ALARM_TIGHT | ALARM_EARLY | ALARM_TEXT) && rank->meetings.are_possible &&
            rank->ballot.caller == NO_LP)
            round_complete(rank);
        if (rank->ballot.caller == NO_LP)
            return alarms;
    }
}

fw_status phase_run(struct rank *rank, char **reason)
{
    const struct position failed_start = {.serial = 1};
    rank->phase = PHASE_EVENTS;
    pace_begin(rank, rank->pace.origin_time);
    if (rank->ballot.alarms & ALARM_BROKEN)
        return halt(rank, FW_FAILED);
    if (position_equal(&rank->gvt.value, &failed_start)) /* this counts even if the end time is 0 */
        return stall_resolve(rank, reason);
    if ((*reason = checkpoints_begin(rank)))
        return halt(rank, FW_FAILED);
    balance_begin(rank);
    if (rank->outside)
        outside_begin(rank);
    for (;;) {
        if (rank->outside)
            outside_admit(rank);
        uint32_t alarms = run_until_all_pause(rank);
        if (rank->outside)
            alarms = outside_attend(rank, alarms);
        if (rank->gvt.value.time >= rank->end && !(alarms & (ALARM_BROKEN | ALARM_EARLY))) {
            checkpoint_at_end(rank);
            return halt(rank, FW_COMPLETED);
        }
        if (stall_is_reached(rank) && !(rank->outside && position_step(&rank->ballot.stop) == STEP_LAST_DEPTH)) {
            fw_status status = stall_resolve(rank, reason);
            if (*reason)
                return status;
        } else if (alarms & ALARM_INTERRUPT) {
            *reason = checkpoint_on_interrupt(rank);
            return halt(rank, FW_INTERRUPTED);
        } else if (alarms & ALARM_BROKEN || (alarms & ALARM_MEMORY && !budget_relieve(rank))) {
            return halt(rank, FW_FAILED);
        } else {
            checkpoint_if_due(rank, alarms & ALARM_CHECKPOINT);
            if (alarms & ALARM_REVIEW && rank->balance.is_on)
                balance_review(rank);
        }
    }
}
