/* Which rank holds which LP, and where. Each set is cut into equal blocks, so that every rank gets its share of every
 * kind of LP. Nothing else depends on that rule, and nothing here grows with the LPs of other ranks. */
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
    size_t own_arena_bytes; /* 0 if the arena is the zone of states, where every LP of the run has its place */
    struct address_space spaces[ADDRESS_SPACES];
};

/* Completes the sets, whose ids and sizes are filled in, and makes this rank's LPs. */
bool placement_init(struct placement *placement, struct lp_set *sets, uint32_t set_count, int rank, int ranks,
                    size_t memory_limit, char **error);
void placement_destroy(struct placement *placement);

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

static inline int set_rank(const struct placement *placement, const struct lp_set *set, fw_id id)
{
    uint32_t rank = set->first_rank + (id - set->first) / set->share;
    return (int)(rank < placement->ranks ? rank : rank - placement->ranks);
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
