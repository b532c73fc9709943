/* A distribution sort. Items are dealt into about as many cells as there are items, by the first word of the position
 * in which they differ. An insertion sort then has little left to do, except in crowded cells, which are dealt again.
 */
#include "engine/sort.h"

#include <string.h>

enum {
    CROWD = 24,          /* up to this many items, insertion is faster than dealing */
    MOST_CELLS_LOG = 16, /* keeps the counts in the cache */
};

enum word { WORD_TIME, WORD_TIE, WORD_SERIAL, WORD_RECEIVER };

struct range {
    uint64_t least, greatest;
};

static unsigned cells_log_for(size_t count)
{
    return MIN(g_bit_storage(count) + 1, MOST_CELLS_LOG);
}

void sorter_reserve(struct sorter *sorter, size_t count)
{
    if (count <= sorter->capacity)
        return;
    sorter_destroy(sorter);
    sorter->capacity = count + count / 4;
    sorter->items = g_new(struct sort_item, sorter->capacity);
    sorter->scratch = g_new(struct sort_item, sorter->capacity);
    sorter->counts = g_new(uint32_t, (size_t)1 << cells_log_for(sorter->capacity));
}

void sorter_destroy(struct sorter *sorter)
{
    g_free(sorter->items);
    g_free(sorter->scratch);
    g_free(sorter->counts);
    *sorter = (struct sorter){0};
}

static inline bool item_before(struct sort_item a, struct sort_item b)
{
    return a.key != b.key ? a.key < b.key : event_before(a.event, b.event);
}

/* `to` and `from` may be the same. */
static void insert_all(struct sort_item *to, const struct sort_item *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct sort_item item = from[i];
        size_t at = i;
        for (; at > 0 && item_before(item, to[at - 1]); at--)
            to[at] = to[at - 1];
        to[at] = item;
    }
}

static struct range load_keys(struct sort_item *items, size_t count, enum word word)
{
    struct range range = {UINT64_MAX, 0};
    for (size_t i = 0; i < count; i++) {
        const struct position *at = &items[i].event->at;
        uint64_t key = word == WORD_TIME     ? (uint64_t)at->time
                       : word == WORD_TIE    ? at->tie
                       : word == WORD_SERIAL ? at->serial
                                             : items[i].event->receiver;
        items[i].key = key;
        range.least = MIN(range.least, key);
        range.greatest = MAX(range.greatest, key);
    }
    return range;
}

/* Returns the size of the largest cell. */
static uint32_t deal(struct sort_item *to, const struct sort_item *from, size_t count, uint32_t *counts,
                     struct range range, unsigned shift)
{
    size_t cells = ((range.greatest - range.least) >> shift) + 1;
    memset(counts, 0, cells * sizeof *counts);
    for (size_t i = 0; i < count; i++)
        counts[(from[i].key - range.least) >> shift]++;
    uint32_t start = 0, largest = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t size = counts[cell];
        largest = MAX(largest, size);
        counts[cell] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[counts[(from[i].key - range.least) >> shift]++] = from[i];
    return largest;
}

static void sort(struct sort_item *items, struct sort_item *scratch, size_t count, uint32_t *counts, enum word word,
                 struct range range)
{
    if (count <= CROWD) {
        insert_all(items, items, count);
        return;
    }
    while (range.least == range.greatest) {
        if (word == WORD_RECEIVER)
            return;
        range = load_keys(items, count, ++word);
    }
    unsigned bits = g_bit_storage(range.greatest - range.least), cells_log = cells_log_for(count);
    unsigned shift = bits > cells_log ? bits - cells_log : 0;
    if (deal(scratch, items, count, counts, range, shift) <= CROWD) {
        insert_all(items, scratch, count);
        return;
    }
    memcpy(items, scratch, count * sizeof *items);
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint64_t cell = (items[start].key - range.least) >> shift;
        struct range part = {UINT64_MAX, 0};
        for (; end < count && (items[end].key - range.least) >> shift == cell; end++)
            part = (struct range){MIN(part.least, items[end].key), MAX(part.greatest, items[end].key)};
        sort(items + start, scratch + start, end - start, counts, word, part);
    }
}

void sorter_sort(struct sorter *sorter, size_t count, uint64_t least, uint64_t greatest)
{
    sort(sorter->items, sorter->scratch, count, sorter->counts, WORD_TIME, (struct range){least, greatest});
}
