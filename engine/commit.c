#include "engine/commit.h"

#include "engine/history.h"
#include "engine/outside/outside.h"
#include "engine/placement/graph.h"

static inline __attribute__((always_inline)) const struct event *commit(struct rank *rank, bool all)
{
    for (const struct entry *entry; (entry = journal_oldest(&rank->journal)); journal_drop(&rank->journal, entry)) {
        if (entry->type == ENTRY_EVENT) {
            const struct event *event = &((const struct event_entry *)entry)->event;
            if (all) /* GVT may not have passed it, so nothing else would stop a rollback from following the chain */
                lp_at(&rank->placement, event->receiver)->core.newest = NULL;
            else if (!position_before(&event->at, &rank->gvt.value))
                return event;
            if (!(event->flags & EVENT_VOID) && position_before(&rank->last_committed, &event->at))
                rank->last_committed = event->at;
            else if (G_UNLIKELY(event->flags & EVENT_VOID) && rank->outside)
                outside_note_final(rank->outside, &event->at);
            event_release(&rank->payloads, event);
            rank->journal_events--;
        } else if (entry->type == ENTRY_UNDONE_EVENT) {
            rank->journal_events--;
        } else if (entry->type == ENTRY_HISTORY) {
            history_free(rank, ((const struct history_entry *)entry)->replaced);
        } else if (entry->type == ENTRY_WEIGHT) {
            rank->sent_bytes -= ((const struct weight_entry *)entry)->bytes;
        } else if (entry->type == ENTRY_LEAVE) {
            member_end(rank, ((const struct member_entry *)entry)->member);
        } else if (entry->type == ENTRY_RESULT) {
            const struct result_entry *result = (const struct result_entry *)entry;
            result_commit(result->result, &result->sample);
        } else if (entry->type == ENTRY_LINK) {
            recording_count(rank, ((const struct link_entry *)entry)->from, ((const struct link_entry *)entry)->to);
        }
    }
    return NULL;
}

const struct event *commit_fossils(struct rank *rank)
{
    return commit(rank, false);
}

void commit_all(struct rank *rank)
{
    commit(rank, true);
}

void commit_cut_chains(struct rank *rank)
{
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));)
        lp->core.newest = NULL;
}
