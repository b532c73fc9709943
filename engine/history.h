/* A snapshot of an LP, and the events that it has run since. Histories live outside the journal, so an idle LP holds up
 * no fossil collection. */
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "engine/rank.h"

struct history {
    struct snapshot *snapshot;
    struct pool *pool; /* that the snapshot is from, if any */
    size_t snapshot_bytes, event_bytes;
    uint32_t interval;
    bool is_stale;        /* the LP has been rolled back, and is yet to be replayed */
    double replay_credit; /* in seconds: once replays have used it up, it takes no more events */
    VECTOR(struct event) events;
};

/* For the running LP, which consists of `spans`, and for at most `interval` events. */
struct history *history_open(struct rank *rank, const struct span *spans, unsigned count, double interval);

/* These two accept NULL. */
bool history_has_room(const struct history *history);
void history_free(struct rank *rank, struct history *history);

void history_add(struct rank *rank, struct history *history, const struct event *event);
void history_drop_last(struct rank *rank, struct history *history);

/* No event that is in an LP's present history may still be undone. */
void history_free_all(struct rank *rank);

#endif
