/* The commands for regions and dimensions. */
#include "tests/hla/commands_table.h"

#include <glib.h>

void command_read_pairs(struct call *call)
{
    const struct actor *self = call->lp->state;
    for (size_t i = 0; i < call->line->pair_count; i++) {
        const struct line_pair *pair = &call->line->pairs[i];
        call->pairs[i] =
            (hla_attribute_regions){call->handles + pair->first, pair->count, call->regions[i], pair->region_count};
        for (size_t j = 0; j < pair->region_count; j++)
            call->regions[i][j] = self->regions[pair->regions[j]];
    }
}

static hla_status write_range(fw_lp *lp, hla_region region, hla_dimension dimension, char *text)
{
    hla_range range;
    hla_status status = hla_get_range_bounds(lp, region, dimension, &range);
    if (status == HLA_OK)
        line_append(text, "%s%s%lu-%lu", *text ? "," : "", fom_dimension_at(world_fom(), dimension)->name, range.lower,
                    range.upper);
    return status;
}

hla_status actor_write_region(fw_lp *lp, hla_region region, char *text)
{
    hla_dimension dimensions[HLA_MAX_DIMENSIONS];
    size_t count;
    hla_status status = hla_get_dimension_handle_set(lp, region, dimensions, &count);
    for (size_t i = 0; status == HLA_OK && i < count; i++)
        status = write_range(lp, region, dimensions[i], text);
    return status;
}

static hla_status query_ranges(struct call *call)
{
    if (call->line->ranges)
        return write_range(call->lp, **call->regions, world_dimension(*call->line->ranges), call->answer);
    return actor_write_region(call->lp, **call->regions, call->answer);
}

static hla_status create(struct call *call)
{
    struct actor *self = call->lp->state;
    struct line_range ranges[LINE_ITEMS];
    hla_dimension dimensions[LINE_ITEMS];
    size_t count = line_ranges(call->line, ranges);
    for (size_t i = 0; i < count; i++)
        dimensions[i] = world_dimension(ranges[i].dimension);
    g_assert(self->last_region + 1 < ACTOR_REGIONS);
    hla_status status = hla_create_region(call->lp, dimensions, count, *call->regions);
    if (status == HLA_OK)
        self->regions[++self->last_region] = **call->regions;
    line_append(call->answer, "%u", self->last_region);
    return status;
}

static hla_status bound(struct call *call)
{
    struct line_range ranges[LINE_ITEMS];
    hla_status status = HLA_OK;
    for (size_t i = 0, count = line_ranges(call->line, ranges); status == HLA_OK && i < count; i++)
        status = hla_set_range_bounds(call->lp, **call->regions, world_dimension(ranges[i].dimension),
                                      (hla_range){ranges[i].lower, ranges[i].upper});
    return status;
}

static hla_status move(struct call *call)
{
    hla_status status = bound(call);
    return status != HLA_OK ? status : hla_commit_region_modifications(call->lp, *call->regions, 1);
}

static hla_status make_region(struct call *call)
{
    hla_status status = create(call);
    return status != HLA_OK ? status : move(call);
}

static hla_status commit(struct call *call)
{
    return hla_commit_region_modifications(call->lp, *call->regions, call->pairs->region_count);
}

static hla_status erase(struct call *call)
{
    return hla_delete_region(call->lp, **call->regions);
}

static hla_status associate(struct call *call)
{
    return (is(call->line->verb, "associate") ? hla_associate_regions_for_updates
                                              : hla_unassociate_regions_for_updates)(
        call->lp, world_instance(call->line->subject), call->pairs, call->line->pair_count);
}

static hla_status query_dimensions(struct call *call)
{
    const fom_class *class = world_class(call->line->subject);
    hla_dimension dimensions[HLA_MAX_DIMENSIONS];
    size_t count = 0;
    hla_status status =
        call->line->count ? hla_get_available_dimensions_for_class_attribute(call->lp, class->handle, *call->handles,
                                                                             dimensions, &count)
        : class->kind == FOM_OBJECT
            ? hla_get_available_dimensions_for_object_class(call->lp, class->handle, dimensions, &count)
            : hla_get_available_dimensions_for_interaction_class(call->lp, class->handle, dimensions, &count);
    for (size_t i = 0; i < count; i++)
        line_append(call->answer, "%s", fom_dimension_at(world_fom(), dimensions[i])->name);
    line_append(call->answer, "%s", count ? "" : "none");
    return status;
}

const struct command region_commands[] = {{"create", create},
                                          {"bound", bound},
                                          {"commit", commit},
                                          {"region", make_region},
                                          {"move", move},
                                          {"erase", erase},
                                          {"range", query_ranges},
                                          {"ranges", query_ranges},
                                          {"associate", associate},
                                          {"unassociate", associate},
                                          {"dimensions", query_dimensions},
                                          {0}};
