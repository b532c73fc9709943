#include "engine/queue.h"

#include <math.h>
#include <string.h>

enum { CHUNK_EVENTS = 21 };

struct chunk {
    struct chunk *older;
    size_t events_before; /* in the older chunks, which are full */
    struct event events[CHUNK_EVENTS];
};
_Static_assert(sizeof(struct chunk) == CHUNK_BYTES, "a chunk ends with an event");

/* A rung has about this many buckets for each square root of its events. More buckets mean fewer arrivals for the
 * heap and smaller sorts; fewer keep the buckets' ends in the cache. */
static const double buckets_per_root = 6;
/* A bucket is sorted, not spread, up to this many events for each square root of all that are pending. */
static const double sorted_per_root = 8;
enum { ALWAYS_SORTED = 16 };

static struct chunk *newest_chunk(bucket end)
{
    return end ? (struct chunk *)((uintptr_t)(end - 1) & -(uintptr_t)CHUNK_BYTES) : NULL;
}

static size_t chunk_fill(const struct chunk *chunk, bucket end)
{
    return chunk == newest_chunk(end) ? (size_t)(end - chunk->events) : CHUNK_EVENTS;
}

static size_t bucket_size(bucket end)
{
    return end ? newest_chunk(end)->events_before + chunk_fill(newest_chunk(end), end) : 0;
}

static void prefetch_chunk(const struct chunk *chunk)
{
    if (chunk)
        prefetch(chunk, CHUNK_BYTES);
}

/* Returns the next older chunk. */
static struct chunk *free_chunk(struct queue *queue, struct chunk *chunk)
{
    struct chunk *older = chunk->older;
    pool_give(&queue->chunks, chunk);
    queue->bytes -= CHUNK_BYTES;
    return older;
}

static void add_chunk(struct queue *queue, bucket *place)
{
    struct chunk *chunk = pool_take(&queue->chunks, CHUNK_BYTES);
    queue->bytes += CHUNK_BYTES;
    chunk->older = newest_chunk(*place);
    chunk->events_before = bucket_size(*place);
    *place = chunk->events;
}

static inline struct event *bucket_place(struct queue *queue, bucket *place)
{
    if (G_UNLIKELY((uintptr_t)*place % CHUNK_BYTES == 0))
        add_chunk(queue, place);
    return (*place)++;
}

static inline bucket *bucket_for(struct queue *queue, int64_t time)
{
    struct rung *rung = queue->rung;
    while (G_UNLIKELY(time > rung->last_time))
        rung--;
    int64_t index = (time - rung->start) >> rung->shift;
    return &rung->buckets[CLAMP(index, (int64_t)rung->current, (int64_t)rung->overflow)];
}

/* In three passes, so that the processor can overlap the work for all the events. */
static void put_in_buckets(struct queue *queue, const struct event *events, size_t count)
{
    bucket *buckets[MAX((int)QUEUE_TRAY, (int)CHUNK_EVENTS)];
    struct event *places[G_N_ELEMENTS(buckets)];
    for (size_t i = 0; i < count; i++)
        buckets[i] = bucket_for(queue, events[i].at.time);
    for (size_t i = 0; i < count; i++)
        places[i] = bucket_place(queue, buckets[i]);
    for (size_t i = 0; i < count; i++)
        *places[i] = events[i];
}

void queue_empty_tray(struct queue *queue)
{
    put_in_buckets(queue, queue->tray, queue->tray_count);
    queue->tray_count = 0;
}

/* The items after the run are there for queue_coming. */
static void open_run(struct queue *queue, size_t count)
{
    struct sort_item *items = queue->sorter.items;
    for (size_t i = 0; i < QUEUE_PADDING; i++)
        items[count + i].event = &queue->never;
    queue->next = items;
    queue->end = items + count;
}

static void close_run(struct queue *queue)
{
    for (struct chunk *chunk = newest_chunk(queue->run_chunks); chunk;)
        chunk = free_chunk(queue, chunk);
    queue->run_chunks = NULL;
    open_run(queue, 0);
}

