/* Cutting the lines anew. */
#include "engine/placement/placement.h"

GArray *placement_cuts(const struct placement *placement)
{
    GArray *cuts = g_array_new(false, false, sizeof(struct cut));
    for (const struct line *line = placement->lines; line < placement->lines + placement->line_count; line++)
        for (uint64_t seat = line->first; seat < line_end(line); seat = line_block_end(line, seat))
            g_array_append_vals(cuts, &(struct cut){seat, (uint64_t)line_rank(line, seat)}, 1);
    return cuts;
}

struct placement placement_recut(const struct placement *placement, const GArray *cuts)
{
    struct placement copy = *placement;
    copy.sets = g_memdup2(placement->sets, placement->set_count * sizeof *copy.sets);
    copy.lines = g_memdup2(placement->lines, placement->line_count * sizeof *copy.lines);
    copy.cuts = g_array_copy((GArray *)cuts);
    const struct cut *cut = (const struct cut *)copy.cuts->data, *end = cut + cuts->len;
    for (struct line *line = copy.lines; line < copy.lines + copy.line_count; line++) {
        const struct cut *own = NULL;
        for (line->cuts = cut; cut < end && cut->first < line_end(line); cut++)
            own = cut->rank == copy.rank ? cut : own;
        line->cut_count = (uint32_t)(cut - line->cuts);
        line->own_first = own ? own->first : line->first;
        line->own_count = own ? line_block_end(line, own->first) - own->first : 0;
    }
    for (uint32_t i = 0; i < copy.set_count; i++)
        copy.sets[i].line = copy.lines + (placement->sets[i].line - placement->lines);
    placement_find_own(&copy);
    return copy;
}

void placement_drop(struct placement *copy)
{
    placement_destroy(copy);
    g_free(copy->sets);
}

/* The extents of one level lie side by side, so those of consecutive LPs are one range. */
static void vacate_heaps(const struct lp_set *set, fw_id first, size_t count)
{
    for (const struct address_space *space = set->spaces; space < set->spaces + HEAP_KINDS; space++)
        for (unsigned level = 0; level < space->levels; level++)
            address_discard(extent_address(space, set->first_owner + first - set->first, level),
                            count * extent_bytes(level));
}

void placement_vacate_heaps(const struct placement *placement, const fw_id *ids, size_t count)
{
    for (size_t first = 0, end; first < count; first = end) {
        const struct lp_set *set = set_with(placement, ids[first]);
        for (end = first + 1; end < count && ids[end] == ids[end - 1] + 1 && ids[end] - set->first < set->count;)
            end++;
        vacate_heaps(set, ids[first], end - first);
    }
}

static void vacate_run(const struct placement *placement, const struct lp_set *set, fw_id first, size_t count)
{
    address_discard(lp_at(placement, set_slot(set, first)), count * set->stride * SLOT_BYTES);
    vacate_heaps(set, first, count);
}

void placement_vacate(const struct placement *placement, const struct placement *copy)
{
    for (uint32_t i = 0; i < placement->set_count; i++) {
        const struct lp_set *set = &placement->sets[i];
        for (uint32_t number = 0, count; number < set->here.count; number += MAX(count, 1)) {
            fw_id first = set_own_id(set, number);
            for (count = 0; number + count < set->here.count && set_own_id(set, number + count) == first + count &&
                            !set_has_here(&copy->sets[i], first + count);)
                count++;
            if (count)
                vacate_run(placement, set, first, count);
        }
    }
}

#define SWAP(a, b)              \
    do {                        \
        __typeof__(a) kept = a; \
        (a) = b;                \
        (b) = kept;             \
    } while (0)

/* The sets stay where they are, since much points to them. */
void placement_adopt(struct placement *placement, struct placement *copy)
{
    for (uint32_t i = 0; i < placement->set_count; i++) {
        struct lp_set *set = &placement->sets[i], *recut = &copy->sets[i];
        for (uint32_t number = 0; number < recut->here.count; number++)
            if (!set_has_here(set, set_own_id(recut, number)))
                placement_make_lp(copy, recut, set_own_id(recut, number));
        SWAP(set->here, recut->here);
        SWAP(set->line, recut->line);
    }
    SWAP(placement->lines, copy->lines);
    SWAP(placement->cuts, copy->cuts);
    SWAP(placement->local_count, copy->local_count);
    const struct cut *cuts = (const struct cut *)placement->cuts->data;
    placement->is_gathered = true;
    for (guint i = 1; i < placement->cuts->len; i++)
        placement->is_gathered &= cuts[i].rank == cuts->rank;
}
