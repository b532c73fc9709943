/* Which rank holds which LP, and where.
 *
 * A plain set has a line of its own, on which its LPs sit in order. At first the blocks are equal, so that every rank
 * gets its share of every kind of LP. The sets that have a seating share a line, so that what sits together stays
 * together. Only a seating by a graph takes memory for the LPs of other ranks. */
#ifndef ENGINE_PLACEMENT_PLACEMENT_H
#define ENGINE_PLACEMENT_PLACEMENT_H

#include "engine/lp.h"

struct placement {
    char *arena;
    struct lp_set *sets; /* in order of id */
    uint32_t set_count;
    fw_id lp_count;
    uint32_t rank, ranks;
    uint32_t local_count;
    bool is_gathered;       /* there is one rank, or all LPs have been moved to one */
    size_t own_arena_bytes; /* 0 if the arena is the zone of states, where every LP of the run has its place */
    struct line *lines;
    uint32_t line_count;
    GArray *cuts; /* of all lines, in order; NULL until LPs have moved */
    struct address_space spaces[ADDRESS_SPACES];
};

/* ---- placement.c ---- */

/* Whether the sets' states fit the zone of states. Otherwise no LP can move, and no set can have a seating. */
bool placement_fits_zone(const struct lp_set *sets, uint32_t set_count);

/* Completes the sets, whose ids, sizes and seatings are filled in, and makes this rank's LPs. */
bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error);
void placement_destroy(struct placement *placement);

/* Finds the LPs that sit in this rank's blocks. */
void placement_find_own(struct placement *placement);

/* Maps their places. Returns false if the system refuses. */
bool placement_map(const struct placement *placement);

/* ---- recut.c: changing it, which needs the zone of states ---- */

/* The present cuts of all lines. */
GArray *placement_cuts(const struct placement *placement);

/* A copy with those cuts, for placement_drop. It has no LPs of its own. */
struct placement placement_recut(const struct placement *placement, const GArray *cuts);
void placement_drop(struct placement *copy);

/* These give back memory: of the heaps of some LPs, whose ids are in order, or of all LPs that are not in the copy. */
void placement_vacate_heaps(const struct placement *placement, const fw_id *ids, size_t count);
void placement_vacate(const struct placement *placement, const struct placement *copy);

/* Takes the copy's cuts, and makes the LPs that are new here, with no state. */
void placement_adopt(struct placement *placement, struct placement *copy);

/* ---- Looking up ---- */

static inline struct lp *lp_at(const struct placement *placement, uint32_t slot)
{
    return (struct lp *)(placement->arena + (size_t)slot * SLOT_BYTES);
}

static inline uint32_t slot_of(const struct placement *placement, const struct lp *lp)
{
    return (uint32_t)((size_t)((const char *)lp - placement->arena) / SLOT_BYTES);
}

static inline struct lp_set *set_of(const struct placement *placement, const struct lp *lp)
{
    return &placement->sets[lp->core.set];
}

static inline const struct lp_set *set_with(const struct placement *placement, fw_id id)
{
    const struct lp_set *set = placement->sets;
    for (uint32_t count = placement->set_count; count > 1; count -= count / 2)
        set += set[count / 2].first <= id ? count / 2 : 0;
    return set;
}

static inline uint64_t set_seat(const struct lp_set *set, fw_id id)
{
    return set->line->first + (G_UNLIKELY(set->seating) ? set->seating(set, id) : id - set->first);
}

static inline int set_rank(const struct lp_set *set, fw_id id)
{
    return line_rank(set->line, set_seat(set, id));
}

static inline int rank_with(const struct placement *placement, fw_id id)
{
    return set_rank(set_with(placement, id), id);
}

/* The id after those that follow this one on its rank, whichever that is. */
fw_id set_stretch_end(const struct lp_set *set, fw_id id);

/* The quick test. It fails for all of a set whose LPs here are scattered. */
static inline bool set_has_in_block(const struct lp_set *set, fw_id id)
{
    return id - set->here.first < set->here.in_block;
}

static inline bool set_has_here(const struct lp_set *set, fw_id id)
{
    return set->here.ids ? set_seat(set, id) - set->line->own_first < set->line->own_count : set_has_in_block(set, id);
}

static inline uint32_t set_slot(const struct lp_set *set, fw_id id)
{
    return set->here.first_slot + (id - set->here.first) * set->stride;
}

static inline struct lp *lp_with(const struct placement *placement, fw_id id)
{
    return lp_at(placement, set_slot(set_with(placement, id), id));
}

static inline void placement_make_lp(const struct placement *placement, const struct lp_set *set, fw_id id)
{
    *lp_at(placement, set_slot(set, id)) = (struct lp){.id = id, .core.set = (uint32_t)(set - placement->sets)};
}

/* ---- This rank's LPs of a set, which are numbered from 0 in order of id ---- */

static inline fw_id set_own_id(const struct lp_set *set, uint32_t number)
{
    return set->here.ids ? set->here.ids[number] : set->here.first + number;
}

static inline struct lp *set_own_lp(const struct placement *placement, const struct lp_set *set, uint32_t number)
{
    return lp_at(placement, set_slot(set, set_own_id(set, number)));
}

/* How many are before that id. */
uint32_t set_count_before(const struct lp_set *set, uint64_t id);

/* The number after the last of those whose ids follow on from that one's. */
uint32_t set_run_end(const struct lp_set *set, uint32_t number);

/* This rank's LP after `lp` in order of id, or its first if that is NULL. NULL at the end. */
struct lp *lp_after(const struct placement *placement, const struct lp *lp);

#endif
