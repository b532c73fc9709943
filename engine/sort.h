/* Sorts events by position and receiver, in time about linear in their number however they are spread. */
#ifndef ENGINE_SORT_H
#define ENGINE_SORT_H

#include "engine/event.h"

struct sort_item {
    uint64_t key;
    const struct event *event;
};

/* All zero is a valid sorter. */
struct sorter {
    struct sort_item *items, *scratch;
    uint32_t *counts;
    size_t capacity;
};

/* Makes room for `count` items, losing the present ones. */
void sorter_reserve(struct sorter *sorter, size_t count);

/* Sorts the first `count` items, whose keys are their events' times, from `least` to `greatest`. */
void sorter_sort(struct sorter *sorter, size_t count, uint64_t least, uint64_t greatest);
void sorter_destroy(struct sorter *sorter);

#endif
