/* Saving an LP before an event.
 *
 * A small LP is copied into the journal for each event, and of one of some kilobytes only what the event has changed.
 * A large one has a history: a snapshot, and the events since. It is put back by restoring the snapshot and replaying
 * those events with their effects suppressed. The choice is made anew, from measured costs, whenever a history is full.
 * A large LP's event that is already safe is not saved at all.
 *
 * A model that logs its writes needs neither. One that has a reverse handler keeps a long history, for the events that
 * the handler cannot undo: those that failed halfway, or allocated or freed. */
#ifndef ENGINE_SAVING_H
#define ENGINE_SAVING_H

#include "engine/rank.h"

/* Sets how the LPs of each set are saved. Call it again when LPs have moved. */
void saving_plan(struct rank *rank);

/* Up to this size a copy is always the cheapest. */
enum { SAVING_ALWAYS_COPIED = 512 };

/* The smallest sizes need no call. */
static inline void saving_copy(char *to, const struct lp_core *core, size_t size)
{
    enum { TAIL = 2 * SLOT_BYTES };
    if (size > sizeof *core + TAIL) {
        memcpy(to, core, size);
        return;
    }
    memcpy(to, core, sizeof *core);
    memcpy(to + size - TAIL, (const char *)core + size - TAIL, TAIL);
}

/* Starts an event's entries with its first `size` bytes of core and state, and room for `extra` more. The entry takes
 * over the payload. */
static inline struct event_entry *saving_log_event(struct rank *rank, struct lp *lp, const struct event *event,
                                                   size_t size, size_t extra)
{
    struct entry *newest = lp->core.newest;
    struct event_entry *entry = journal_append(&rank->journal, &newest, ENTRY_EVENT, sizeof *entry + size + extra);
    entry->event = *event;
    saving_copy(entry->saved, &lp->core, size);
    lp->core.newest = newest;
    rank->journal_events++;
    rank->stretches.last_event = entry;
    if (G_UNLIKELY((event->flags & (EVENT_PAYLOAD | EVENT_MULTICAST)) == EVENT_PAYLOAD))
        rank->stretches.has_effects = true;
    return entry;
}

/* Only one in this many safe events is used to estimate what not saving has spared. */
enum { SAVING_EVENTS_FOR_A_CREDIT = 64 };

static inline void saving_log_unsaved(struct rank *rank, struct lp *lp, const struct event *event)
{
    saving_log_event(rank, lp, event, sizeof lp->core, 0)->event.flags |= EVENT_UNSAVED;
    rank->is_unsaved = true;
    rank->figures.unsaved_events++;
}

bool saving_save_large(struct rank *rank, struct lp *lp, const struct event *event);

/* The LP must have been entered. Returns false if the event is to wait until it is safe. */
static inline bool saving_save(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (G_LIKELY(rank->set->is_always_copied && !lp->core.has_heap[HEAP_COPIED] && !lp->history))
        saving_log_event(rank, lp, event, rank->set->copied_bytes, 0);
    else if (event->at.time < rank->patience.safe_time && !lp->history &&
             rank->figures.unsaved_events % SAVING_EVENTS_FOR_A_CREDIT)
        saving_log_unsaved(rank, lp, event);
    else
        return saving_save_large(rank, lp, event);
    return true;
}

/* Copies the entered LP into the journal, however large it is, unless memory is short. */
bool saving_copy_if_room(struct rank *rank, const struct event *event);

/* After an event that has asked for it with AFTERWARDS_COMPARE. */
void saving_log_changes(struct rank *rank);

/* Whether that will log the old bytes of a span that starts there. Undoing puts them back before all else. */
bool saving_has_set_aside(const struct rank *rank, const void *start);

/* The running event has done something that the model's reverse handler does not undo. */
void saving_forbid_reverse(struct rank *rank);

/* For an event that is passed over. */
void saving_save_void(struct rank *rank, struct lp *lp, const struct event *event);

#endif
