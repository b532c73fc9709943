/* Regions, and the boxes that they stand for.
 *
 * A box has a range for each dimension of some class's space. One that the region has no part in is DDM_WHOLE, which no
 * region's range can be. A box with only those is void, and overlaps nothing. */
#ifndef HLA_REGIONS_REGION_H
#define HLA_REGIONS_REGION_H

#include "engine/regions/layer.h"
#include "hla/books.h"

struct bound {
    uint64_t dimension;
    struct ddm_range set, committed; /* empty at first */
};

struct region {
    struct use *uses;
    uint32_t number;
    uint16_t count;
    bool is_committed;
    struct bound bounds[]; /* in the order of their dimensions */
};

/* A bit for each dimension of a space. */
typedef uint64_t dimension_set;

static inline hla_region region_handle(const fw_lp *lp, const struct region *region)
{
    return (hla_region)federate_handle(lp->id) << 32 | region->number;
}

/* NULL unless it is one of the federate's own. */
static inline struct region *region_at(const fw_lp *lp, hla_region handle)
{
    const struct row *row = books_find(lp, ROW_REGION, handle, 0);
    return row ? row->pointer : NULL;
}

/* For a region that is to be used, and so must have been committed. */
hla_status region_find_usable(fw_lp *lp, hla_region handle, struct region **region);

/* `subject` names the attribute or the interaction class that those dimensions are available for. */
hla_status region_check_context(fw_lp *lp, const struct region *region, const struct space *space,
                                dimension_set available, const char *subject);

/* The available dimensions that the region omits take their default ranges. */
void region_realise(const fw_lp *lp, const struct region *region, const struct space *space, dimension_set available,
                    struct ddm_range *box);

void regions_resign(fw_lp *lp);

/* ---- dimensions.c ---- */

hla_status find_dimension(fw_lp *lp, hla_dimension handle, const fom_dimension **dimension);

/* Those of `space` that are available for an attribute of the class, or for an interaction class if that is NULL. */
dimension_set dimensions_available(const struct space *space, const fom_class *class, const fom_member *attribute);

/* Whether a subscriber with regions can be concerned: see subscription_is_wide. */
static inline bool is_routed_by_regions(const fom_class *class, const fom_member *attribute)
{
    return attribute->index && (class->dimensions.count || attribute->dimensions.count);
}

/* ---- Boxes ---- */

static inline bool range_is_present(struct ddm_range range)
{
    return range.upper != UINT64_MAX;
}

static inline bool box_is_void(const struct ddm_range *box, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++)
        if (range_is_present(box[i]))
            return false;
    return true;
}

/* By the standard's rule, which also asks for a dimension that both have. */
static inline bool regions_overlap(const struct ddm_range *one, const struct ddm_range *other, uint32_t dimensions)
{
    bool share = false;
    for (uint32_t i = 0; i < dimensions; i++)
        share |= range_is_present(one[i]) && range_is_present(other[i]);
    return share && boxes_overlap(one, other, dimensions);
}

/* Between the spaces of a class and of a descendant, one of which has all the other's dimensions. Returns `box`, or
 * `room`, which it has filled in. */
static inline const struct ddm_range *box_in(const struct space *to, const struct space *from,
                                             const struct ddm_range *box, struct ddm_range *room)
{
    if (G_LIKELY(to->count == from->count))
        return box;
    for (uint32_t i = 0, at = 0; i < to->count; i++) {
        while (at < from->count && from->dimensions[at] < to->dimensions[i])
            at++;
        room[i] = at < from->count && from->dimensions[at] == to->dimensions[i] ? box[at] : DDM_WHOLE;
    }
    return room;
}

#endif
