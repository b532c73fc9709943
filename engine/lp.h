/* An LP as its rank holds it, and the sets that LPs are declared in. */
#ifndef ENGINE_LP_H
#define ENGINE_LP_H

#include "engine/layer.h"
#include "engine/placement/line.h"
#include "engine/pool.h"
#include "gvt/position.h"
#include "rollback/snapshot.h"

enum heap_kind { HEAP_COPIED, HEAP_LOGGED, HEAP_KINDS };

/* With the state that follows it, this is what saving an LP copies. */
struct lp_core {
    struct position last; /* of the event that is running, or ran last */
    uint64_t serial;      /* of its last send */
    uint64_t draws;       /* from its random stream */
    uint64_t digest;
    struct entry *newest; /* its chain in the journal */
    uint32_t set;
    bool has_heap[HEAP_KINDS];
    bool last_was_void; /* no event has run at `last` */
};

struct lp {
    fw_id id;
    uint32_t tombstones; /* that await its pending events */
    struct history *history;
    _Alignas(16) struct lp_core core;
    _Alignas(16) char state[];
};

/* LPs lie in one arena, in order of id. An LP's slot is its offset there, in these units. */
enum { SLOT_BYTES = 16 };

/* The LPs of a set that are on this rank. */
struct residents {
    fw_id first;
    uint32_t in_block;          /* the count if their ids follow on from the first, and otherwise 0 */
    uint32_t first_slot, slots; /* up to the end of the last */
    uint32_t count;
    fw_id *ids; /* in order; NULL if they are a block */
};

struct lp_set {
    fw_id first;
    uint32_t count;
    uint32_t stride; /* in slots */
    struct residents here;
    struct line *line;
    uint32_t (*seating)(const struct lp_set *set, fw_id id); /* its seat in the line; NULL if that is its index */
    size_t saved_bytes;                                      /* core and state: a multiple of SLOT_BYTES */
    size_t state_offset;                                     /* a layer's own state comes first */
    size_t copied_bytes;                                     /* of those, what is not logged by the model */
    bool is_saved;                                           /* its events can be rolled back */
    bool waits;                                              /* until its events are safe */
    bool is_on_first_rank;                                   /* all of it */
    bool is_always_copied;                                   /* while it has no heap */
    const char *parameters;
    size_t row_size; /* 0 if all share the parameters */
    fw_hint *hint;
    const uint32_t *parts; /* each LP's in a graph, by id */
    fw_lp_type type;
    char *name;
    const struct layer *layer; /* NULL for a plain LP */
    void *layer_context;
    const struct address_space *spaces; /* by heap_kind */
    uint64_t first_owner;               /* in those spaces */
    struct saving_costs costs;
    uint64_t rollbacks, rolled_back_events;
    struct pool snapshots; /* of LPs without a heap, which all have one size */
};

static inline const void *set_parameters(const struct lp_set *set, uint32_t index)
{
    return (const void *)((uintptr_t)set->parameters + index * set->row_size);
}

/* Of such LPs the engine can pack only the layer's state and memory, so they never move. */
static inline bool set_saves_itself(const struct lp_set *set)
{
    return set->type.pinned || (set->layer && set->layer->saves_itself);
}

#endif
