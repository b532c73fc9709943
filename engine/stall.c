#include "engine/stall.h"

#include "engine/cancel.h"
#include "engine/collective.h"
#include "engine/round.h"
#include "engine/undo.h"

bool stall_is_reached(const struct rank *rank)
{
    const struct position *stop = &rank->ballot.stop;
    return position_equal(stop, &rank->gvt.pending) && position_before(stop, &rank->gvt.in_flight);
}

/* Several LPs can fail at one position: in their start callbacks, or on one multicast. The lowest is reported. */
static char *first_failure(struct rank *rank, const struct position *stop)
{
    g_autofree char *message = NULL;
    fw_id lowest = 0;
    for (const struct event *event; event = queue_peek(&rank->pending), position_equal(&event->at, stop);) {
        event = queue_take(&rank->pending, event);
        struct lp *lp = lp_at(&rank->placement, event->receiver);
        if (!cancel_is_dead(rank, lp, event) && (!message || lp->id < lowest)) {
            g_free(message);
            message = g_strdup(event->payload->bytes);
            lowest = lp->id;
        }
        event_release(&rank->payloads, event);
    }
    return collective_first_message(rank->transport, lowest, message);
}

/* No LP sends so many events, so no tombstone can name a wake-up. 0 would match the empty rows of their table. */
static const uint64_t wake_serial = UINT64_C(1) << 63;

/* Returns false if no LP on any rank wanted to be woken. */
static bool wake_lps(struct rank *rank, int64_t time)
{
    /* One step after the last event come the multicasts that it sent to nobody, which may have been dropped. */
    uint32_t last_step = rank->last_committed.time == time ? position_step(&rank->last_committed) : 0;
    uint32_t step = (uint32_t)collective_max(rank->transport, last_step) + 2;

    bool woken = false;
    for (struct lp *lp = lp_after(&rank->placement, NULL); lp; lp = lp_after(&rank->placement, lp)) {
        rank_enter(rank, lp);
        const struct layer *layer = rank->set->layer;
        if (!layer || !layer->wants_wake(&rank->view))
            continue;
        queue_push(&rank->pending, &(struct event){.at = {time, tie_of(step, lp->id), wake_serial},
                                                   .receiver = slot_of(&rank->placement, lp),
                                                   .kind = layer->wake_kind});
        woken = true;
    }
    if (!collective_max(rank->transport, woken))
        return false;
    gvt_reopen(&rank->gvt, &(struct position){time, tie_of(step, 0), 0});
    return true;
}

static char *describe_deadlock(struct rank *rank, int64_t time)
{
    g_autofree char *message = NULL;
    for (struct lp *lp = lp_after(&rank->placement, NULL); lp && !message; lp = lp_after(&rank->placement, lp)) {
        rank_enter(rank, lp);
        if (rank->set->layer)
            message = rank->set->layer->describe_hold(&rank->view, fw_integer(time));
    }
    return collective_first_message(rank->transport, rank->view.id, message);
}

fw_status stall_resolve(struct rank *rank, char **reason)
{
    struct position stop = rank->gvt.value;
    bool is_hold = position_step(&stop) == STEP_LAST_DEPTH;
    undo_all(rank, !is_hold);
    round_settle(rank);

    if (!is_hold)
        *reason = first_failure(rank, &stop);
    else if (!wake_lps(rank, stop.time))
        *reason = describe_deadlock(rank, stop.time);
    output_write(rank);
    return is_hold ? FW_DEADLOCK : FW_FAILED;
}
