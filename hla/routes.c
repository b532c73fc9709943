#include "hla/routes.h"

#include "hla/directed.h"
#include "hla/subscriptions.h"

bool routes_has_joined(const fw_lp *lp, fw_group group)
{
    return books_find(lp, ROW_GROUP, group, 0);
}

void routes_join(fw_lp *lp, fw_group group)
{
    if (routes_has_joined(lp, group))
        return;
    books_edit(lp, ROW_GROUP, group, 0);
    layer_join(lp, group, !federate_of(lp)->timed);
}

void routes_set(fw_lp *lp, fw_group group, bool is_member)
{
    if (is_member) {
        routes_join(lp, group);
    } else if (routes_has_joined(lp, group)) {
        books_remove(lp, ROW_GROUP, group, 0);
        layer_leave(lp, group);
    }
}

void routes_set_box(fw_lp *lp, route of, uint64_t key, const struct ddm_range *box, uint32_t dimensions)
{
    if (box)
        layer_join_box(lp, route_group(of), key, !federate_of(lp)->timed, box, dimensions);
    else
        layer_leave_box(lp, route_group(of), key);
}

__attribute__((noinline)) void *routes_draft_for_instance(fw_lp *lp, route to, hla_instance instance, size_t size)
{
    if (route_purpose(to) == ROUTE_DELETIONS && !is_regional(lp, class_at(lp, FOM_OBJECT, route_class(to))))
        return layer_draft(lp, size);
    return layer_draft_with_boxes(lp, size, &(struct layer_boxes){&(struct ddm_range){instance, instance + 1}, 1, 1});
}

/* ---- Registrars ---- */

void routes_listen_as_registrar(fw_lp *lp, const fom_class *class)
{
    if (books_find(lp, ROW_REGISTRAR, class->handle, 0))
        return;
    books_edit(lp, ROW_REGISTRAR, class->handle, 0);
    routes_set_box(lp, ROUTE_OF_REGISTRARS, class->handle, &(struct ddm_range){class->handle, class->handle + 1}, 1);
}

void *routes_draft_for_registrars(fw_lp *lp, const fom_class *class, size_t size)
{
    GArray *ranges = g_array_set_size(federation_of(lp)->facts.boxes, 0);
    EACH_DESCENDANT(each, class) {
        struct ddm_range *last = ranges->len ? &g_array_index(ranges, struct ddm_range, ranges->len - 1) : NULL;
        if (last && last->upper == each->handle)
            last->upper++;
        else
            g_array_append_vals(ranges, &(struct ddm_range){each->handle, each->handle + 1}, 1);
    }
    return layer_draft_with_boxes(lp, size,
                                  &(struct layer_boxes){(const struct ddm_range *)ranges->data, 1, ranges->len});
}

/* ---- Subscriptions ---- */

static void follow(fw_lp *lp, const fom_class *class, bool ancestor_is_wide)
{
    bool is_wide = ancestor_is_wide || subscription_is_wide(lp, class);
    routes_set(lp,
               route_group(route_for(class->kind == FOM_OBJECT ? ROUTE_OBJECTS : ROUTE_INTERACTIONS, class->handle)),
               is_wide);
    for (const fom_class *child = class->first_child; child; child = child->next_sibling)
        follow(lp, child, is_wide);
}

void routes_follow_class(fw_lp *lp, const fom_class *class)
{
    for (const fom_class *ancestor = class->parent; ancestor; ancestor = ancestor->parent)
        if (subscription_is_wide(lp, ancestor))
            return;
    follow(lp, class, false);
}

void routes_follow_fom(fw_lp *lp)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        routes_follow_class(lp, class_at(lp, kind, 1));
    uses_rejoin(lp);
    directed_follow(lp, true);
}

/* ---- Instances ---- */

static void set_instance_box(fw_lp *lp, hla_instance instance, const fom_class *registered, bool is_member)
{
    if (federate_of(lp)->habits & HABIT_INSTANCE_BOXES && is_regional(lp, registered))
        routes_set_box(lp, route_for(ROUTE_DELETIONS, registered->handle), instance,
                       is_member ? &(struct ddm_range){instance, instance + 1} : NULL, 1);
}

void routes_follow_instance(fw_lp *lp, hla_instance instance, const fom_class *registered)
{
    if (is_regional(lp, registered) &&
        !routes_has_joined(lp, route_group(route_for(ROUTE_OBJECTS, registered->handle)))) {
        federate_of(lp)->habits |= HABIT_INSTANCE_BOXES;
        set_instance_box(lp, instance, registered, true);
    } else {
        routes_join(lp, route_group(route_for(ROUTE_DELETIONS, registered->handle)));
    }
}

void routes_forget_instance(fw_lp *lp, hla_instance instance, const fom_class *registered)
{
    set_instance_box(lp, instance, registered, false);
}

/* ---- All at once ---- */

/* Most memberships with boxes have no rows of their own. */
static void set_all(fw_lp *lp, bool is_member)
{
    const struct table *books = &federate_of(lp)->books;
    for (const struct row *row = NULL; (row = table_next(books, row));) {
        enum row_type type = row_type_of(row);
        if (type == ROW_GROUP && is_member)
            layer_join(lp, row->key.id, !federate_of(lp)->timed);
        else if (type == ROW_GROUP)
            layer_leave(lp, row->key.id);
        else if (type == ROW_REGISTRAR && !is_member)
            routes_set_box(lp, ROUTE_OF_REGISTRARS, row->key.id, NULL, 1);
        else if ((type == ROW_INSTANCE || type == ROW_SEEKING) && !(row->words[REGISTERED_AS] & IS_PRIVATE))
            set_instance_box(lp, row->key.id, class_at(lp, FOM_OBJECT, (fom_handle)row->words[REGISTERED_AS]),
                             is_member);
    }
    directed_follow(lp, is_member);
}

void routes_set_timed(fw_lp *lp, bool timed)
{
    federate_of(lp)->timed = timed;
    set_all(lp, true);
    uses_rejoin(lp);
}

void routes_leave_all(fw_lp *lp)
{
    set_all(lp, false);
}
