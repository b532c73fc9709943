#include "engine/commit.h"

#include "engine/history.h"
#include "engine/outside/outside.h"
#include "engine/placement/graph.h"

static inline void note_committed(struct rank *rank, const struct event *event)
{
    if (position_before(&rank->last_committed, &event->at))
        rank->last_committed = event->at;
}

static inline void commit_act(struct rank *rank, const struct entry *entry)
{
    if (entry->type == ENTRY_RESULT) {
        const struct result_entry *result = (const struct result_entry *)entry;
        result_commit(result->result, &result->sample);
    } else if (entry->type == ENTRY_HISTORY) {
        history_free(rank, ((const struct history_entry *)entry)->replaced);
    } else if (entry->type == ENTRY_WEIGHT) {
        rank->sent_bytes -= ((const struct weight_entry *)entry)->bytes;
    } else if (entry->type == ENTRY_LEAVE) {
        member_end(rank, ((const struct member_entry *)entry)->member);
    } else {
        recording_count(rank, ((const struct link_entry *)entry)->from, ((const struct link_entry *)entry)->to);
    }
}

/* Stops before the event after the first `most`. */
static inline __attribute__((always_inline)) const struct event *commit(struct rank *rank, bool all, uint32_t most)
{
    for (const struct entry *entry; (entry = journal_oldest(&rank->journal)); journal_drop(&rank->journal, entry)) {
        if (entry->type == ENTRY_EVENT || entry->type == ENTRY_UNDONE_EVENT) {
            const struct event *event = &((const struct event_entry *)entry)->event;
            bool is_live = entry->type == ENTRY_EVENT;
            if (most-- == 0 || (is_live && !all && !position_before(&event->at, &rank->gvt.value)))
                return event;
            rank->journal_events--;
            rank->stretches.dropped_events++;
            if (!is_live)
                continue;
            if (all) /* GVT may not have passed it, so nothing else would stop a rollback from following the chain */
                lp_at(&rank->placement, event->receiver)->core.newest = NULL;
            if (!(event->flags & EVENT_VOID))
                note_committed(rank, event);
            else if (rank->outside)
                outside_note_final(rank->outside, &event->at);
            if (event->flags & EVENT_PAYLOAD && !event_is_kept_by_group(event))
                payload_release(&rank->payloads, event->payload);
        } else if (entry_has_effect(entry->type)) {
            commit_act(rank, entry);
        }
    }
    return NULL;
}

const struct event *commit_fossils(struct rank *rank)
{
    return commit(rank, false, UINT32_MAX);
}

void commit_all(struct rank *rank)
{
    commit(rank, true, UINT32_MAX);
}

void commit_cut_chains(struct rank *rank)
{
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));)
        lp->core.newest = NULL;
}

/* ---- Stretches ---- */

void commit_end_stretch(struct rank *rank)
{
    struct stretches *stretches = &rank->stretches;
    const struct event_entry *last = g_steal_pointer(&stretches->last_event);
    if (!last)
        return;
    *vector_push(&stretches->all) =
        (struct stretch){journal_end(&rank->journal), stretches->dropped_events + rank->journal_events,
                         stretches->has_effects ? NULL : last};
    stretches->has_effects = false;
}

/* Returns false if GVT has not passed it. */
static bool commit_stretch(struct rank *rank, const struct stretch *stretch)
{
    struct stretches *stretches = &rank->stretches;
    if (stretch->events <= stretches->dropped_events)
        return true;
    uint32_t count = (uint32_t)(stretch->events - stretches->dropped_events);
    if (!stretch->last_event || stretch->last_event->entry.type != ENTRY_EVENT) {
        commit(rank, false, count);
        return stretches->dropped_events == stretch->events;
    }
    if (!position_before(&stretch->last_event->event.at, &rank->gvt.value))
        return false;
    note_committed(rank, &stretch->last_event->event);
    journal_drop_to(&rank->journal, stretch->end);
    rank->journal_events -= count;
    stretches->dropped_events += count;
    return true;
}

void commit_stretches(struct rank *rank)
{
    struct stretches *stretches = &rank->stretches;
    while (stretches->oldest < stretches->all.count && commit_stretch(rank, &stretches->all.items[stretches->oldest]))
        stretches->oldest++;
    vector_drop_if_half(&stretches->all, &stretches->oldest);
}
