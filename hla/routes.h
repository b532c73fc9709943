/* The multicast groups that carry HLA's traffic. There is one of each purpose for each class, so a sender makes one
 * multicast, and promotion is the subscriber's work: it listens to the class and to all its descendants. */
#ifndef HLA_ROUTES_H
#define HLA_ROUTES_H

#include "engine/regions/layer.h"
#include "hla/federate.h"

enum purpose {
    ROUTE_OBJECTS,           /* registrations and updates, by registered class */
    ROUTE_INTERACTIONS,      /* by sent class */
    ROUTE_DELETIONS,         /* and all else for those who know an instance, which they still do after unsubscribing */
    ROUTE_REGISTRARS,        /* only for the root: see ROUTE_OF_REGISTRARS */
    ROUTE_OWNERS,            /* inquiries with regions, by registered class */
    ROUTE_DIRECTED,          /* interactions, by their instance's registered class */
    ROUTE_OBJECT_PUBLISHERS, /* news of a class's subscribers */
    ROUTE_INTERACTION_PUBLISHERS,
    ROUTE_PURPOSES,
};

/* A class and a purpose. */
typedef uint32_t route;

static inline route route_for(enum purpose purpose, fom_handle class)
{
    return class * ROUTE_PURPOSES + purpose;
}

static inline fom_handle route_class(route of)
{
    return of / ROUTE_PURPOSES;
}

static inline enum purpose route_purpose(route of)
{
    return of % ROUTE_PURPOSES;
}

static inline fw_group route_group(route of)
{
    return LAYER_GROUP | of;
}

/* No class has the handle 0, so its routes are free for other uses. These two are not kept in the books. */
#define GROUP_OF_MEMBERS route_group(0) /* all who have joined */
#define GROUP_OF_HOSTS route_group(1)   /* the homes of synchronization points that are open to everyone */

/* Carries inquiries. A registrar has a box around the handle of each class that it has registered. */
#define ROUTE_OF_REGISTRARS route_for(ROUTE_REGISTRARS, 1)
void routes_listen_as_registrar(fw_lp *lp, const fom_class *class);

/* For those who have registered the class or a descendant. */
void *routes_draft_for_registrars(fw_lp *lp, const fom_class *class, size_t size);

/* Where the retraction of that route's messages is announced. */
static inline fw_group route_retractions(route of)
{
    return route_group(of) | UINT64_C(1) << 32;
}

bool routes_has_joined(const fw_lp *lp, fw_group group);
void routes_join(fw_lp *lp, fw_group group);
void routes_set(fw_lp *lp, fw_group group, bool is_member);

/* A membership with a box, or none if that is NULL. It is not kept in the books. */
void routes_set_box(fw_lp *lp, route of, uint64_t key, const struct ddm_range *box, uint32_t dimensions);

/* Starts or stops listening for what concerns those who know the instance. One who subscribes with regions knows few of
 * the class's instances, and so has a box around each one's handle. */
void routes_follow_instance(fw_lp *lp, hla_instance instance, const fom_class *registered);
void routes_forget_instance(fw_lp *lp, hla_instance instance, const fom_class *registered);

void *routes_draft_for_instance(fw_lp *lp, route to, hla_instance instance, size_t size);

/* Like layer_draft, with the instance's box on the routes that have one. */
static inline void *routes_draft(fw_lp *lp, route to, hla_instance instance, size_t size)
{
    return G_UNLIKELY(route_purpose(to) == ROUTE_DELETIONS || route_purpose(to) == ROUTE_DIRECTED)
               ? routes_draft_for_instance(lp, to, instance, size)
               : layer_draft(lp, size);
}

/* Brings the memberships for a class and its descendants into line with the subscriptions. */
void routes_follow_class(fw_lp *lp, const fom_class *class);

/* Call when the FOM has gained classes. */
void routes_follow_fom(fw_lp *lp);

/* Sets the federate's `timed`. */
void routes_set_timed(fw_lp *lp, bool timed);

/* Leaves the rows behind, for the caller to clear, and the memberships of regions, for objects_resign. */
void routes_leave_all(fw_lp *lp);

#endif
