#include "engine/cancel.h"

#include "engine/send.h"
#include "engine/undo.h"

enum { TOLERATED_GARBAGE = 1024 };

/* The key of an anti-message's tombstone names one incarnation. */
static struct key anti_key(const struct position *at, uint32_t incarnation)
{
    return (struct key){.id = tie_of(incarnation, position_sender(at)), .kind = at->serial};
}

/* That of a timer's names all of them, since the model's handle is the same on every run. The row holds the time and
 * the tie of the event that cancelled it. */
static struct key timer_key(const struct position *at)
{
    return (struct key){.id = position_sender(at), .kind = ~at->serial};
}

static struct row *add_tombstone(struct rank *rank, struct lp *lp, struct key key)
{
    lp->tombstones++;
    rank->garbage++;
    return table_edit(&rank->tombstones, NULL, key);
}

static void add_timer_tombstone(struct rank *rank, struct lp *lp, const struct position *timer,
                                const struct position *by)
{
    struct row *row = add_tombstone(rank, lp, timer_key(timer));
    row->words[0] = (uint64_t)by->time;
    row->words[1] = by->tie;
}

static bool has_committed(const struct rank *rank, const struct lp *lp, const struct row *timer_tombstone)
{
    struct position latest = {(int64_t)timer_tombstone->words[0], timer_tombstone->words[1], UINT64_MAX};
    return !set_of(&rank->placement, lp)->is_saved || position_before(&latest, &rank->gvt.value);
}

static void remove_tombstone(struct rank *rank, struct lp *lp, struct row *row)
{
    lp->tombstones--;
    rank->garbage -= rank->garbage > 0;
    table_remove(&rank->tombstones, NULL, row);
}

void cancel_send(struct rank *rank, const struct sent_event *sent)
{
    const struct lp_set *set = set_with(&rank->placement, sent->receiver);
    if (set_has_here(set, sent->receiver)) {
        cancel_receive(rank, sent);
        return;
    }
    int peer = set_rank(set, sent->receiver);
    *(struct sent_event *)mail_post(&rank->mail, peer, LETTER_ANTI, sizeof *sent, &sent->at) = *sent;
    rank->figures.anti_messages++;
}

void cancel_receive(struct rank *rank, const struct sent_event *sent)
{
    struct lp *lp = lp_with(&rank->placement, sent->receiver);
    add_tombstone(rank, lp, anti_key(&sent->at, sent->incarnation));
    undo_request(rank, lp, &sent->at);
}

void fw_timer_cancel(fw_lp *lp, fw_timer *timer)
{
    struct rank *rank = rank_of(lp);
    struct position at = timer_position(timer);
    guard_check_overdue(rank);
    *timer = (fw_timer){0};
    if (rank->replaying || !position_before(&rank->lp->core.last, &at))
        return;
    if (position_sender(&at) != lp->id)
        fw_fail(lp, "cancelled a timer of LP %u", position_sender(&at));
    if (table_find(&rank->tombstones, timer_key(&at)))
        return;
    add_timer_tombstone(rank, rank->lp, &at, &rank->lp->core.last);
    struct cancel_entry *entry = rank_log(rank, ENTRY_CANCEL, sizeof *entry);
    if (entry)
        entry->timer = at;
}

void cancel_undo_timer(struct rank *rank, struct lp *lp, const struct position *timer)
{
    remove_tombstone(rank, lp, table_find(&rank->tombstones, timer_key(timer)));
}

static struct row *timer_tombstone(struct rank *rank, const struct lp *lp, const struct event *event)
{
    return position_sender(&event->at) == lp->id ? table_find(&rank->tombstones, timer_key(&event->at)) : NULL;
}

static bool is_withdrawn(const struct event *delivery)
{
    return !position_before(&delivery->at, &multicast_in(delivery->payload)->withdrawn);
}

bool cancel_is_dead(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (event->flags & EVENT_MULTICAST) {
        bool dead =
            rank->groups.members.items[event->member].generation != event->generation ||
            (is_withdrawn(event) && position_before(&multicast_in(event->payload)->withdrawn, &rank->gvt.value));
        rank->garbage -= dead && rank->garbage > 0;
        return dead;
    }
    struct row *row = table_find(&rank->tombstones, anti_key(&event->at, event->incarnation));
    if (row)
        remove_tombstone(rank, lp, row);
    return row;
}

bool cancel_is_void(struct rank *rank, const struct lp *lp, const struct event *event)
{
    if (event->flags & EVENT_MULTICAST)
        return !rank->groups.members.items[event->member].active || is_withdrawn(event) ||
               (position_equal(&event->at, &lp->core.last) && !lp->core.last_was_void);
    return timer_tombstone(rank, lp, event);
}

void cancel_pass_over(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (event->flags & EVENT_MULTICAST)
        rank->garbage -= rank->garbage > 0;
    else
        remove_tombstone(rank, lp, timer_tombstone(rank, lp, event));
}

void cancel_undo_pass_over(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (!(event->flags & EVENT_MULTICAST))
        add_timer_tombstone(rank, lp, &event->at, &event->at);
}

static bool sweep_event(const struct event *event, void *context)
{
    struct rank *rank = context;
    struct lp *lp = lp_at(&rank->placement, event->receiver);
    if (!cancel_may_concern(lp, event))
        return false;
    if (!cancel_is_dead(rank, lp, event)) {
        struct row *row = event->flags & EVENT_MULTICAST ? NULL : timer_tombstone(rank, lp, event);
        if (!row || !has_committed(rank, lp, row))
            return false;
        remove_tombstone(rank, lp, row);
    }
    event_release(&rank->payloads, event);
    return true;
}

void cancel_collect_garbage(struct rank *rank, bool in_any_case)
{
    if (!in_any_case && rank->garbage < rank->pending.count / 2 + TOLERATED_GARBAGE)
        return;
    queue_sweep(&rank->pending, sweep_event, rank);
    rank->garbage = 0;
}

void cancel_purge(struct rank *rank)
{
    if (rank->tombstones.count == 0 && rank->groups.all.count == 0)
        return;
    struct position gvt = rank->gvt.value;
    rank->gvt.value = POSITION_NEVER;
    cancel_collect_garbage(rank, true);
    rank->gvt.value = gvt;
}
