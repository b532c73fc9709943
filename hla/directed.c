#include "hla/directed.h"

#include "hla/message.h"
#include "hla/objects.h"
#include "hla/som.h"

/* ROW_DIRECTED has these by enum declaration. The row for all object classes counts those that it is published for. */
enum manner { NOT_AT_ALL, FOR_OWNED, FOR_ALL };
enum { OWN_INSTANCES = 1 }; /* the key of a membership, beside the handles of others' instances */

static enum manner manner_at(const fw_lp *lp, const fom_class *object, const fom_class *interaction,
                             enum declaration declaration)
{
    enum manner manner = NOT_AT_ALL;
    for (; object; object = object->parent)
        manner = MAX(manner, books_read(lp, ROW_DIRECTED, object->handle, interaction->handle, declaration));
    return manner;
}

bool directed_is_published(const fw_lp *lp, const fom_class *interaction)
{
    return books_read(lp, ROW_DIRECTED, 0, interaction->handle, PUBLISHED);
}

const fom_class *directed_received_as(const fw_lp *lp, hla_instance instance, const fom_class *sent)
{
    const fom_class *object = known_class(lp, instance);
    for (const fom_class *class = object ? sent : NULL; class; class = class->parent) {
        enum manner manner = manner_at(lp, object, class, SUBSCRIBED);
        if (manner == FOR_ALL || (manner == FOR_OWNED && objects_owns_any(lp, instance)))
            return class;
    }
    return NULL;
}

/* ---- Groups ---- */

static enum manner widest_manner(const fw_lp *lp, const fom_class *object)
{
    enum manner manner = NOT_AT_ALL;
    for (uint32_t i = 0; i < object->directed.count; i++)
        EACH_DESCENDANT(interaction, class_at(lp, FOM_INTERACTION, object->directed.items[i]))
            manner = MAX(manner, manner_at(lp, object, interaction, SUBSCRIBED));
    return manner;
}

static void listen_within(fw_lp *lp, const fom_class *object, uint64_t key, struct ddm_range handles, bool listens)
{
    routes_set_box(lp, route_for(ROUTE_DIRECTED, object->handle), key, listens ? &handles : NULL, 1);
}

void directed_follow_instance(fw_lp *lp, hla_instance instance, bool listens)
{
    if (!(federate_of(lp)->habits & HABIT_DIRECTED) || registrar_of(instance) == federate_handle(lp->id))
        return;
    const fom_class *class = registered_class(lp, instance);
    listen_within(lp, class, instance, (struct ddm_range){instance, instance + 1},
                  listens && widest_manner(lp, class) == FOR_OWNED);
}

void directed_follow(fw_lp *lp, bool listens)
{
    if (!(federate_of(lp)->habits & HABIT_DIRECTED))
        return;
    uint64_t first = (uint64_t)federate_handle(lp->id) << 32;
    EACH_DESCENDANT(class, class_at(lp, FOM_OBJECT, 1)) {
        enum manner manner = listens ? widest_manner(lp, class) : NOT_AT_ALL;
        routes_set(lp, route_group(route_for(ROUTE_DIRECTED, class->handle)), manner == FOR_ALL);
        listen_within(lp, class, OWN_INSTANCES, (struct ddm_range){first, first + UINT32_MAX + 1}, manner == FOR_OWNED);
    }
    struct instances owned = instances_in(lp, ROW_OWNED);
    for (size_t i = 0; i < owned.count; i++)
        directed_follow_instance(lp, owned.items[i], listens);
    instances_free(lp, owned);
}

/* ---- Declarations ---- */

static hla_status find_directed(fw_lp *lp, const fom_class *object, hla_interaction_class handle,
                                const fom_class **class)
{
    TRY(find_class(lp, FOM_INTERACTION, handle, class));
    const char *path = (*class)->path;
    for (uint32_t i = 0; i < object->directed.count; i++)
        if (descends_from(*class, object->directed.items[i]))
            return HLA_OK;
    return REFUSE(lp, HLA_INTERACTION_CLASS_NOT_DEFINED, "the FOM does not let %s be directed at %s", path,
                  object->path);
}

