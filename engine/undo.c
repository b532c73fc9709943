#include "engine/undo.h"

#include "engine/cancel.h"
#include "engine/restore.h"

static void undo_act(struct rank *rank, struct lp *lp, const struct entry *entry)
{
    const struct multicast_entry *sent = (const struct multicast_entry *)entry;
    switch (entry->type) {
    case ENTRY_WRITE:
        journal_undo_write(entry);
        break;
    case ENTRY_EXTENT:
        address_discard(((const struct extent_entry *)entry)->extent.start,
                        ((const struct extent_entry *)entry)->extent.size);
        break;
    case ENTRY_WEIGHT:
        rank->sent_bytes -= ((const struct weight_entry *)entry)->bytes;
        break;
    case ENTRY_SEND:
        cancel_send(rank, &((const struct send_entry *)entry)->sent);
        break;
    case ENTRY_CANCEL:
        cancel_undo_timer(rank, lp, &((const struct cancel_entry *)entry)->timer);
        break;
    case ENTRY_MULTICAST:
        multicast_withdraw(rank, sent->group, sent->multicast, POSITION_START);
        break;
    case ENTRY_RETRACT:
        multicast_withdraw(rank, sent->group, sent->multicast, POSITION_NEVER);
        break;
    case ENTRY_JOIN:
        member_undo_join(rank, ((const struct member_entry *)entry)->member);
        break;
    case ENTRY_LEAVE:
        member_undo_leave(rank, ((const struct member_entry *)entry)->member);
        break;
    case ENTRY_OUTPUT:
        output_undo(((const struct output_entry *)entry)->passage);
        break;
    default: /* a result or a link counts only when it commits */
        break;
    }
}

/* Returns the event. */
static struct event *undo_last_entries(struct rank *rank, struct lp *lp)
{
    const struct history_entry *change = NULL;
    struct entry *entry = lp->core.newest;
    for (; entry->type != ENTRY_EVENT; entry = entry->previous) {
        if (entry->type == ENTRY_HISTORY)
            change = (const struct history_entry *)entry;
        else
            undo_act(rank, lp, entry);
        entry->type = ENTRY_UNDONE;
    }
    struct event_entry *undone = (struct event_entry *)entry;
    restore_before_event(rank, lp, undone, change);
    entry->type = ENTRY_UNDONE_EVENT;
    return &undone->event;
}

void undo_finish(struct rank *rank, struct lp *lp)
{
    undo_last_entries(rank, lp);
}

static void undo_last_event(struct rank *rank, struct lp *lp)
{
    struct event *event = undo_last_entries(rank, lp);
    if (event->flags & EVENT_VOID)
        cancel_undo_pass_over(rank, lp, event);
    else
        rank->figures.rolled_back_events++;
    if (event_is_kept_by_group(event)) {
        g_assert(event->payload->references > 0);
        event->payload->references++;
    }
    event->flags &= ~EVENT_JOURNAL_FLAGS;
    queue_push(&rank->pending, event);
}

/* Pinned LPs have no chain. */
static bool has_events_from(const struct lp *lp, const struct position *from, bool unsaved_too)
{
    if (!lp->core.newest || position_before(&lp->core.last, from))
        return false;
    return unsaved_too || !(event_entry_of(lp->core.newest)->event.flags & EVENT_UNSAVED);
}

static void roll_back(struct rank *rank, struct lp *lp, const struct position *to, bool unsaved_too, uint64_t *cause)
{
    if (!has_events_from(lp, to, unsaved_too))
        return;
    rank->figures.rollbacks++;
    rank->incarnation++;
    uint64_t before = rank->figures.rolled_back_events;
    do
        undo_last_event(rank, lp);
    while (has_events_from(lp, to, unsaved_too));

    uint64_t undone = rank->figures.rolled_back_events - before;
    struct lp_set *set = set_of(&rank->placement, lp);
    set->rollbacks++;
    set->costs.rollbacks += lp->history || !set->is_always_copied || lp->core.has_heap[HEAP_COPIED];
    set->rolled_back_events += undone;
    *cause += undone;
}

/* One cancellation leads to another, often at the same LP. So replays wait until all are done. */
void undo_requested(struct rank *rank)
{
    while (rank->rollbacks.count) {
        struct rollback rollback = rank->rollbacks.items[--rank->rollbacks.count];
        roll_back(rank, lp_at(&rank->placement, rollback.slot), &rollback.to, false,
                  &rank->figures.rolled_back_by_cancellations);
    }
    while (rank->stale_slots.count)
        restore_finish(rank, lp_at(&rank->placement, rank->stale_slots.items[--rank->stale_slots.count]));
}

void undo_lp(struct rank *rank, struct lp *lp, struct position to, uint64_t *cause)
{
    roll_back(rank, lp, &to, false, cause);
    undo_requested(rank);
}

void undo_all(struct rank *rank, bool run_ends)
{
    for (struct lp *lp = NULL; rank->journal_events && (lp = lp_after(&rank->placement, lp));)
        roll_back(rank, lp, &rank->gvt.value, run_ends, &rank->figures.rolled_back_by_stops);
    undo_requested(rank);
}

struct search {
    struct rank *rank;
    struct turn turn;
    uint16_t flags;
};

static void request_if_later(const struct entry *entry, void *context)
{
    const struct search *search = context;
    const struct event *event = &((const struct event_entry *)entry)->event;
    if (entry->type != ENTRY_EVENT || (event->flags & search->flags) != search->flags)
        return;
    struct lp *lp = lp_at(&search->rank->placement, event->receiver);
    struct position from = search->turn.at;
    from.serial += lp->id <= search->turn.lp;
    if (!position_before(&event->at, &from))
        undo_request(search->rank, lp, &from);
}

void undo_after(struct rank *rank, struct turn turn, uint16_t flags)
{
    journal_visit(&rank->journal, request_if_later, &(struct search){rank, turn, flags});
    undo_requested(rank);
}
