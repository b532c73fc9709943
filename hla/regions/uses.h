/* The uses of a federate's regions: subscriptions, and associations with an instance's attributes. Each has a box, and
 * is a member of groups with it. */
#ifndef HLA_REGIONS_USES_H
#define HLA_REGIONS_USES_H

#include "hla/ownership/letter.h"
#include "hla/regions/region.h"

enum use_role { SUBSCRIBES_TO_OBJECTS = FOM_OBJECT, SUBSCRIBES_TO_INTERACTIONS = FOM_INTERACTION, ASSOCIATES };
enum use_list { BY_REGION, BY_CLASS, BY_CELL, BY_INSTANCE };

/* What tells one use from another. Attributes that differ in their available dimensions have different uses. */
struct use_name {
    struct region *region;
    hla_instance instance; /* 0 for a subscription */
    dimension_set available;
    fom_handle class; /* as subscribed, or as registered */
    uint32_t word : 30, role : 2;
};

struct link {
    struct use *next, *previous;
};

struct use {
    struct link links[BY_INSTANCE];
    struct use_name name;
    uint64_t bits, passive;
    uint64_t cell; /* see grid.c */
    uint64_t key;  /* of its membership */
    bool is_member;
    struct ddm_range box[]; /* in the class's space; an association has a second, around those of all its memberships */
};

/* Comes just before the use of an association, in the same block. See the moves in uses.c. */
struct associating {
    struct link by_instance;
    fw_time moved_at;
    uint32_t moved_in_step;
    uint32_t lingering; /* memberships with its old boxes, whose keys are just below its own */
};

static inline struct associating *associating_of(const struct use *use)
{
    return (struct associating *)use - 1;
}

static inline struct link *use_link(const struct use *use, enum use_list list)
{
    return list == BY_INSTANCE ? &associating_of(use)->by_instance : (struct link *)&use->links[list];
}

static inline enum use_role subscriber_role(const fom_class *class)
{
    return (enum use_role) class->kind;
}

static inline const fom_class *use_class(const fw_lp *lp, const struct use *use)
{
    return class_at(lp, use->name.role == SUBSCRIBES_TO_INTERACTIONS ? FOM_INTERACTION : FOM_OBJECT, use->name.class);
}

/* Around the boxes of all its memberships. */
static inline const struct ddm_range *use_hull(const struct use *use, uint32_t dimensions)
{
    return use->box + (use->name.role == ASSOCIATES ? dimensions : 0);
}

/* The heads of the lists BY_CLASS and BY_INSTANCE. */
static inline struct use *uses_head(const fw_lp *lp, enum row_type type, uint64_t id, uint32_t detail)
{
    const struct row *row = federate_of(lp)->habits & HABIT_REGIONS ? books_find(lp, type, id, detail) : NULL;
    return row ? row->pointer : NULL;
}

static inline struct use *uses_first(const fw_lp *lp, const fom_class *class, enum use_role role)
{
    return uses_head(lp, ROW_USES, class->handle, role);
}

#define EACH_ASSOCIATION(each, lp, instance)                                         \
    for (struct use * (each) = uses_head(lp, ROW_ASSOCIATIONS, instance, 0); (each); \
         (each) = use_link(each, BY_INSTANCE)->next)

/* ---- uses.c and lists.c ---- */

/* NULL if there is none. */
struct use *use_find(const fw_lp *lp, const struct use_name *name);

/* Gives the bits to that use, which it makes if need be. Returns those that are new to it. */
uint64_t use_add(fw_lp *lp, const struct use_name *name, uint64_t bits, bool is_passive);

/* Takes them away, and ends a use that is left with none. Returns those that it had. */
uint64_t use_strip(fw_lp *lp, struct use *use, uint64_t bits);

/* Call when they have been committed. All their uses move at once. */
void uses_follow_regions(fw_lp *lp, const hla_region *regions, size_t count);

/* Brings an association's memberships into line with what the federate owns. */
void use_settle(fw_lp *lp, struct use *use);

bool use_has_just_moved(const fw_lp *lp, const struct use *use);

/* Joins again for every subscription, since the way of joining or the FOM has changed. */
void uses_rejoin(fw_lp *lp);

/* Those of `bits` that the class's subscriptions have with a region that overlaps. */
uint64_t uses_match(const fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, const struct area *sent);

void uses_link(fw_lp *lp, struct use *use, enum use_list list);
void uses_unlink(fw_lp *lp, struct use *use, enum use_list list);

/* ---- grid.c ---- */

/* Call after linking a new use by its class, after its hull has changed, and before unlinking it. */
void grid_add(fw_lp *lp, struct use *use);
void grid_move(fw_lp *lp, struct use *use);
void grid_remove(fw_lp *lp, struct use *use);

/* Gives `visit` the uses whose hull may overlap a box of the class's space, until it returns false. */
typedef bool use_visitor(const struct use *use, void *context);
void grid_visit(const fw_lp *lp, const fom_class *class, enum use_role role, const struct ddm_range *box,
                use_visitor *visit, void *context);

#endif
