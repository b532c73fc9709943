#include "engine/restore.h"

#include "engine/execute.h"
#include "engine/history.h"

/* Runs some of the LP's code with its effects suppressed. Returns false if that failed. */
static bool run_quietly(struct rank *rank, struct lp *lp, void (*work)(struct rank *, void *), void *context)
{
    rank_enter(rank, lp);
    rank->replaying = true;
    rank->log.journal = NULL;
    rank->note = rank->spare_note;
    bool returned = execute_guarded(rank, work, context);
    rank->replaying = false;
    g_clear_pointer(&rank->failure, g_free);
    return returned;
}

static void reverse(struct rank *rank, void *context)
{
    struct event_entry *entry = context;
    fw_event view = event_view(&entry->event, &entry->event.bytes, entry->saved + sizeof(struct lp_core));
    guard_enter(rank);
    rank->set->type.reverse(&rank->view, &view);
    guard_leave();
}

void restore_before_event(struct rank *rank, struct lp *lp, struct event_entry *entry,
                          const struct history_entry *change)
{
    uint16_t flags = entry->event.flags;
    if (change) {
        if (lp->history)
            snapshot_restore(lp->history->snapshot);
        history_free(rank, lp->history);
        lp->history = change->replaced;
    } else if (flags & EVENT_IN_HISTORY) {
        history_drop_last(rank, lp->history);
        if (!lp->history->is_stale && !(flags & EVENT_REVERSIBLE && run_quietly(rank, lp, reverse, entry))) {
            lp->history->is_stale = true;
            *vector_push(&rank->stale_slots) = slot_of(&rank->placement, lp);
        }
    }
    memcpy(&lp->core, entry->saved,
           flags & EVENT_JOURNAL_FLAGS ? sizeof lp->core : set_of(&rank->placement, lp)->copied_bytes);
}

static void replay(struct rank *rank, void *context G_GNUC_UNUSED)
{
    const struct history *history = rank->lp->history;
    for (uint32_t i = 0; i < history->events.count; i++)
        execute(rank, rank->lp, &history->events.items[i]);
}

void restore_finish(struct rank *rank, struct lp *lp)
{
    struct lp_set *set = set_of(&rank->placement, lp);
    if (!lp->history || !lp->history->is_stale)
        return;
    lp->history->is_stale = false;

    struct lp_core core = lp->core;
    snapshot_restore(lp->history->snapshot);
    double began = rank_seconds(rank);
    bool returned = run_quietly(rank, lp, replay, NULL);
    saving_costs_add_replay(&set->costs, lp->history->events.count, rank_seconds(rank) - began);
    lp->history->replay_credit -= lp->history->events.count * set->costs.event_seconds;
    rank->figures.replayed_events += lp->history->events.count;

    if (!returned || lp->core.digest != core.digest || lp->core.serial != core.serial || lp->core.draws != core.draws)
        rank_break(rank,
                   g_strdup_printf("%s[%u] (LP %u) had another outcome when its events were replayed, so it depends "
                                   "on something outside its state; try --check",
                                   set->name, lp->id - set->first, lp->id));
    lp->core = core;
}
