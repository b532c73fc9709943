/* Which rank holds which LP, and where. A rank has at most one block of each set. At first the blocks are equal, so
 * that every rank gets its share of every kind of LP. Nothing here grows with the LPs of other ranks. */
#ifndef ENGINE_PLACEMENT_H
#define ENGINE_PLACEMENT_H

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
    GArray *cuts;           /* of all sets, in order; NULL until LPs have moved */
    struct address_space spaces[ADDRESS_SPACES];
};

/* Completes the sets, whose ids and sizes are filled in, and makes this rank's LPs. */
bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error);
void placement_destroy(struct placement *placement);

/* ---- Changing it, which needs the zone of states ---- */

/* The present cuts of all sets. */
GArray *placement_cuts(const struct placement *placement);

/* A copy with those cuts, for placement_drop. It has no LPs of its own. */
struct placement placement_recut(const struct placement *placement, const GArray *cuts);
void placement_drop(struct placement *copy);

/* Maps the places of its LPs. Returns false if the system refuses. */
bool placement_map(const struct placement *placement);

/* Gives back the memory of the LPs that are not in the copy. */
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

static inline bool set_has_here(const struct lp_set *set, fw_id id)
{
    return id - set->local_first < set->local_count;
}

static inline uint32_t set_slot(const struct lp_set *set, fw_id id)
{
    return set->first_slot + (id - set->local_first) * set->stride;
}

static inline const struct cut *set_cut(const struct lp_set *set, fw_id id)
{
    const struct cut *cut = set->cuts;
    for (uint32_t count = set->cut_count; count > 1; count -= count / 2)
        cut += cut[count / 2].first <= id ? count / 2 : 0;
    return cut;
}

/* The id after the block that has this one. */
static inline fw_id set_block_end(const struct lp_set *set, fw_id id)
{
    if (!set->cuts)
        return set->first + (fw_id)MIN(((id - set->first) / set->share + UINT64_C(1)) * set->share, set->count);
    const struct cut *next = set_cut(set, id) + 1;
    return next < set->cuts + set->cut_count ? next->first : set->first + set->count;
}

static inline int set_rank(const struct placement *placement, const struct lp_set *set, fw_id id)
{
    if (set->cuts)
        return (int)set_cut(set, id)->rank;
    uint32_t rank = set->first_rank + (id - set->first) / set->share;
    return (int)(rank < placement->ranks ? rank : rank - placement->ranks);
}

static inline int rank_with(const struct placement *placement, fw_id id)
{
    return set_rank(placement, set_with(placement, id), id);
}

/* This rank's LP after `lp` in order of id, or its first if that is NULL. NULL at the end. */
static inline struct lp *lp_after(const struct placement *placement, const struct lp *lp)
{
    if (lp && set_has_here(set_of(placement, lp), lp->id + 1))
        return lp_at(placement, slot_of(placement, lp) + set_of(placement, lp)->stride);
    for (uint32_t i = lp ? lp->core.set + 1 : 0; i < placement->set_count; i++)
        if (placement->sets[i].local_count)
            return lp_at(placement, placement->sets[i].first_slot);
    return NULL;
}

#endif
