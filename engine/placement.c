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
        set->share = (set->count - 1) / placement->ranks + 1;
        set->first_rank = next_rank;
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

static bool map_arena(struct placement *placement, size_t bytes)
{
    if (!spread_over_zone(placement)) {
        placement->own_arena_bytes = MAX(bytes, 1);
        return (placement->arena = pages_allocate(placement->own_arena_bytes));
    }
    placement->arena = zone_start(ZONE_STATES);
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        size_t size = (size_t)set->local_count * set->stride * SLOT_BYTES;
        if (size && !address_map(lp_at(placement, set->first_slot), size))
            return false;
        pages_prefer_huge(lp_at(placement, set->first_slot), size);
    }
    return true;
}

bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error)
{
    *placement = (struct placement){.sets = sets, .set_count = set_count, .rank = rank, .ranks = ranks};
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
    for (uint32_t i = 0; i < set_count; i++) {
        for (fw_id id = sets[i].local_first; set_has_here(&sets[i], id); id++) {
            struct lp *lp = lp_at(placement, set_slot(&sets[i], id));
            lp->id = id;
            lp->core.set = i;
        }
    }
    return true;
}

void placement_destroy(struct placement *placement)
{
    if (placement->own_arena_bytes)
        pages_free(placement->arena, placement->own_arena_bytes);
}
