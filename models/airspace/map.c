#include "map.h"

#include <fedwarp/fom_federation.h>
#include <math.h>
#include <stdlib.h>

/* A region changes only when it enters other cells, so finer ones would cost more commits than they spare reports. */
static const double least_cell_size = 1000;

/* As in airspace.xml. */
static const uint64_t default_cells = 65536, default_addresses = UINT64_C(1) << 32;

static bool has(fom_handles dimensions, fom_handle dimension)
{
    for (uint32_t i = 0; i < dimensions.count; i++)
        if (dimensions.items[i] == dimension)
            return true;
    return false;
}

static bool is_available(const fom_model *fom, const char *path, const char *attribute, fom_handle dimension)
{
    const fom_class *class = fom_find_class(fom, attribute ? FOM_OBJECT : FOM_INTERACTION, path);
    const fom_member *member = class && attribute ? fom_find_member(class, attribute) : NULL;
    return (class && has(class->dimensions, dimension)) || (member && has(member->dimensions, dimension));
}

/* For an aircraft's two attributes, or else for instructions. Returns NULL if the set-up has failed. */
static const fom_dimension *need_dimension(hla_federation *federation, const char *name, uint64_t bound, fom_kind kind)
{
    const fom_model *fom = hla_federation_fom(federation);
    const fom_dimension *found = fom_find_dimension(fom, name);
    if (found && (kind == FOM_OBJECT ? is_available(fom, "BaseEntity", "Spatial", found->handle) &&
                                           is_available(fom, "BaseEntity", "EntityIdentifier", found->handle)
                                     : is_available(fom, "SetData", NULL, found->handle)))
        return found;
    fom_model *changed = hla_federation_change_fom(federation);
    char *error = NULL;
    if (changed && (found || fom_add_dimension(changed, name, bound, &error)) &&
        fom_use_dimension(changed, kind, kind == FOM_OBJECT ? "BaseEntity.Spatial" : "SetData", name, &error) &&
        (kind != FOM_OBJECT || fom_use_dimension(changed, kind, "BaseEntity.EntityIdentifier", name, &error)))
        return fom_find_dimension(fom, name);
    if (error)
        fw_setup_fail(hla_federation_setup(federation), "%s", error);
    free(error);
    return NULL;
}

void map_prepare(hla_federation *federation, double width, struct map *map)
{
    for (enum axis axis = EAST; axis < AXES; axis++) {
        const fom_dimension *found =
            need_dimension(federation, axis == EAST ? "East" : "North", default_cells, FOM_OBJECT);
        if (!found)
            return;
        map->axes[axis] = found->handle;
        map->cell_size[axis] = fmax(least_cell_size, width / (double)found->upper_bound);
        map->cells[axis] = found->upper_bound < UINT32_MAX ? found->upper_bound : UINT32_MAX;
    }
    const fom_dimension *found = need_dimension(federation, "Addressee", default_addresses, FOM_INTERACTION);
    map->addressee = found ? found->handle : 0;
    map->addresses = found ? found->upper_bound : 1;
}

struct patch patch_of(double width, int64_t index, int64_t count)
{
    struct patch patch = {{-width / 2, -width / 2}, {width / 2, width / 2}};
    for (enum axis axis = NORTH; count > 1; axis = axis == NORTH ? EAST : NORTH) {
        int64_t lower_part = count / 2;
        double cut = patch.low[axis] + (patch.high[axis] - patch.low[axis]) * (double)lower_part / (double)count;
        if (index < lower_part) {
            patch.high[axis] = cut;
            count = lower_part;
        } else {
            patch.low[axis] = cut;
            index -= lower_part;
            count -= lower_part;
        }
    }
    return patch;
}

struct patch patch_around(double east, double north, double reach)
{
    return (struct patch){{east - reach, north - reach}, {east + reach, north + reach}};
}

static uint64_t cell_of(const struct map *map, enum axis axis, double place)
{
    double cell = place / map->cell_size[axis] + (double)map->cells[axis] / 2;
    return cell <= 0 ? 0 : cell < (double)map->cells[axis] ? (uint64_t)cell : map->cells[axis] - 1;
}

void area_move(fw_lp *lp, const struct map *map, struct area *area, struct patch patch)
{
    if (!area->region)
        HLA_CHECK(lp, hla_create_region(lp, map->axes, AXES, &area->region));
    bool has_moved = false;
    for (enum axis axis = EAST; axis < AXES; axis++) {
        hla_range range = {cell_of(map, axis, patch.low[axis]), cell_of(map, axis, patch.high[axis]) + 1};
        if (range.lower == area->ranges[axis].lower && range.upper == area->ranges[axis].upper)
            continue;
        HLA_CHECK(lp, hla_set_range_bounds(lp, area->region, map->axes[axis], range));
        area->ranges[axis] = range;
        has_moved = true;
    }
    if (has_moved)
        HLA_CHECK(lp, hla_commit_region_modifications(lp, &area->region, 1));
}

void address_move(fw_lp *lp, const struct map *map, hla_region *region, uint32_t aircraft)
{
    if (!*region)
        HLA_CHECK(lp, hla_create_region(lp, &map->addressee, 1, region));
    uint64_t point = aircraft % map->addresses;
    HLA_CHECK(lp, hla_set_range_bounds(lp, *region, map->addressee, (hla_range){point, point + 1}));
    HLA_CHECK(lp, hla_commit_region_modifications(lp, region, 1));
}
