/* Groups whose members and multicasts have boxes, for a layer. All the boxes of a group have the same dimensions.
 *
 * A multicast with boxes reaches the members whose box overlaps one of them, and all that have none. A multicast
 * without boxes reaches every member. An LP gets it once, however many of its memberships are reached. */
#ifndef ENGINE_REGIONS_LAYER_H
#define ENGINE_REGIONS_LAYER_H

#include "ddm/index.h"
#include "engine/layer.h"

struct layer_boxes {
    const struct ddm_range *ranges; /* box after box */
    uint32_t dimensions, count;
    bool is_move; /* there are two, and it reaches only the members whose box overlaps just one of them */
};

/* `key`, which is not 0, tells this membership from the LP's others in the group. Joining again with it replaces the
 * box, or the way of joining. */
void layer_join_box(fw_lp *lp, fw_group group, uint64_t key, bool early, const struct ddm_range *box,
                    uint32_t dimensions);
void layer_leave_box(fw_lp *lp, fw_group group, uint64_t key);

/* Like layer_draft, for a multicast with at least one box. They are copied. */
void *layer_draft_with_boxes(fw_lp *lp, size_t size, const struct layer_boxes *boxes);

/* How many zero-delay steps into its time the running event is. A stage's steps are all above the last stage's. */
uint32_t layer_step(const fw_lp *lp);

static inline bool boxes_overlap(const struct ddm_range *one, const struct ddm_range *other, uint32_t dimensions)
{
    bool overlap = true;
    for (uint32_t i = 0; i < dimensions; i++)
        overlap &= (one[i].lower < other[i].upper) & (other[i].lower < one[i].upper);
    return overlap;
}

static inline void box_widen(struct ddm_range *hull, const struct ddm_range *box, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++)
        hull[i] = (struct ddm_range){MIN(hull[i].lower, box[i].lower), MAX(hull[i].upper, box[i].upper)};
}

/* Whether a member with that box is reached. */
static inline bool boxes_reach(const struct layer_boxes *boxes, const struct ddm_range *box)
{
    uint32_t overlaps = 0;
    for (size_t i = 0; i < boxes->count; i++)
        overlaps += boxes_overlap(boxes->ranges + i * boxes->dimensions, box, boxes->dimensions);
    return boxes->is_move ? overlaps == 1 : overlaps > 0;
}

#endif
