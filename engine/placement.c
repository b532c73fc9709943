#include "engine/placement.h"

#include "engine/pool.h"

/* The heaps of small sets have addresses of their own: the few control centres beside a million aircraft may need far
 * more than an equal share. */
enum { SMALL_SET = 1024 };

static void plan_heaps(struct placement *placement)
{
    uint64_t owners[2] = {0};
    for (uint32_t i = 0; i < placement->set_count; i++) {
        struct lp_set *set = &placement->sets[i];
        size_t large = set->count > SMALL_SET;
        set->spaces = &placement->spaces[large * HEAP_KINDS];
        set->first_owner = owners[large];
        owners[large] += set->count;
    }
    for (unsigned number = 0; number < ADDRESS_SPACES; number++)
        placement->spaces[number] = address_space_plan(number, owners[number / HEAP_KINDS]);
}

/* Each set starts on the rank after the one where the last ended, so that many small sets spread out too. Returns the
 * slots needed here. */
static uint64_t cut_sets(struct placement *placement)
{
    uint64_t slots = 0;
    uint32_t next_rank = 0;
    for (uint32_t i = 0; i < placement->set_count; i++) {
        struct lp_set *set = &placement->sets[i];
        set->share = set->is_on_first_rank ? set->count : (set->count - 1) / placement->ranks + 1;
        set->first_rank = set->is_on_first_rank ? 0 : next_rank;
        next_rank = (next_rank + (set->count - 1) / set->share + 1) % placement->ranks;

        uint64_t block = (placement->rank + placement->ranks - set->first_rank) % placement->ranks;
        uint32_t before = (uint32_t)MIN(block * set->share, set->count);
        set->local_first = set->first + before;
        set->local_count = MIN(set->share, set->count - before);

        size_t state_slots = (set->state_offset + set->type.state_size + SLOT_BYTES - 1) / SLOT_BYTES;
        set->saved_bytes = sizeof(struct lp_core) + state_slots * SLOT_BYTES;
        set->stride = (uint32_t)(sizeof(struct lp) / SLOT_BYTES + state_slots);
        set->first_slot = (uint32_t)slots;
        slots += (uint64_t)set->local_count * set->stride;
        placement->lp_count += set->count;
        placement->local_count += set->local_count;
    }
    return slots;
}

/* An LP's state then has the same address on any number of ranks. Returns false if the slots do not reach so far. */
static bool spread_over_zone(struct placement *placement)
{
    uint64_t slots = 0;
    for (uint32_t i = 0; i < placement->set_count && slots <= UINT32_MAX; i++)
        slots += (uint64_t)placement->sets[i].count * placement->sets[i].stride;
    if (slots > UINT32_MAX)
        return false;
    uint32_t slot = 0;
    for (struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        set->first_slot = slot + (set->local_first - set->first) * set->stride;
        slot += set->count * set->stride;
    }
    return true;
}

bool placement_map(const struct placement *placement)
{
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        size_t size = (size_t)set->local_count * set->stride * SLOT_BYTES;
        if (size && !address_map(lp_at(placement, set->first_slot), size))
            return false;
        pages_prefer_huge(lp_at(placement, set->first_slot), size);
    }
    return true;
}

static bool map_arena(struct placement *placement, size_t bytes)
{
    if (!spread_over_zone(placement)) {
        placement->own_arena_bytes = MAX(bytes, 1);
        return (placement->arena = pages_allocate(placement->own_arena_bytes));
    }
    placement->arena = zone_start(ZONE_STATES);
    return placement_map(placement);
}

static void make_lp(const struct placement *placement, uint32_t set, fw_id id)
{
    *lp_at(placement, set_slot(&placement->sets[set], id)) = (struct lp){.id = id, .core.set = set};
}

bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error)
{
    *placement = (struct placement){
        .sets = sets, .set_count = set_count, .rank = rank, .ranks = ranks, .is_gathered = ranks == 1};
    plan_heaps(placement);
    uint64_t slots = cut_sets(placement);
    bool fits = slots * SLOT_BYTES <= memory_limit;
    if (!fits || slots > UINT32_MAX || !map_arena(placement, slots * SLOT_BYTES)) {
        g_autofree char *size = size_text(slots * SLOT_BYTES), *limit = size_text(memory_limit);
        *error = g_strdup_printf("the states of one rank's %u LPs need %s, which is more than %s%s; use more ranks",
                                 placement->local_count, size,
                                 !fits                ? "its memory limit of "
                                 : slots > UINT32_MAX ? "the limit of 64 GiB"
                                                      : "the system allows",
                                 fits ? "" : limit);
        for (uint32_t i = 0; i < set_count; i++)
            sets[i].local_count = 0;
        return false;
    }
    for (uint32_t i = 0; i < set_count; i++)
        for (fw_id id = sets[i].local_first; set_has_here(&sets[i], id); id++)
            make_lp(placement, i, id);
    return true;
}

