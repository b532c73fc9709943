#include "hla/objects.h"

#include "hla/advisories/advisories.h"
#include "hla/delivery_types.h"
#include "hla/directed.h"
#include "hla/discovery.h"
#include "hla/names/names.h"
#include "hla/ownership/ownership.h"
#include "hla/ownership/stakes.h"
#include "hla/rates.h"
#include "hla/regions/associations.h"
#include "hla/registrations.h"

#include <stdio.h>
#include <stdlib.h>

static const char name_prefix[] = "HLAobject";

struct instance_name instance_name(hla_instance instance)
{
    struct instance_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%u.%u", name_prefix, (uint32_t)(instance >> 32), (uint32_t)instance);
    return name;
}

hla_instance instance_named(const char *name)
{
    if (!g_str_has_prefix(name, name_prefix))
        return 0;
    char *dot;
    hla_instance instance = g_ascii_strtoull(name + strlen(name_prefix), &dot, 10) << 32;
    instance |= *dot ? g_ascii_strtoull(dot + 1, NULL, 10) : 0;
    return strcmp(instance_name(instance).text, name) == 0 ? instance : 0;
}

hla_status find_instance(fw_lp *lp, hla_instance instance, const fom_class **class)
{
    return find_classes(lp, instance, class, &(fom_handle){0});
}

hla_status find_attributes(fw_lp *lp, hla_object_class handle, const hla_attribute *attributes, size_t count,
                           const fom_class **class)
{
    TRY(find_class(lp, FOM_OBJECT, handle, class));
    for (size_t i = 0; i < count; i++)
        TRY(find_member(lp, FOM_OBJECT, *class, attributes[i], &(const fom_member *){NULL}));
    return HLA_OK;
}

hla_status check_published(fw_lp *lp, const fom_class *class)
{
    return G_LIKELY(has_declared(lp, class->kind, class, PUBLISHED))
               ? HLA_OK
               : REFUSE(lp,
                        class->kind == FOM_OBJECT ? HLA_OBJECT_CLASS_NOT_PUBLISHED
                                                  : HLA_INTERACTION_CLASS_NOT_PUBLISHED,
                        "the federate does not publish %s", class->path);
}

int compare_handles(const void *a, const void *b)
{
    return (*(const hla_instance *)a > *(const hla_instance *)b) -
           (*(const hla_instance *)a < *(const hla_instance *)b);
}

struct instances instances_in(fw_lp *lp, enum row_type type)
{
    size_t count = 0;
    for (const struct row *row = NULL; (row = books_next(lp, type, row));)
        count++;
    if (count == 0)
        return (struct instances){0};
    struct instances instances = {layer_allocate(lp, count * sizeof(hla_instance))};
    for (const struct row *row = NULL; (row = books_next(lp, type, row));)
        instances.items[instances.count++] = row->key.id;
    qsort(instances.items, count, sizeof(hla_instance), compare_handles);
    instances.count = 1;
    for (size_t i = 1; i < count; i++)
        if (instances.items[i] != instances.items[instances.count - 1])
            instances.items[instances.count++] = instances.items[i];
    return instances;
}

struct instances instances_of_own(fw_lp *lp, enum row_type type)
{
    const struct federate *federate = federate_of(lp);
    bool has_few = federate->registered <= federate->books.count;
    struct instances all = has_few ? (struct instances){0} : instances_in(lp, type), own = {all.items};
    for (size_t i = 0; i < all.count; i++)
        if (registrar_of(all.items[i]) == federate_handle(lp->id))
            own.items[own.count++] = all.items[i];
    if (!has_few || federate->registered == 0)
        return own;
    own.items = layer_allocate(lp, federate->registered * sizeof *own.items);
    for (hla_instance first = (hla_instance)federate_handle(lp->id) << 32, at = first + 1;
         at <= first + federate->registered; at++)
        if (books_find(lp, type, at, 0))
            own.items[own.count++] = at;
    return own;
}

struct instances instances_known_as(fw_lp *lp, const fom_class *class)
{
    struct instances known = instances_in(lp, ROW_INSTANCE), found = {known.items};
    for (size_t i = 0; i < known.count; i++)
        if (known_class(lp, known.items[i]) == class)
            found.items[found.count++] = known.items[i];
    return found;
}

void instances_free(fw_lp *lp, struct instances instances)
{
    if (instances.items)
        layer_free(lp, instances.items);
}

bool objects_owns_any(const fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++)
        if (books_read(lp, ROW_OWNED, instance, word, HELD))
            return true;
    return false;
}

bool objects_may_delete(const fw_lp *lp, hla_instance instance)
{
    return books_read(lp, ROW_OWNED, instance, 0, HELD) & DELETE_PRIVILEGE;
}

