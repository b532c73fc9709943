/* Saving an LP before an event, and putting it back.
 *
 * A small LP is copied into the journal for each event. A large one has a history: a snapshot, and the events since.
 * It is put back by restoring the snapshot and replaying those events with their effects suppressed. Histories live
 * outside the journal, so an idle LP holds up no fossil collection. The choice is made anew, from measured costs,
 * whenever a history is full. */
#ifndef ENGINE_SAVING_H
#define ENGINE_SAVING_H

#include "engine/rank.h"

/* Up to this size a copy is always the cheapest. */
enum { SAVING_ALWAYS_COPIED = 512 };

static inline void saving_copy_slots(char *to, const char *from, size_t size)
{
    memcpy(to, from, sizeof(struct lp_core));
    for (size_t at = sizeof(struct lp_core); at < size; at += SLOT_BYTES) {
        memcpy(to + at, from + at, SLOT_BYTES);
        __asm__(""); /* keeps the compiler from turning the loop into a call */
    }
}

/* Starts an event's entries with its first `size` bytes of core and state. The entry takes over the payload. */
static inline struct event_entry *saving_log_event(struct rank *rank, struct lp *lp, const struct event *event,
                                                   size_t size)
{
    struct entry *newest = lp->core.newest;
    struct event_entry *entry = journal_append(&rank->journal, &newest, ENTRY_EVENT, sizeof *entry + size);
    entry->event = *event;
    if (G_LIKELY(size <= SAVING_ALWAYS_COPIED))
        saving_copy_slots(entry->saved, (const char *)&lp->core, size);
    else
        memcpy(entry->saved, &lp->core, size);
    lp->core.newest = newest;
    rank->journal_events++;
    return entry;
}

void saving_save_large(struct rank *rank, struct lp *lp, const struct event *event);

/* The LP must have been entered. */
static inline void saving_save(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (G_LIKELY(rank->set->is_always_copied && !lp->core.has_heap[HEAP_COPIED] && !lp->history))
        saving_log_event(rank, lp, event, rank->set->saved_bytes);
    else
        saving_save_large(rank, lp, event);
}

/* For an event that is passed over. */
void saving_save_void(struct rank *rank, struct lp *lp, const struct event *event);

/* Call after undoing the event's acts. `change` is its ENTRY_HISTORY, if it has one. `*stale` says whether the LP
 * needs a replay if the rollback ends here. */
void saving_undo_event(struct rank *rank, struct lp *lp, const struct event_entry *entry,
                       const struct history_entry *change, bool *stale);

/* Ends a rollback. */
void saving_finish_rollback(struct rank *rank, struct lp *lp, bool stale);

void saving_free_history(struct rank *rank, struct history *history);

#endif
