#include "engine/history.h"

/* A history's events may take this much, or this part of what its snapshot takes. */
enum { LEAST_HISTORY_BYTES = 2048, SNAPSHOTS_FOR_A_HISTORY = 3 };

/* At the best interval, a history's replays cost as much as its snapshot. More shows that it was chosen in calmer
 * times. */
enum { SNAPSHOTS_FOR_REPLAYS = 2 };

/* A pool has huge pages, and so far fewer faults than malloc has. */
enum { LARGEST_POOLED_BYTES = 256 << 10 };

static size_t event_bytes(const struct event *event)
{
    return sizeof *event + (event->flags & EVENT_PAYLOAD ? event->payload->size : 0);
}

void history_add(struct rank *rank, struct history *history, const struct event *event)
{
    struct turn turn = {event->at, rank->lp->id};
    if (turn_before(rank->meetings.latest_in_history, turn))
        rank->meetings.latest_in_history = turn;
    *vector_push(&history->events) = *event;
    if (event->flags & EVENT_PAYLOAD)
        event->payload->references++;
    history->event_bytes += event_bytes(event);
    rank->history_bytes += sizeof *event;
}

void history_drop_last(struct rank *rank, struct history *history)
{
    const struct event *event = &history->events.items[--history->events.count];
    history->event_bytes -= event_bytes(event);
    rank->history_bytes -= sizeof *event;
    event_release(&rank->payloads, event);
}

void history_free(struct rank *rank, struct history *history)
{
    if (!history)
        return;
    while (history->events.count)
        history_drop_last(rank, history);
    rank->history_bytes -= history->snapshot_bytes;
    g_free(history->events.items);
    if (history->pool)
        pool_give(history->pool, history->snapshot);
    else
        g_free(history->snapshot);
    g_free(history);
}

void history_free_all(struct rank *rank)
{
    for (struct lp *lp = NULL; rank->history_bytes && (lp = lp_after(&rank->placement, lp));)
        history_free(rank, g_steal_pointer(&lp->history));
    for (uint32_t i = 0; rank->history_bytes == 0 && i < rank->placement.set_count; i++)
        pool_destroy(&rank->placement.sets[i].snapshots);
}

bool history_has_room(const struct history *history)
{
    return history && history->events.count < history->interval && history->replay_credit >= 0 &&
           history->event_bytes < MAX(history->snapshot_bytes / SNAPSHOTS_FOR_A_HISTORY, LEAST_HISTORY_BYTES);
}

struct history *history_open(struct rank *rank, const struct span *spans, unsigned count, double interval)
{
    double began = rank_seconds(rank);
    struct history *history = g_new(struct history, 1);
    size_t size = (snapshot_size(spans, count) + CACHE_LINE_BYTES - 1) & -(size_t)CACHE_LINE_BYTES;
    struct pool *pool = count == 1 && size <= LARGEST_POOLED_BYTES ? &rank->set->snapshots : NULL;
    *history = (struct history){.snapshot = snapshot_take(pool ? pool_take(pool, size) : g_malloc(size), spans, count),
                                .pool = pool,
                                .snapshot_bytes = spans_size(spans, count),
                                .interval = (uint32_t)MIN(interval, UINT32_MAX)};
    saving_costs_add_copy(&rank->set->costs, history->snapshot_bytes, rank_seconds(rank) - began);
    history->replay_credit = SNAPSHOTS_FOR_REPLAYS * saving_costs_of_copy(&rank->set->costs, history->snapshot_bytes);
    rank->history_bytes += history->snapshot_bytes;
    rank->figures.snapshots++;
    return history;
}
