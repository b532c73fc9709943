/* An index of boxes, with a record for each. Its searches give the records' numbers. */
#ifndef ENGINE_REGIONS_SHELF_H
#define ENGINE_REGIONS_SHELF_H

#include "ddm/index.h"
#include "engine/vector.h"

/* The start of every record. */
struct shelved {
    ddm_handle handle;
    bool is_there;
};

struct shelf {
    struct ddm_index index;
    char *records;
    size_t record_size;
    uint32_t used, capacity;
    VECTOR(uint32_t) unused;
};

static inline void *shelf_at(const struct shelf *shelf, uint32_t number)
{
    return shelf->records + number * shelf->record_size;
}

void shelf_init(struct shelf *shelf, uint32_t dimensions, size_t record_size);
void shelf_clear(struct shelf *shelf);

/* Returns the record's number. The rest of it is the caller's to fill in. Other records may move. */
uint32_t shelf_put(struct shelf *shelf, const struct ddm_range *box);
void shelf_remove(struct shelf *shelf, uint32_t number);
/* Replaces a record by copies of it for what lies outside `cut`, which overlaps its box. Leaves the rest of the box in
 * `inside`. */
void shelf_cut(struct shelf *shelf, uint32_t number, const struct ddm_range *cut, struct ddm_range *inside);

void shelf_get_box(const struct shelf *shelf, uint32_t number, struct ddm_range *box);

#endif
