/* Creating, changing and deleting regions. A handle is its creator's and a count; those of conveyed regions are a count
 * alone. */
#include "hla/regions/region.h"

#include "hla/objects.h"
#include "hla/regions/uses.h"

static hla_status find_own(fw_lp *lp, hla_region handle, struct region **region)
{
    TRY(check_joined(lp));
    *region = region_at(lp, handle);
    if (G_LIKELY(*region))
        return HLA_OK;
    hla_federate creator = (hla_federate)(handle >> 32);
    bool is_conveyed =
        federate_of(lp)->habits & HABIT_CONVEYING && handle - 1 < federation_of(lp)->facts.conveyed.count;
    if (is_conveyed || (creator != federate_handle(lp->id) && federation_set_with(federation_of(lp), creator)))
        return REFUSE(lp, HLA_REGION_NOT_CREATED_BY_THIS_FEDERATE, "the region %u.%u is another federate's", creator,
                      (uint32_t)handle);
    return REFUSE(lp, HLA_INVALID_REGION, "there is no region %u.%u", creator, (uint32_t)handle);
}

hla_status region_find_usable(fw_lp *lp, hla_region handle, struct region **region)
{
    TRY(find_own(lp, handle, region));
    return G_LIKELY((*region)->is_committed) ? HLA_OK
                                             : REFUSE(lp, HLA_INVALID_REGION, "the region has never been committed");
}

static const char *dimension_name(const fw_lp *lp, uint64_t handle)
{
    return fom_dimension_at(federation_of(lp)->fom, (fom_handle)handle)->name;
}

hla_status region_check_context(fw_lp *lp, const struct region *region, const struct space *space,
                                dimension_set available, const char *subject)
{
    for (uint32_t i = 0, at = 0; i < region->count; i++) {
        while (at < space->count && space->dimensions[at] < region->bounds[i].dimension)
            at++;
        if (at == space->count || space->dimensions[at] != region->bounds[i].dimension || !(available >> at & 1))
            return REFUSE(lp, HLA_INVALID_REGION_CONTEXT, "the region's dimension %s is not available for %s",
                          dimension_name(lp, region->bounds[i].dimension), subject);
    }
    return HLA_OK;
}

static struct ddm_range default_range(const fw_lp *lp, hla_dimension handle)
{
    const fom_dimension *dimension = fom_dimension_at(federation_of(lp)->fom, handle);
    uint64_t upper = MIN(dimension->default_upper, UINT64_MAX - 1);
    return dimension->default_lower < upper ? (struct ddm_range){dimension->default_lower, upper} : DDM_WHOLE;
}

void region_realise(const fw_lp *lp, const struct region *region, const struct space *space, dimension_set available,
                    struct ddm_range *box)
{
    for (uint32_t i = 0, at = 0; i < space->count; i++) {
        if (at < region->count && region->bounds[at].dimension == space->dimensions[i])
            box[i] = region->bounds[at++].committed;
        else
            box[i] = available >> i & 1 ? default_range(lp, space->dimensions[i]) : DDM_WHOLE;
    }
}

/* ---- Services ---- */

hla_status hla_create_region(fw_lp *lp, const hla_dimension *dimensions, size_t count, hla_region *region)
{
    WATCH(hla_create_region, dimensions, count, region);
    TRY(check_joined(lp));
    hla_dimension sorted[HLA_MAX_DIMENSIONS];
    uint32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(find_dimension(lp, dimensions[i], &(const fom_dimension *){NULL}));
        if (!facts_add_dimension(sorted, &distinct, dimensions[i]))
            return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "a region can have at most %d dimensions", HLA_MAX_DIMENSIONS);
    }
    if (books_read(lp, ROW_COUNTS, REGIONS, 0, 0) == UINT32_MAX)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "a federate can create at most %u regions", UINT32_MAX);

    struct region *made = layer_allocate(lp, sizeof *made + distinct * sizeof *made->bounds);
    made->number = (uint32_t)++books_edit(lp, ROW_COUNTS, REGIONS, 0)->words[0];
    made->count = (uint16_t)distinct;
    for (uint32_t i = 0; i < distinct; i++)
        made->bounds[i].dimension = sorted[i];
    books_edit(lp, ROW_REGION, region_handle(lp, made), 0)->pointer = made;
    federate_of(lp)->habits |= HABIT_REGIONS;
    *region = region_handle(lp, made);
    return HLA_OK;
}

static hla_status refuse_dimension(fw_lp *lp, hla_dimension handle)
{
    const fom_dimension *dimension = fom_dimension_at(federation_of(lp)->fom, handle);
    return dimension ? REFUSE(lp, HLA_REGION_DOES_NOT_CONTAIN_SPECIFIED_DIMENSION, "the region has no dimension %s",
                              dimension->name)
                     : REFUSE(lp, HLA_REGION_DOES_NOT_CONTAIN_SPECIFIED_DIMENSION,
                              "the region has no dimension with the handle %u, and neither has the FOM", handle);
}

static hla_status find_bound(fw_lp *lp, hla_region handle, hla_dimension dimension, struct bound **bound)
{
    struct region *region;
    TRY(find_own(lp, handle, &region));
    for (*bound = region->bounds; *bound < region->bounds + region->count; ++*bound)
        if ((*bound)->dimension == dimension)
            return HLA_OK;
    return refuse_dimension(lp, dimension);
}