void placement_destroy(struct placement *placement)
{
    g_clear_pointer(&placement->cuts, g_array_unref);
    if (placement->own_arena_bytes)
        pages_free(placement->arena, placement->own_arena_bytes);
}

/* ---- Changing it ---- */

GArray *placement_cuts(const struct placement *placement)
{
    GArray *cuts = g_array_new(false, false, sizeof(struct cut));
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++)
        for (fw_id id = set->first; id < set->first + set->count; id = set_block_end(set, id))
            g_array_append_vals(cuts, &(struct cut){id, (uint32_t)set_rank(placement, set, id)}, 1);
    return cuts;
}

struct placement placement_recut(const struct placement *placement, const GArray *cuts)
{
    struct placement copy = *placement;
    copy.sets = g_memdup2(placement->sets, placement->set_count * sizeof *copy.sets);
    copy.cuts = g_array_copy((GArray *)cuts);
    copy.local_count = 0;
    const struct cut *cut = (const struct cut *)copy.cuts->data, *end = cut + cuts->len;
    for (struct lp_set *set = copy.sets; set < copy.sets + copy.set_count; set++) {
        uint32_t slot_of_first = set_slot(set, set->first);
        const struct cut *own = NULL;
        for (set->cuts = cut; cut < end && cut->first < set->first + set->count; cut++)
            own = cut->rank == copy.rank ? cut : own;
        set->cut_count = (uint32_t)(cut - set->cuts);
        set->local_first = own ? own->first : set->first;
        set->local_count = own ? set_block_end(set, own->first) - own->first : 0;
        set->first_slot = slot_of_first + (set->local_first - set->first) * set->stride;
        copy.local_count += set->local_count;
    }
    return copy;
}

void placement_drop(struct placement *copy)
{
    g_clear_pointer(&copy->cuts, g_array_unref);
    g_free(copy->sets);
}

/* The extents of one level lie side by side, so a block's are one range. */
static void vacate_block(const struct placement *placement, const struct lp_set *set, fw_id first, fw_id end)
{
    if (first >= end)
        return;
    address_discard(lp_at(placement, set_slot(set, first)), (size_t)(end - first) * set->stride * SLOT_BYTES);
    for (const struct address_space *space = set->spaces; space < set->spaces + HEAP_KINDS; space++)
        for (unsigned level = 0; level < space->levels; level++)
            address_discard(extent_address(space, set->first_owner + first - set->first, level),
                            (end - first) * extent_bytes(level));
}

void placement_vacate(const struct placement *placement, const struct placement *copy)
{
    for (uint32_t i = 0; i < placement->set_count; i++) {
        const struct lp_set *set = &placement->sets[i], *kept = &copy->sets[i];
        fw_id first = set->local_first, end = first + set->local_count;
        vacate_block(placement, set, first, MIN(end, kept->local_first));
        vacate_block(placement, set, MAX(first, kept->local_first + kept->local_count), end);
    }
}

void placement_adopt(struct placement *placement, struct placement *copy)
{
    for (uint32_t i = 0; i < placement->set_count; i++) {
        struct lp_set *set = &placement->sets[i];
        const struct lp_set *recut = &copy->sets[i];
        for (fw_id id = recut->local_first; set_has_here(recut, id); id++)
            if (!set_has_here(set, id))
                make_lp(copy, i, id);
        set->cuts = recut->cuts;
        set->cut_count = recut->cut_count;
        set->local_first = recut->local_first;
        set->local_count = recut->local_count;
        set->first_slot = recut->first_slot;
    }
    g_clear_pointer(&placement->cuts, g_array_unref);
    placement->cuts = g_steal_pointer(&copy->cuts);
    placement->local_count = copy->local_count;
    const struct cut *cuts = (const struct cut *)placement->cuts->data;
    placement->is_gathered = true;
    for (guint i = 1; i < placement->cuts->len; i++)
        placement->is_gathered &= cuts[i].rank == cuts->rank;
}
