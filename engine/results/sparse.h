/* An array with 32-bit keys that takes memory only around the cells in use: a histogram's bins, or a table's column. */
#ifndef ENGINE_RESULTS_SPARSE_H
#define ENGINE_RESULTS_SPARSE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A cell with no bit set is not in use. */
union cell {
    uint64_t count;
    double real;
};

struct keyed_cell {
    uint64_t key;
    union cell cell;
};

/* All zero is empty. */
struct sparse {
    GHashTable *pages;
};

union cell *sparse_at(struct sparse *sparse, uint32_t key);
void sparse_clear(struct sparse *sparse);

/* Moves the cells from `first` up to `end` to a new one. */
struct sparse sparse_take(struct sparse *sparse, const uint32_t *keys, size_t count);

/* A keyed_cell for each cell in use, by key. */
GArray *sparse_list(const struct sparse *sparse);

/* Merging adds the counts. That also copies a real number to a cell that is not in use. A NULL `is_wanted` takes all.
 */
GVariant *sparse_pack(const struct sparse *sparse);
void sparse_merge_packed(struct sparse *sparse, GVariant *packed, bool (*is_wanted)(uint32_t key, void *context),
                         void *context);

#endif