hla_status hla_set_range_bounds(fw_lp *lp, hla_region region, hla_dimension dimension, hla_range range)
{
    WATCH(hla_set_range_bounds, region, dimension, range);
    struct bound *bound;
    TRY(find_bound(lp, region, dimension, &bound));
    uint64_t limit = MIN(fom_dimension_at(federation_of(lp)->fom, dimension)->upper_bound, UINT64_MAX - 1);
    if (range.lower >= range.upper || range.upper > limit)
        return REFUSE(lp, HLA_INVALID_RANGE_BOUND,
                      "[%" G_GUINT64_FORMAT ", %" G_GUINT64_FORMAT ") is not a range within [0, %" G_GUINT64_FORMAT
                      ") of %s",
                      range.lower, range.upper, limit, dimension_name(lp, dimension));
    layer_will_write(lp, &bound->set, sizeof bound->set);
    bound->set = (struct ddm_range){range.lower, range.upper};
    federate_of(lp)->has_edited_books = true;
    return HLA_OK;
}

/* NULL unless the handle is that of a region of the message being delivered. */
static const struct ddm_range *conveyed_box(const fw_lp *lp, hla_region handle)
{
    const struct area *conveyed = &federation_of(lp)->facts.conveyed;
    return federate_of(lp)->habits & HABIT_CONVEYING && handle - 1 < conveyed->count
               ? conveyed->boxes + (handle - 1) * conveyed->space->count
               : NULL;
}

static hla_status check_set(fw_lp *lp, const struct bound *bound)
{
    return bound->set.upper ? HLA_OK
                            : REFUSE(lp, HLA_INVALID_REGION, "the region has no range on %s yet",
                                     dimension_name(lp, bound->dimension));
}

/* The queries have no exception for another federate's region. */
static hla_status as_query(hla_status status)
{
    return status == HLA_REGION_NOT_CREATED_BY_THIS_FEDERATE ? HLA_INVALID_REGION : status;
}

hla_status hla_get_range_bounds(fw_lp *lp, hla_region region, hla_dimension dimension, hla_range *range)
{
    WATCH(hla_get_range_bounds, region, dimension, range);
    TRY(check_joined(lp));
    const struct ddm_range *box = conveyed_box(lp, region);
    const struct space *space = federation_of(lp)->facts.conveyed.space;
    for (uint32_t i = 0; box && i < space->count; i++) {
        if (space->dimensions[i] == dimension && range_is_present(box[i])) {
            *range = (hla_range){box[i].lower, box[i].upper};
            return HLA_OK;
        }
    }
    if (box)
        return refuse_dimension(lp, dimension);
    struct bound *bound;
    hla_status status = find_bound(lp, region, dimension, &bound);
    if (status != HLA_OK)
        return as_query(status);
    TRY(check_set(lp, bound));
    *range = (hla_range){bound->set.lower, bound->set.upper};
    return HLA_OK;
}

hla_status hla_get_dimension_handle_set(fw_lp *lp, hla_region region, hla_dimension *dimensions, size_t *count)
{
    WATCH(hla_get_dimension_handle_set, region, dimensions, count);
    TRY(check_joined(lp));
    const struct ddm_range *box = conveyed_box(lp, region);
    if (box) {
        const struct space *space = federation_of(lp)->facts.conveyed.space;
        *count = 0;
        for (uint32_t i = 0; i < space->count; i++)
            if (range_is_present(box[i]))
                dimensions[(*count)++] = space->dimensions[i];
        return HLA_OK;
    }
    struct region *own;
    hla_status status = find_own(lp, region, &own);
    if (status != HLA_OK)
        return as_query(status);
    for (*count = 0; *count < own->count; ++*count)
        dimensions[*count] = (hla_dimension)own->bounds[*count].dimension;
    return HLA_OK;
}

static void commit(fw_lp *lp, struct region *region)
{
    layer_will_write(lp, region, sizeof *region + region->count * sizeof *region->bounds);
    region->is_committed = true;
    for (uint32_t i = 0; i < region->count; i++)
        region->bounds[i].committed = region->bounds[i].set;
}

hla_status hla_commit_region_modifications(fw_lp *lp, const hla_region *regions, size_t count)
{
    WATCH(hla_commit_region_modifications, regions, count);
    TRY(check_joined(lp));
    struct region *region = NULL;
    bool are_used = false;
    for (size_t i = 0; i < count; i++) {
        TRY(find_own(lp, regions[i], &region));
        for (uint32_t at = 0; at < region->count; at++)
            TRY(check_set(lp, &region->bounds[at]));
        are_used |= region->uses != NULL;
    }
    for (size_t i = 0; i < count; i++)
        commit(lp, i + 1 < count ? region_at(lp, regions[i]) : region);
    if (are_used)
        uses_follow_regions(lp, regions, count);
    federate_of(lp)->has_edited_books = true;
    return HLA_OK;
}

hla_status hla_delete_region(fw_lp *lp, hla_region region)
{
    WATCH(hla_delete_region, region);
    struct region *own;
    TRY(find_own(lp, region, &own));
    if (own->uses && own->uses->name.role == ASSOCIATES)
        return REFUSE(lp, HLA_REGION_IN_USE_FOR_UPDATE_OR_SUBSCRIPTION, "the region is associated with %s",
                      instance_name(own->uses->name.instance).text);
    if (own->uses)
        return REFUSE(lp, HLA_REGION_IN_USE_FOR_UPDATE_OR_SUBSCRIPTION, "%s is subscribed with the region",
                      use_class(lp, own->uses)->path);
    layer_free(lp, own);
    books_remove(lp, ROW_REGION, region, 0);
    federate_of(lp)->has_edited_books = true;
    return HLA_OK;
}

void regions_resign(fw_lp *lp)
{
    struct instances handles = instances_in(lp, ROW_REGION);
    for (size_t i = 0; i < handles.count; i++) {
        struct region *region = region_at(lp, handles.items[i]);
        while (region->uses)
            use_strip(lp, region->uses, UINT64_MAX);
        layer_free(lp, region);
        books_remove(lp, ROW_REGION, handles.items[i], 0);
    }
    instances_free(lp, handles);
}
