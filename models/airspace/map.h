/* Patches of the airspace, and the regions that stand for them. */
#ifndef AIRSPACE_MAP_H
#define AIRSPACE_MAP_H

#include <fedwarp/hla.h>

enum axis { EAST, NORTH, AXES };

/* In metres from the middle of the airspace. */
struct patch {
    double low[AXES], high[AXES];
};

/* The dimensions East and North count cells from the south-west, and the outermost cells reach on for ever. An
 * instruction is sent to a point of the dimension Addressee. */
struct map {
    hla_dimension axes[AXES], addressee;
    uint64_t cells[AXES], addresses;
    double cell_size[AXES];
};

/* A region, and the ranges that were last committed for it. */
struct area {
    hla_region region;
    hla_range ranges[AXES];
};

/* Takes the dimensions as the FOM or the scenario has them, and adds those that neither has. */
void map_prepare(hla_federation *federation, double width, struct map *map);

/* One of `count` patches of equal area that make up the airspace. Those near in number are near in space, so that
 * neighbours mostly share a rank. */
struct patch patch_of(double width, int64_t index, int64_t count);
struct patch patch_around(double east, double north, double reach);

/* Makes the area the cells that the patch touches. The first call creates the region. */
void area_move(fw_lp *lp, const struct map *map, struct area *area, struct patch patch);
/* Points a region at an aircraft. If `*region` is 0 it is created. */
void address_move(fw_lp *lp, const struct map *map, hla_region *region, uint32_t aircraft);

#endif
