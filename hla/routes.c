#include "hla/routes.h"

#include "hla/books.h"

void routes_join(fw_lp *lp, fw_group group)
{
    if (books_find(lp, ROW_GROUP, group, 0))
        return;
    books_edit(lp, ROW_GROUP, group, 0);
    layer_join(lp, group, !federate_of(lp)->timed);
}

static void follow(fw_lp *lp, fom_kind kind, const fom_class *class, bool ancestor_is_subscribed)
{
    bool wanted = ancestor_is_subscribed || has_declared(lp, kind, class, SUBSCRIBED);
    fw_group group = route_group(route_for(kind == FOM_OBJECT ? ROUTE_OBJECTS : ROUTE_INTERACTIONS, class->handle));
    if (wanted) {
        routes_join(lp, group);
    } else {
        books_remove(lp, ROW_GROUP, group, 0);
        layer_leave(lp, group);
    }
    for (const fom_class *child = class->first_child; child; child = child->next_sibling)
        follow(lp, kind, child, wanted);
}

void routes_follow_subscriptions(fw_lp *lp, fom_kind kind, const fom_class *class)
{
    if (!promoted(lp, kind, class->parent))
        follow(lp, kind, class, false);
}

void routes_set_timed(fw_lp *lp, bool timed)
{
    federate_of(lp)->timed = timed;
    for (const struct row *row = NULL; (row = books_next(lp, ROW_GROUP, row));)
        layer_join(lp, row->key.id, !timed);
}

void routes_leave_all(fw_lp *lp)
{
    for (const struct row *row = NULL; (row = books_next(lp, ROW_GROUP, row));)
        layer_leave(lp, row->key.id);
}
