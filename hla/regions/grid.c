/* Finding those of a federate's own uses that are near a box, once it has many for one class.
 *
 * The kernel's index cannot serve: this must roll back with the federate. Uses of about the same size share a grid of
 * cells of that size, over two of their dimensions. Each is listed in the cell of its lower corner, in a row of the
 * books, so a small move changes nothing. */
#include "hla/regions/uses.h"

enum { GRIDS = 1 }; /* the column of ROW_USES beside its list */
enum { FEW_USES = 8, AXES = 2, LEVEL_STEP = 2, TOP_LEVEL = 62 };

struct shape {
    uint8_t dimensions[AXES], levels[AXES]; /* a cell is 2 to the level wide */
};

struct grids {
    uint32_t uses, count;
    struct shape shapes[];
};

static struct grids *grids_in(const struct row *row)
{
    return (struct grids *)(uintptr_t)row->words[GRIDS];
}

static const struct row *row_of(const fw_lp *lp, const struct use *use)
{
    return books_find(lp, ROW_USES, use->name.class, use->name.role);
}

static void set_grids(fw_lp *lp, const struct use *use, struct grids *grids)
{
    books_edit(lp, ROW_USES, use->name.class, use->name.role)->words[GRIDS] = (uintptr_t)grids;
}

static unsigned level_of(struct ddm_range range)
{
    unsigned level = 0;
    while (level < TOP_LEVEL && range.upper - range.lower > UINT64_C(1) << level)
        level += LEVEL_STEP;
    return level;
}

/* Its first two dimensions; or one, and then the same again in cells as wide as can be. */
static struct shape shape_of(const struct ddm_range *box, uint32_t dimensions)
{
    struct shape shape = {.levels = {TOP_LEVEL, TOP_LEVEL}};
    for (uint32_t i = 0, axis = 0; i < dimensions && axis < AXES; i++) {
        if (range_is_present(box[i])) {
            shape.dimensions[axis] = (uint8_t)i;
            shape.levels[axis++] = (uint8_t)level_of(box[i]);
        }
    }
    return shape;
}

static uint64_t place_on(struct shape shape, unsigned axis, uint64_t point)
{
    return shape.levels[axis] == TOP_LEVEL ? 0 : point >> shape.levels[axis];
}

/* Cells that share a number by chance only share a list. */
static uint64_t cell_number(fom_handle class, enum use_role role, uint32_t grid, const uint64_t places[AXES])
{
    const uint64_t parts[] = {(uint64_t) class << 32 | (uint64_t)grid << 2 | role, places[0], places[1]};
    return mix_words(parts, G_N_ELEMENTS(parts));
}

static uint32_t grid_for(fw_lp *lp, const struct use *use, struct shape shape)
{
    struct grids *grids = grids_in(row_of(lp, use));
    for (uint32_t i = 0; i < grids->count; i++)
        if (memcmp(&grids->shapes[i], &shape, sizeof shape) == 0)
            return i;
    size_t size = sizeof *grids + grids->count * sizeof shape;
    struct grids *more = memcpy(layer_allocate(lp, size + sizeof shape), grids, size);
    more->shapes[more->count] = shape;
    layer_free(lp, grids);
    set_grids(lp, use, more);
    return more->count++;
}

static uint64_t cell_of(fw_lp *lp, const struct use *use)
{
    uint32_t dimensions = space_of(lp, use_class(lp, use))->count;
    const struct ddm_range *hull = use_hull(use, dimensions);
    struct shape shape = shape_of(hull, dimensions);
    uint64_t places[AXES] = {0};
    for (unsigned axis = 0; dimensions && axis < AXES; axis++)
        places[axis] = place_on(shape, axis, hull[shape.dimensions[axis]].lower);
    return cell_number(use->name.class, use->name.role, grid_for(lp, use, shape), places);
}

static void put(fw_lp *lp, struct use *use, uint64_t cell)
{
    layer_will_write(lp, &use->cell, sizeof use->cell);
    use->cell = cell;
    uses_link(lp, use, BY_CELL);
}

static uint32_t count_uses(fw_lp *lp, const struct use *use, int change)
{
    struct grids *grids = grids_in(row_of(lp, use));
    layer_will_write(lp, &grids->uses, sizeof grids->uses);
    return grids->uses += change;
}

void grid_add(fw_lp *lp, struct use *use)
{
    struct use *end = use->links[BY_CLASS].next;
    if (!grids_in(row_of(lp, use))) {
        unsigned count = 0;
        for (const struct use *each = use; each; each = each->links[BY_CLASS].next)
            count++;
        if (count <= FEW_USES)
            return;
        set_grids(lp, use, layer_allocate(lp, sizeof(struct grids)));
        end = NULL;
    }
    for (; use != end; use = use->links[BY_CLASS].next) {
        put(lp, use, cell_of(lp, use));
        count_uses(lp, use, 1);
    }
}

void grid_move(fw_lp *lp, struct use *use)
{
    uint64_t cell = use->cell ? cell_of(lp, use) : 0;
    if (cell == use->cell)
        return;
    uses_unlink(lp, use, BY_CELL);
    put(lp, use, cell);
}

void grid_remove(fw_lp *lp, struct use *use)
{
    if (!use->cell)
        return;
    uses_unlink(lp, use, BY_CELL);
    if (count_uses(lp, use, -1) == 0)
        layer_free(lp, grids_in(row_of(lp, use)));
}

/* ---- Searching ---- */

/* The cells whose uses can reach into a box. */
struct block {
    uint64_t first[AXES], last[AXES];
};

static struct block block_for(struct shape shape, const struct ddm_range *box)
{
    struct block block;
    for (unsigned axis = 0; axis < AXES; axis++) {
        uint64_t first = place_on(shape, axis, box[shape.dimensions[axis]].lower);
        block.first[axis] = first - (first > 0);
        block.last[axis] = place_on(shape, axis, box[shape.dimensions[axis]].upper - 1);
    }
    return block;
}

static bool has_fewer_cells_than_uses(const struct grids *grids, const struct ddm_range *box)
{
    double cells = 0;
    for (uint32_t i = 0; i < grids->count; i++) {
        struct block block = block_for(grids->shapes[i], box);
        cells += ((double)(block.last[0] - block.first[0]) + 1) * ((double)(block.last[1] - block.first[1]) + 1);
    }
    return cells < grids->uses;
}

static bool visit_list(const struct use *use, enum use_list list, use_visitor *visit, void *context)
{
    for (; use; use = use->links[list].next)
        if (!visit(use, context))
            return false;
    return true;
}

void grid_visit(const fw_lp *lp, const fom_class *class, enum use_role role, const struct ddm_range *box,
                use_visitor *visit, void *context)
{
    const struct row *row = books_find(lp, ROW_USES, class->handle, role);
    const struct grids *grids = row && box && is_regional(lp, class) ? grids_in(row) : NULL;
    if (!grids || !has_fewer_cells_than_uses(grids, box)) {
        visit_list(row ? row->pointer : NULL, BY_CLASS, visit, context);
        return;
    }
    for (uint32_t i = 0; i < grids->count; i++) {
        struct block block = block_for(grids->shapes[i], box);
        uint64_t places[AXES];
        for (places[0] = block.first[0]; places[0] <= block.last[0]; places[0]++)
            for (places[1] = block.first[1]; places[1] <= block.last[1]; places[1]++)
                if (!visit_list(uses_head(lp, ROW_CELL, cell_number(class->handle, role, i, places), 0), BY_CELL, visit,
                                context))
                    return;
    }
}
