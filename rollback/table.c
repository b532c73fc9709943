/* Open addressing with linear probing. Removal shifts rows back, so there are no markers to clean up. */
#include "rollback/table.h"

/* Each later capacity is one more than twice the last. So the rows fill a size class of the heap, and fit one extent.
 * The first step is long, so that a small heap is not left with much that it has outgrown. */
enum { FIRST_CAPACITY = 9, SECOND_CAPACITY = 55 };

static void will_write(const struct heap *heap, struct row *row)
{
    if (heap)
        journal_will_write(&heap->log, row, sizeof *row);
}

static struct row *free_row(const struct table *table, struct key key)
{
    uint32_t at = table_home(table, key);
    while (table->rows[at].key.kind)
        at = table_after(table, at);
    return &table->rows[at];
}

static bool grow(struct table *table, const struct heap *heap)
{
    struct table grown = {.count = table->count,
                          .capacity = table->capacity ? MAX(2 * table->capacity + 1, SECOND_CAPACITY) : FIRST_CAPACITY};
    grown.rows = heap ? heap_allocate(heap, grown.capacity * sizeof(struct row)) : g_new0(struct row, grown.capacity);
    if (!grown.rows)
        return false;
    for (struct row *row = table_next(table, NULL); row; row = table_next(table, row))
        *free_row(&grown, row->key) = *row;
    table_clear(table, heap);
    *table = grown;
    return true;
}

struct row *table_edit(struct table *table, const struct heap *heap, struct key key)
{
    struct row *row = table_find(table, key);
    if (row) {
        will_write(heap, row);
        return row;
    }
    if (table_is_full(table) && !grow(table, heap))
        return NULL;
    row = free_row(table, key);
    will_write(heap, row);
    *row = (struct row){.key = key};
    table->count++;
    return row;
}

static uint32_t distance(const struct table *table, uint32_t from, uint32_t to)
{
    return to >= from ? to - from : to + table->capacity - from;
}

void table_remove(struct table *table, const struct heap *heap, struct row *row)
{
    uint32_t hole = (uint32_t)(row - table->rows);
    for (uint32_t at = table_after(table, hole); table->rows[at].key.kind; at = table_after(table, at)) {
        if (distance(table, table_home(table, table->rows[at].key), at) >= distance(table, hole, at)) {
            will_write(heap, &table->rows[hole]);
            table->rows[hole] = table->rows[at];
            hole = at;
        }
    }
    will_write(heap, &table->rows[hole]);
    table->rows[hole].key = (struct key){0};
    table->count--;
}

bool table_prune(struct table *table, const struct heap *heap, bool (*is_stale)(const struct row *, void *),
                 void *context)
{
    for (uint32_t at = 0; at < table->capacity; at++)
        while (table->rows[at].key.kind && is_stale(&table->rows[at], context))
            table_remove(table, heap, &table->rows[at]);
    return table->count <= table->capacity / 4 || grow(table, heap);
}

void table_clear(struct table *table, const struct heap *heap)
{
    if (heap)
        heap_free(heap, table->rows);
    else
        g_free(table->rows);
    *table = (struct table){0};
}

struct row *table_next(const struct table *table, const struct row *row)
{
    for (size_t at = row ? (size_t)(row - table->rows) + 1 : 0; at < table->capacity; at++)
        if (table->rows[at].key.kind)
            return &table->rows[at];
    return NULL;
}
