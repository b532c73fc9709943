/* A hash table from two words to two words, which can live in a rollback heap.
 *
 * The calls that change a table take the heap that it lives in, and log their writes to that heap's log; the `struct
 * table` itself is the caller's to save. With a NULL heap the table lives in ordinary memory. Adding or removing a row
 * moves others. */
#ifndef ROLLBACK_TABLE_H
#define ROLLBACK_TABLE_H

#include "rollback/heap.h"

struct key {
    uint64_t id;
    uint64_t kind; /* never 0 */
};

struct row {
    struct key key;
    union {
        uint64_t words[2];
        void *pointer;
    };
};

/* All zero is an empty table. */
struct table {
    struct row *rows;
    uint32_t count, capacity;
};

static inline uint32_t table_home(const struct table *table, struct key key)
{
    /* Multiples of the golden ratio spread consecutive keys evenly, so that most rows are at home. */
    uint64_t mixed = key.id * 0x9e3779b97f4a7c15 + key.kind * 0xc2b2ae3d27d4eb4f;
    return (uint32_t)((mixed >> 32) * table->capacity >> 32);
}

static inline uint32_t table_after(const struct table *table, uint32_t at)
{
    return at + 1 == table->capacity ? 0 : at + 1;
}

static inline struct row *table_find(const struct table *table, struct key key)
{
    if (table->count == 0)
        return NULL;
    for (uint32_t at = table_home(table, key);; at = table_after(table, at)) {
        struct row *row = &table->rows[at];
        if (row->key.id == key.id && row->key.kind == key.kind)
            return row;
        if (row->key.kind == 0)
            return NULL;
    }
}

/* Returns the row for `key`, ready to be written; a new one is zero. NULL if the heap is full. */
struct row *table_edit(struct table *table, const struct heap *heap, struct key key);
void table_remove(struct table *table, const struct heap *heap, struct row *row);

/* Removes the rows for which `is_stale` holds, and grows the table if few were: so pruning whenever it is full has a
 * constant cost for each row. Returns false if the heap is full. */
bool table_prune(struct table *table, const struct heap *heap, bool (*is_stale)(const struct row *, void *),
                 void *context);
void table_clear(struct table *table, const struct heap *heap);

/* Whether the next new row makes the table grow. There may be millions of small tables, and so those are kept fuller.
 */
static inline bool table_is_full(const struct table *table)
{
    enum { SMALL_ROWS = 64 };
    return table->count >=
           table->capacity - table->capacity / 4 - (table->capacity > SMALL_ROWS ? table->capacity / 8 : 0);
}

/* The row after `row`, or the first if that is NULL. NULL at the end. */
struct row *table_next(const struct table *table, const struct row *row);

#endif
