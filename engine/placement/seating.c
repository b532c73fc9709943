#include "engine/placement/seating.h"

#include "engine/placement/graph.h"
#include "engine/placement/placement.h"
#include "engine/setup.h"

/* Within a rank's share, LPs keep the order of their ids. */
static uint32_t seat_on_rank(const struct line *line, uint32_t rank, fw_id id)
{
    return rank * line->share + MIN(id / line->ranks, line->share - 1);
}

static uint32_t seat_in_turn(const struct lp_set *set, fw_id id)
{
    return seat_on_rank(set->line, id % set->line->ranks, id);
}

static uint32_t seat_by_graph(const struct lp_set *set, fw_id id)
{
    return seat_on_rank(set->line, set->parts[id], id);
}

static uint32_t seat_by_hint(const struct lp_set *set, fw_id id)
{
    double seat = set->hint(id - set->first, set_parameters(set, id - set->first)) * set->line->count;
    return seat > 0 ? (uint32_t)MIN(seat, set->line->count - 1) : 0;
}

/* Only round-robin can tell which ids are worth a look. */
GArray *seating_find_own(const struct lp_set *set)
{
    const struct line *line = set->line;
    GArray *ids = g_array_new(false, false, sizeof(fw_id));
    uint64_t first = line->own_first - line->first, end = (uint64_t)set->first + set->count;
    bool takes_turns = set->seating == seat_in_turn;
    uint64_t period = takes_turns ? line->ranks : end;
    uint64_t least = takes_turns ? first / line->share : 0;
    uint64_t most = takes_turns ? (first + line->own_count - 1) / line->share : end;
    for (uint64_t start = set->first / period * period; line->own_count && start < end; start += period)
        for (uint64_t id = MAX(start + least, set->first); id <= start + most && id < end; id++)
            if (set->seating(set, (fw_id)id) - first < line->own_count)
                g_array_append_vals(ids, &(fw_id){(fw_id)id}, 1);
    return ids;
}

void fw_setup_hint(fw_setup *setup, const char *name, fw_hint *hint)
{
    fw_set found = fw_setup_find_set(setup, name);
    if (found.count) {
        const struct placement all = {.sets = setup->sets.items, .set_count = setup->sets.count};
        ((struct lp_set *)set_with(&all, found.first))->hint = hint;
    }
}

static fw_placement resolve(fw_setup *setup, bool fits_zone)
{
    fw_placement wanted = graph_is_wanted(setup->settings) ? FW_PLACE_BY_GRAPH : setup->settings->placement;
    bool has_hint = false;
    for (uint32_t i = 0; i < setup->sets.count; i++)
        has_hint |= setup->sets.items[i].hint != NULL;
    if (wanted == FW_PLACE_BY_HINT && !has_hint)
        fw_setup_fail(setup, "the model gives no hint for its placement");
    if (wanted != FW_PLACE_AUTOMATICALLY && wanted != FW_PLACE_IN_BLOCKS && !fits_zone)
        fw_setup_fail(setup, "LPs whose states take more than 64 GiB in all can be placed only in blocks");
    return wanted != FW_PLACE_AUTOMATICALLY ? wanted : has_hint && fits_zone ? FW_PLACE_BY_HINT : FW_PLACE_IN_BLOCKS;
}

void seating_choose(fw_setup *setup)
{
    fw_placement chosen = setup->placement = resolve(setup, placement_fits_zone(setup->sets.items, setup->sets.count));
    const uint32_t *parts = chosen == FW_PLACE_BY_GRAPH ? graph_divide(setup) : NULL;
    for (uint32_t i = 0; setup->transport->ranks > 1 && i < setup->sets.count; i++) {
        struct lp_set *set = &setup->sets.items[i];
        set->parts = parts;
        set->seating = set->is_on_first_rank                     ? NULL
                       : chosen == FW_PLACE_ROUND_ROBIN          ? seat_in_turn
                       : chosen == FW_PLACE_BY_HINT && set->hint ? seat_by_hint
                       : parts                                   ? seat_by_graph
                                                                 : NULL;
    }
}