void queue_init(struct queue *queue)
{
    *queue = (struct queue){.never.at = POSITION_NEVER};
    queue->rung = queue->rungs;
    *queue->rung = (struct rung){.last_time = INT64_MAX, .capacity = 1, .buckets = g_new0(bucket, 1)};
    sorter_reserve(&queue->sorter, QUEUE_PADDING);
    open_run(queue, 0);
}

void queue_destroy(struct queue *queue)
{
    for (size_t i = 0; i < QUEUE_RUNGS; i++)
        g_free(queue->rungs[i].buckets);
    g_free(queue->heap.items);
    sorter_destroy(&queue->sorter);
    pool_destroy(&queue->chunks);
}

struct event *queue_heap_place(struct queue *queue, int64_t time, uint64_t tie, uint64_t serial, uint32_t receiver)
{
    struct event added = {{time, tie, serial}, receiver};
    size_t hole = queue->heap.count;
    (void)vector_push(&queue->heap);
    struct event *heap = queue->heap.items;
    for (; hole > 0 && event_before(&added, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    return &heap[hole];
}

const struct event *queue_take_from_heap(struct queue *queue)
{
    struct event *heap = queue->heap.items;
    queue->taken = heap[0];
    size_t count = --queue->heap.count, hole = 0;
    if (count == 0)
        return &queue->taken;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && event_before(&heap[child + 1], &heap[child]);
        if (!event_before(&heap[child], &heap[count]))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = heap[count];
    return &queue->taken;
}

/* Puts the heap and the rest of the run back in the current bucket. */
static void spill(struct queue *queue)
{
    bucket *current = &queue->rung->buckets[queue->rung->current];
    for (; queue->next != queue->end; queue->next++)
        *bucket_place(queue, current) = *queue->next->event;
    for (uint32_t i = 0; i < queue->heap.count; i++)
        *bucket_place(queue, current) = queue->heap.items[i];
    queue->heap.count = 0;
    queue->boundary = POSITION_START;
    close_run(queue);
}

/* Removes the earliest bucket that holds anything. It then counts as the finest rung's current one. */
static bucket take_bucket(struct queue *queue)
{
    for (;;) {
        struct rung *rung = queue->rung;
        while (rung->current < rung->overflow && !rung->buckets[rung->current])
            rung->current++;
        bucket end = rung->buckets[rung->current];
        rung->buckets[rung->current] = NULL;
        if (rung->current == rung->overflow && rung != queue->rungs)
            queue->rung--;
        if (end)
            return end;
    }
}

static void add_rung(struct queue *queue, int64_t least, int64_t greatest, size_t count)
{
    const struct rung *outer = queue->rung;
    struct rung *rung = ++queue->rung;
    rung->last_time = outer->last_time;
    if (outer->current < outer->overflow) {
        uint64_t bucket_end = (uint64_t)outer->start + ((outer->current + 1) << outer->shift);
        rung->last_time = (int64_t)MIN(bucket_end - 1, (uint64_t)outer->last_time);
    }
    uint64_t span = (uint64_t)(greatest - least);
    uint64_t wanted = CLAMP((size_t)(buckets_per_root * sqrt((double)count)), 2, MAX(count, 2));
    rung->start = least;
    rung->shift = span < wanted ? 0 : g_bit_storage(span / wanted);
    rung->current = 0;
    rung->overflow = (span >> rung->shift) + 1;
    if (rung->overflow >= rung->capacity) { /* otherwise its last use has left it empty */
        g_free(rung->buckets);
        rung->capacity = 2 * rung->overflow;
        rung->buckets = g_new0(bucket, rung->capacity);
    }
}

/* Returns false, and changes nothing, if all the events have one time. */
static bool spread(struct queue *queue, bucket end)
{
    int64_t least = INT64_MAX, greatest = 0;
    for (const struct chunk *chunk = newest_chunk(end); chunk; chunk = chunk->older) {
        prefetch_chunk(chunk->older);
        for (size_t i = 0, fill = chunk_fill(chunk, end); i < fill; i++) {
            least = MIN(least, chunk->events[i].at.time);
            greatest = MAX(greatest, chunk->events[i].at.time);
        }
    }
    if (least == greatest)
        return false;
    add_rung(queue, least, greatest, bucket_size(end));
    for (struct chunk *chunk = newest_chunk(end); chunk; chunk = free_chunk(queue, chunk)) {
        prefetch_chunk(chunk->older);
        put_in_buckets(queue, chunk->events, chunk_fill(chunk, end));
    }
    return true;
}

static void sort_into_run(struct queue *queue, bucket end)
{
    size_t count = bucket_size(end);
    sorter_reserve(&queue->sorter, count + QUEUE_PADDING);
    uint64_t least = UINT64_MAX, greatest = 0;
    for (const struct chunk *chunk = newest_chunk(end); chunk; chunk = chunk->older) {
        prefetch_chunk(chunk->older);
        struct sort_item *items = queue->sorter.items + chunk->events_before;
        for (size_t i = 0, fill = chunk_fill(chunk, end); i < fill; i++) {
            items[i] = (struct sort_item){(uint64_t)chunk->events[i].at.time, &chunk->events[i]};
            least = MIN(least, items[i].key);
            greatest = MAX(greatest, items[i].key);
        }
    }
    sorter_sort(&queue->sorter, count, least, greatest);
    queue->run_chunks = end;
    open_run(queue, count);
    queue->boundary = queue->end[-1].event->at;
}

static bool is_crowded(const struct queue *queue, size_t count)
{
    return count > ALWAYS_SORTED && queue->rung < &queue->rungs[QUEUE_RUNGS - 1] &&
           (count > queue->count / 2 ||
            (double)count * (double)count > sorted_per_root * sorted_per_root * (double)queue->count);
}

const struct event *queue_peek_slowly(struct queue *queue)
{
    /* Waiting until the heap outgrows the run keeps the cost of spilling constant for each event. */
    if (queue->heap.count > MAX((size_t)(queue->end - queue->next), QUEUE_SMALL_HEAP))
        spill(queue);
    if (queue->heap.count) {
        bool run_first = queue->next != queue->end && event_before(queue->next->event, queue->heap.items);
        return run_first ? queue->next->event : queue->heap.items;
    }
    if (queue->count == 0)
        return &queue->never;
    close_run(queue);
    queue_empty_tray(queue);
    bucket end = take_bucket(queue);
    while (is_crowded(queue, bucket_size(end)) && spread(queue, end))
        end = take_bucket(queue);
    sort_into_run(queue, end);
    return queue->next->event;
}

void queue_sweep(struct queue *queue, bool (*is_dead)(const struct event *, void *), void *context)
{
    spill(queue);
    queue_empty_tray(queue);
    for (struct rung *rung = queue->rungs; rung <= queue->rung; rung++) {
        for (bucket *place = &rung->buckets[rung->current]; place <= &rung->buckets[rung->overflow]; place++) {
            bucket end = *place;
            *place = NULL;
            for (struct chunk *chunk = newest_chunk(end); chunk; chunk = free_chunk(queue, chunk)) {
                for (size_t i = 0, fill = chunk_fill(chunk, end); i < fill; i++) {
                    if (is_dead(&chunk->events[i], context))
                        queue->count--;
                    else
                        *bucket_place(queue, place) = chunk->events[i];
                }
            }
        }
    }
}

void queue_visit(struct queue *queue, void (*visit)(const struct event *, void *), void *context)
{
    spill(queue);
    queue_empty_tray(queue);
    for (const struct rung *rung = queue->rungs; rung <= queue->rung; rung++) {
        for (const bucket *end = &rung->buckets[rung->current]; end <= &rung->buckets[rung->overflow]; end++) {
            for (const struct chunk *chunk = newest_chunk(*end); chunk; chunk = chunk->older) {
                prefetch_chunk(chunk->older);
                for (size_t i = 0, fill = chunk_fill(chunk, *end); i < fill; i++)
                    visit(&chunk->events[i], context);
            }
        }
    }
}
