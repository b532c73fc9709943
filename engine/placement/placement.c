#include "engine/placement/placement.h"

#include "engine/placement/seating.h"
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

static uint32_t stride_of(const struct lp_set *set)
{
    return (uint32_t)((sizeof(struct lp) + set->state_offset + set->type.state_size + SLOT_BYTES - 1) / SLOT_BYTES);
}

bool placement_fits_zone(const struct lp_set *sets, uint32_t set_count)
{
    uint64_t slots = 0;
    for (uint32_t i = 0; i < set_count && slots <= UINT32_MAX; i++)
        slots += (uint64_t)sets[i].count * stride_of(&sets[i]);
    return slots <= UINT32_MAX;
}

/* ---- Lines ---- */

static struct line *add_line(struct placement *placement, uint32_t count, uint32_t share, uint32_t first_rank,
                             bool is_fixed)
{
    struct line *line = &placement->lines[placement->line_count++];
    *line = (struct line){line > placement->lines ? line_end(line - 1) : 0,
                          count,
                          share,
                          first_rank,
                          placement->ranks,
                          .is_fixed = is_fixed};
    uint64_t block = (placement->rank + placement->ranks - first_rank) % placement->ranks,
             before = MIN(block * share, count);
    line->own_first = line->first + before;
    line->own_count = MIN(share, count - before);
    return line;
}

/* Each plain set starts on the rank after the one where the last ended, so that many small sets spread out too. */
static void draw_lines(struct placement *placement)
{
    uint32_t ranks = placement->ranks, next_rank = 0;
    uint32_t seated_share = MIN((placement->lp_count - 1) / ranks + 1, UINT32_MAX / ranks);
    struct line *seated[2] = {0}; /* by whether they are fixed */
    placement->lines = g_new0(struct line, placement->set_count);
    for (struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        bool is_fixed = set_saves_itself(set);
        if (set->seating) {
            if (!seated[is_fixed])
                seated[is_fixed] = add_line(placement, seated_share * ranks, seated_share, 0, is_fixed);
            set->line = seated[is_fixed];
            continue;
        }
        uint32_t share = set->is_on_first_rank ? set->count : (set->count - 1) / ranks + 1;
        set->line = add_line(placement, set->count, share, set->is_on_first_rank ? 0 : next_rank, is_fixed);
        next_rank = (next_rank + (set->count - 1) / share + 1) % ranks;
    }
}

fw_id set_stretch_end(const struct lp_set *set, fw_id id)
{
    if (!set->seating)
        return set->first + (fw_id)(line_block_end(set->line, set_seat(set, id)) - set->line->first);
    int rank = set_rank(set, id);
    while (++id < set->first + set->count && set_rank(set, id) == rank)
        continue;
    return id;
}

/* ---- This rank's LPs ---- */

static struct residents residents_of(const struct lp_set *set)
{
    const struct line *line = set->line;
    if (!set->seating)
        return (struct residents){set->first + (fw_id)(line->own_first - line->first), (uint32_t)line->own_count,
                                  .count = (uint32_t)line->own_count};
    g_autoptr(GArray) ids = seating_find_own(set);
    uint32_t count = ids->len;
    fw_id first = count ? g_array_index(ids, fw_id, 0) : set->first;
    bool is_block = count == 0 || g_array_index(ids, fw_id, count - 1) - first == count - 1;
    return (struct residents){first, is_block ? count : 0, .count = count,
                              .ids = is_block ? NULL : g_array_steal(ids, NULL)};
}

/* In the zone of states, an LP has the same address on any number of ranks. */
void placement_find_own(struct placement *placement)
{
    bool is_in_zone = placement_fits_zone(placement->sets, placement->set_count);
    uint32_t slot = 0;
    placement->local_count = 0;
    for (struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        struct residents *here = &set->here;
        *here = residents_of(set);
        here->first_slot = slot + (is_in_zone ? (here->first - set->first) * set->stride : 0);
        here->slots = here->count ? (set_own_id(set, here->count - 1) + 1 - here->first) * set->stride : 0;
        slot += (is_in_zone ? set->count : here->count) * set->stride;
        placement->local_count += here->count;
    }
}

uint32_t set_count_before(const struct lp_set *set, uint64_t id)
{
    const struct residents *here = &set->here;
    if (!here->ids)
        return id < here->first ? 0 : (uint32_t)MIN(id - here->first, here->count);
    const fw_id *last = here->ids;
    for (uint32_t count = here->count; count > 1; count -= count / 2)
        last += last[count / 2] < id ? count / 2 : 0;
    return (uint32_t)(last - here->ids) + (*last < id);
}

uint32_t set_run_end(const struct lp_set *set, uint32_t number)
{
    const struct residents *here = &set->here;
    uint32_t end = here->ids ? number + 1 : here->count;
    while (end < here->count && here->ids[end] == here->ids[end - 1] + 1)
        end++;
    return end;
}

struct lp *lp_after(const struct placement *placement, const struct lp *lp)
{
    const struct lp_set *set = lp ? set_of(placement, lp) : placement->sets;
    for (uint32_t number = lp ? set_count_before(set, lp->id) + 1 : 0; set < placement->sets + placement->set_count;
         set++, number = 0)
        if (number < set->here.count)
            return set_own_lp(placement, set, number);
    return NULL;
}

/* ---- Their memory ---- */

bool placement_map(const struct placement *placement)
{
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        for (uint32_t number = 0, end; number < set->here.count; number = end) {
            end = set_run_end(set, number);
            size_t size = (size_t)(end - number) * set->stride * SLOT_BYTES;
            if (!address_map(set_own_lp(placement, set, number), size))
                return false;
            pages_prefer_huge(set_own_lp(placement, set, number), size);
        }
    }
    return true;
}

static bool map_arena(struct placement *placement, size_t bytes)
{
    if (!placement_fits_zone(placement->sets, placement->set_count)) {
        placement->own_arena_bytes = MAX(bytes, 1);
        return (placement->arena = pages_allocate(placement->own_arena_bytes));
    }
    placement->arena = zone_start(ZONE_STATES);
    return placement_map(placement);
}

bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error)
{
    *placement = (struct placement){
        .sets = sets, .set_count = set_count, .rank = rank, .ranks = ranks, .is_gathered = ranks == 1};
    for (struct lp_set *set = sets; set < sets + set_count; set++) {
        set->stride = stride_of(set);
        set->saved_bytes = (size_t)set->stride * SLOT_BYTES - offsetof(struct lp, core);
        placement->lp_count += set->count;
    }
    plan_heaps(placement);
    draw_lines(placement);
    placement_find_own(placement);
    uint64_t slots = 0;
    for (uint32_t i = 0; i < set_count; i++)
        slots += (uint64_t)sets[i].here.count * sets[i].stride;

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
            sets[i].here.count = 0;
        return false;
    }
    for (const struct lp_set *set = sets; set < sets + set_count; set++)
        for (uint32_t number = 0; number < set->here.count; number++)
            placement_make_lp(placement, set, set_own_id(set, number));
    return true;
}

void placement_destroy(struct placement *placement)
{
    for (uint32_t i = 0; i < placement->set_count; i++)
        g_free(placement->sets[i].here.ids);
    g_free(placement->lines);
    g_clear_pointer(&placement->cuts, g_array_unref);
    if (placement->own_arena_bytes)
        pages_free(placement->arena, placement->own_arena_bytes);
}