/* ---- Owning ---- */

void objects_own(fw_lp *lp, hla_instance instance, const fom_class *class, uint32_t word, uint64_t bits)
{
    if (is_regional(lp, registered_class(lp, instance)))
        federate_of(lp)->habits |= HABIT_OWNS_REGIONAL;
    uint64_t timestamped = 0;
    for (uint64_t left = bits; left; left &= left - 1) {
        const fom_member *attribute = first_attribute(class, word, left);
        hla_order order = federate_of(lp)->habits & HABIT_DELIVERY_TYPES
                              ? delivery_types_start(lp, instance, class, attribute)
                              : (hla_order)attribute->order;
        timestamped |= order == HLA_TIMESTAMP ? bit_of(attribute) : 0;
    }
    struct row *row = books_edit(lp, ROW_OWNED, instance, word);
    row->words[HELD] |= bits;
    row->words[IN_TIMESTAMP_ORDER] = (row->words[IN_TIMESTAMP_ORDER] & ~bits) | timestamped;
}

void objects_follow_gain(fw_lp *lp, hla_instance instance)
{
    directed_follow_instance(lp, instance, true);
    associations_follow_gain(lp, instance);
    if (is_regional(lp, registered_class(lp, instance)))
        registrations_revise(lp, instance);
}

static void drop_details(fw_lp *lp, struct share share)
{
    delivery_types_end(lp, share);
    associations_drop(lp, share);
    if (federation_of(lp)->facts.advises_instances)
        stakes_remove(lp, ROW_TURNED_ON, share);
}

void objects_disown(fw_lp *lp, struct share share)
{
    books_edit(lp, ROW_OWNED, share.instance, (uint32_t)share.word)->words[HELD] &= ~share.bits;
    drop_details(lp, share);
    scope_note(lp, share, 0);
}

/* ---- Forgetting ---- */

void objects_forget(fw_lp *lp, hla_instance instance, const fom_class *class)
{
    if (!instance_is_private(lp, instance)) {
        ownership_withdraw(lp, instance);
        scope_forget(lp, instance);
        rates_forget(lp, instance, class);
        directed_follow_instance(lp, instance, false);
        routes_forget_instance(lp, instance, registered_class(lp, instance));
    }
    for (uint32_t word = 0; word < words_of(class); word++) {
        drop_details(lp, (struct share){instance, UINT64_MAX, word});
        books_remove(lp, ROW_OWNED, instance, word);
    }
    discovery_unnote(lp, instance);
}

void objects_resign(fw_lp *lp)
{
    struct instances known = instances_in(lp, ROW_INSTANCE);
    for (size_t i = 0; i < known.count; i++)
        scope_forget(lp, known.items[i]);
    instances_free(lp, known);
    relevance_resign(lp);
    regions_resign(lp);
}

/* ---- Registering ---- */

hla_status objects_check_registration(fw_lp *lp, hla_object_class handle, const char *name, const fom_class **class)
{
    TRY(find_class(lp, FOM_OBJECT, handle, class));
    TRY(check_published(lp, *class));
    if (name)
        TRY(names_check_reserved(lp, name));
    if (name && names_is_in_use(lp, name))
        return REFUSE(lp, HLA_OBJECT_INSTANCE_NAME_IN_USE, "an instance has the name '%s'", name);
    if (federate_of(lp)->registered == UINT32_MAX)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "a federate can register at most %u instances", UINT32_MAX);
    return HLA_OK;
}

hla_instance objects_create(fw_lp *lp, const fom_class *class, const char *name)
{
    hla_instance instance = (hla_instance)federate_handle(lp->id) << 32 | ++federate_of(lp)->registered;
    discovery_note(lp, instance, class->handle, class->handle | IS_PRIVATE);
    for (uint32_t word = 0; word < words_of(class); word++)
        objects_own(lp, instance, class, word, declared_bits(lp, class, word, PUBLISHED));
    if (name)
        names_learn(lp, instance, name);
    routes_listen_as_registrar(lp, class);
    return instance;
}

hla_status hla_register_object_instance(fw_lp *lp, hla_object_class object_class, hla_instance *instance)
{
    WATCH(hla_register_object_instance, object_class, instance);
    return hla_register_object_instance_with_name(lp, object_class, NULL, instance);
}

hla_status hla_register_object_instance_with_name(fw_lp *lp, hla_object_class object_class, const char *name,
                                                  hla_instance *instance)
{
    WATCH(hla_register_object_instance_with_name, object_class, name, instance);
    const fom_class *class;
    TRY(objects_check_registration(lp, object_class, name, &class));
    *instance = objects_create(lp, class, name);
    registrations_announce(lp, *instance);
    return HLA_OK;
}
