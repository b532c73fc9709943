/* The multicast groups that carry HLA's traffic. There is one of each purpose for each class, so a sender makes one
 * multicast, and promotion is the subscriber's work: it listens to the class and to all its descendants. */
#ifndef HLA_ROUTES_H
#define HLA_ROUTES_H

#include "hla/federate.h"

enum purpose {
    ROUTE_OBJECTS,      /* registrations and updates, by registered class */
    ROUTE_INTERACTIONS, /* by sent class */
    ROUTE_DELETIONS,    /* apart from updates, since an instance stays known after unsubscribing */
    ROUTE_REGISTRARS,   /* inquiries, to those who have registered the class or a descendant */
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

static inline fw_group route_group(route of)
{
    return LAYER_GROUP | of;
}

/* No class has the handle 0, so its routes are free for other uses. These two are not kept in the books. */
#define GROUP_OF_MEMBERS route_group(0) /* all who have joined */
#define GROUP_OF_HOSTS route_group(1)   /* the homes of synchronization points that are open to everyone */

/* Where the retraction of that route's messages is announced. */
static inline fw_group route_retractions(route of)
{
    return route_group(of) | UINT64_C(1) << 32;
}

void routes_join(fw_lp *lp, fw_group group);

/* Brings the memberships for a class and its descendants into line with the subscriptions. */
void routes_follow_subscriptions(fw_lp *lp, fom_kind kind, const fom_class *class);

/* Sets the federate's `timed`. */
void routes_set_timed(fw_lp *lp, bool timed);

/* Leaves the rows behind, for the caller to clear. */
void routes_leave_all(fw_lp *lp);

#endif
