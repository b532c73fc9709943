/* An exact index of boxes, which finds those that overlap another.
 *
 * A box is an array of one range for each of the index's dimensions, and is copied. No range may be empty. Two boxes
 * overlap if they do in every dimension, so a dimension that a region lacks is passed as DDM_WHOLE. Many boxes may be
 * equal, and may have equal values. Searches report in no particular order. No change takes more than logarithmic
 * time, but for the doubling of the table of handles. */
#ifndef DDM_INDEX_H
#define DDM_INDEX_H

#include <stdbool.h>
#include <stdint.h>

/* From `lower` up to, but not including, `upper`. */
struct ddm_range {
    uint64_t lower, upper;
};

#define DDM_WHOLE ((struct ddm_range){0, UINT64_MAX})

/* Names a box from its insertion to its removal, after which it is used again. */
typedef uint32_t ddm_handle;

enum ddm_instructions { DDM_PLAIN, DDM_AVX2, DDM_AVX512 };

/* May be moved in memory. While it is empty it owns none. */
struct ddm_index {
    struct ddm_node *root;
    union ddm_place *places; /* by handle */
    uint32_t count;          /* of boxes */
    uint32_t places_used, first_free;
    uint32_t dimensions : 30;
    uint32_t instructions : 2; /* the best that the processor has; a test may lower it */
};

/* All zero is empty. Set `count` to 0 to use it again, and g_free `values` at the end. */
struct ddm_hits {
    uint32_t *values;
    uint32_t count, capacity;
};

/* Must not change the index. */
typedef void ddm_visitor(void *context, uint32_t value);

void ddm_init(struct ddm_index *index, uint32_t dimensions);
/* Removes every box. */
void ddm_clear(struct ddm_index *index);

ddm_handle ddm_insert(struct ddm_index *index, const struct ddm_range *box, uint32_t value);
void ddm_move(struct ddm_index *index, ddm_handle handle, const struct ddm_range *box);
void ddm_remove(struct ddm_index *index, ddm_handle handle);
/* Returns the value, and fills in `box` unless that is NULL. */
uint32_t ddm_get(const struct ddm_index *index, ddm_handle handle, struct ddm_range *box);

/* Appends the value of each box that overlaps `box`. It is faster than a visit. */
void ddm_collect(const struct ddm_index *index, const struct ddm_range *box, struct ddm_hits *hits);
/* The same for up to DDM_MANY boxes, whose misses of the caches then overlap. `ends` gets the hits' count after each.
 */
enum { DDM_MANY = 16 };
void ddm_collect_many(const struct ddm_index *index, const struct ddm_range *const *boxes, uint32_t count,
                      struct ddm_hits *hits, uint32_t *ends);
void ddm_visit(const struct ddm_index *index, const struct ddm_range *box, ddm_visitor *visitor, void *context);
bool ddm_any(const struct ddm_index *index, const struct ddm_range *box);

#endif