static void declare_one(fw_lp *lp, const fom_class *object, const fom_class *class, enum declaration declaration,
                        enum manner manner)
{
    uint64_t before = books_read(lp, ROW_DIRECTED, object->handle, class->handle, declaration);
    if (before == manner)
        return;
    books_edit(lp, ROW_DIRECTED, object->handle, class->handle)->words[declaration] = manner;
    if (declaration == SUBSCRIBED)
        return;
    if (!directed_is_published(lp, class) && !interaction_is(lp, class, PUBLISHED, HELD))
        set_bits(&books_edit(lp, ROW_INTERACTIONS, PUBLISHED, class->handle / WORD_BITS)->words[IN_TIMESTAMP_ORDER],
                 class_bit(class), class->order == FOM_TIMESTAMP);
    books_edit(lp, ROW_DIRECTED, 0, class->handle)->words[PUBLISHED] += manner ? 1 : -1;
}

static hla_status declare(fw_lp *lp, hla_object_class object_class, const hla_interaction_class *classes, size_t count,
                          enum declaration declaration, enum manner manner)
{
    const fom_class *object, *class;
    TRY(find_class(lp, FOM_OBJECT, object_class, &object));
    for (size_t i = 0; classes && i < count; i++) {
        TRY(find_directed(lp, object, classes[i], &class));
        if (manner)
            TRY(som_check_interaction(lp, right_to(declaration), class));
    }
    for (size_t i = 0; classes && i < count; i++)
        declare_one(lp, object, class_at(lp, FOM_INTERACTION, classes[i]), declaration, manner);
    for (uint32_t i = 0; !classes && !manner && i < object->directed.count; i++)
        EACH_DESCENDANT(each, class_at(lp, FOM_INTERACTION, object->directed.items[i]))
            declare_one(lp, object, each, declaration, manner);
    if (declaration == SUBSCRIBED) {
        federate_of(lp)->habits |= HABIT_DIRECTED;
        directed_follow(lp, true);
    }
    return HLA_OK;
}

hla_status hla_publish_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                          const hla_interaction_class *classes, size_t count)
{
    WATCH(hla_publish_object_class_directed_interactions, object_class, classes, count);
    return declare(lp, object_class, classes, count, PUBLISHED, FOR_ALL);
}

hla_status hla_unpublish_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                            const hla_interaction_class *classes, size_t count)
{
    WATCH(hla_unpublish_object_class_directed_interactions, object_class, classes, count);
    return declare(lp, object_class, classes, count, PUBLISHED, NOT_AT_ALL);
}

hla_status hla_subscribe_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                            const hla_interaction_class *classes, size_t count,
                                                            bool universally)
{
    WATCH(hla_subscribe_object_class_directed_interactions, object_class, classes, count, universally);
    return declare(lp, object_class, classes, count, SUBSCRIBED, universally ? FOR_ALL : FOR_OWNED);
}

hla_status hla_unsubscribe_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                              const hla_interaction_class *classes, size_t count)
{
    WATCH(hla_unsubscribe_object_class_directed_interactions, object_class, classes, count);
    return declare(lp, object_class, classes, count, SUBSCRIBED, NOT_AT_ALL);
}

hla_status hla_send_directed_interaction(fw_lp *lp, hla_interaction_class interaction_class, hla_instance instance,
                                         const hla_value *values, size_t count, hla_bytes tag, const fw_time *time,
                                         hla_retraction *retraction)
{
    WATCH(hla_send_directed_interaction, interaction_class, instance, values, count, tag, time, retraction);
    const fom_class *object, *class;
    TRY(find_instance(lp, instance, &object));
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &class));
    if (!manner_at(lp, object, class, PUBLISHED))
        return REFUSE(lp, HLA_INTERACTION_CLASS_NOT_PUBLISHED, "the federate does not publish %s as directed at %s",
                      class->path, object->path);
    route to = route_for(ROUTE_DIRECTED, registered_class(lp, instance)->handle);
    return interactions_send(lp, class, (struct sending){EVENT_INTERACTION, to, instance, values, count, tag, time},
                             retraction);
}
