/* The pending set: a ladder of calendars, with no width to tune.
 *
 * An event is appended, unsorted, to a bucket of a rung. When its turn comes a bucket is sorted into the run or, if it
 * is too full, spread over a finer rung that fits the times that it really holds. An event that belongs before the end
 * of the run goes to a small heap. So everything in the buckets is after `boundary`, and all else is not. */
#ifndef ENGINE_QUEUE_H
#define ENGINE_QUEUE_H

#include "engine/sort.h"

enum {
    CHUNK_BYTES = 1024,
    QUEUE_RUNGS = 16,
    QUEUE_LOOK_AHEAD = 8,                     /* events: time enough to fetch an LP from memory */
    QUEUE_PADDING = 2 * QUEUE_LOOK_AHEAD + 1, /* and before that, the event itself */
    QUEUE_SMALL_HEAP = 48,
    QUEUE_TRAY = 32,
};

/* Chunks are aligned to their size and end with an event, so a bucket needs only the address of its next free place:
 * NULL, or any other multiple of the size, means that it needs another chunk. */
typedef struct event *bucket;

struct rung {
    int64_t start;
    int64_t last_time; /* later events belong to an outer rung */
    uint64_t current;
    uint64_t overflow; /* the last bucket, for all that is later than the rung was made for */
    unsigned shift;
    size_t capacity;
    bucket *buckets;
};

struct queue {
    const struct sort_item *next, *end; /* the run */
    VECTOR(struct event) heap;
    struct position boundary;
    struct rung *rung; /* the finest */
    size_t count;
    size_t bytes;       /* of the chunks in use */
    struct event taken; /* from the heap */
    struct event never;
    bucket run_chunks;
    struct sorter sorter;
    struct pool chunks;
    struct rung rungs[QUEUE_RUNGS];

    /* New events on their way to the buckets. A new event's time is often still being computed, and a store to an
     * address that depends on it would hold up the next event. */
    uint32_t tray_count;
    struct event tray[QUEUE_TRAY];
};

void queue_init(struct queue *queue);
void queue_destroy(struct queue *queue);

/* Removes the events for which `is_dead` holds. */
void queue_sweep(struct queue *queue, bool (*is_dead)(const struct event *, void *), void *context);

/* In any order. The events stay where they are until the queue is next used. */
void queue_visit(struct queue *queue, void (*visit)(const struct event *, void *), void *context);

void queue_empty_tray(struct queue *queue);
/* The position comes in parts, so that callers can keep it in registers. */
struct event *queue_heap_place(struct queue *queue, int64_t time, uint64_t tie, uint64_t serial, uint32_t receiver);
const struct event *queue_peek_slowly(struct queue *queue);
const struct event *queue_take_from_heap(struct queue *queue);

static inline struct event *queue_tray_place(struct queue *queue)
{
    if (G_UNLIKELY(queue->tray_count == QUEUE_TRAY))
        queue_empty_tray(queue);
    return &queue->tray[queue->tray_count++];
}

/* Adds an event, of which the caller must fill in the rest before the next call. */
static inline struct event *queue_add_for(struct queue *queue, struct position at, uint32_t receiver)
{
    queue->count++;
    struct event *event = G_LIKELY(position_before(&queue->boundary, &at))
                              ? queue_tray_place(queue)
                              : queue_heap_place(queue, at.time, at.tie, at.serial, receiver);
    event->at = at;
    event->receiver = receiver;
    return event;
}

static inline void queue_push(struct queue *queue, const struct event *event)
{
    *queue_add_for(queue, event->at, event->receiver) = *event;
}

/* The earliest event, which is valid until the queue changes. An empty queue has one at POSITION_NEVER. */
static inline const struct event *queue_peek(struct queue *queue)
{
    if (G_UNLIKELY(queue->next == queue->end || queue->heap.count > QUEUE_SMALL_HEAP))
        return queue_peek_slowly(queue);
    const struct event *event = queue->next->event;
    return queue->heap.count && event_before(queue->heap.items, event) ? queue->heap.items : event;
}

/* Removes `earliest`, which queue_peek has just returned. The result is valid until the next peek or sweep. */
static inline const struct event *queue_take(struct queue *queue, const struct event *earliest)
{
    queue->count--;
    if (earliest == queue->heap.items)
        return queue_take_from_heap(queue);
    queue->next++;
    return earliest;
}

/* An event that is likely to come up soon. */
static inline const struct event *queue_coming(const struct queue *queue)
{
    __builtin_prefetch(&queue->next[QUEUE_PADDING - 1].event->receiver);
    return queue->next[QUEUE_LOOK_AHEAD].event;
}

#endif
