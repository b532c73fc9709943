#include "hla/objects.h"

#include "hla/books.h"
#include "hla/discovery.h"
#include "hla/message.h"
#include "hla/names/names.h"
#include "hla/ownership/letter.h"
#include "hla/ownership/ownership.h"
#include "hla/retraction.h"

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

static inline hla_status find_classes(fw_lp *lp, hla_instance instance, const fom_class **known, fom_handle *registered)
{
    TRY(check_joined(lp));
    const struct row *row = books_find(lp, ROW_INSTANCE, instance, 0);
    if (G_UNLIKELY(!row))
        return REFUSE(lp, HLA_OBJECT_INSTANCE_NOT_KNOWN, "the federate does not know the instance %s",
                      instance_name(instance).text);
    *known = class_at(lp, FOM_OBJECT, (fom_handle)row->words[KNOWN_AS]);
    *registered = (fom_handle)row->words[REGISTERED_AS];
    return HLA_OK;
}

hla_status find_instance(fw_lp *lp, hla_instance instance, const fom_class **class)
{
    return find_classes(lp, instance, class, &(fom_handle){0});
}

hla_status check_published(fw_lp *lp, const fom_class *class)
{
    return has_declared(lp, FOM_OBJECT, class, PUBLISHED)
               ? HLA_OK
               : REFUSE(lp, HLA_OBJECT_CLASS_NOT_PUBLISHED, "the federate does not publish %s", class->path);
}

static int compare_instances(const void *a, const void *b)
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
    qsort(instances.items, count, sizeof(hla_instance), compare_instances);
    return instances;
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

void objects_forget(fw_lp *lp, hla_instance instance, const fom_class *class)
{
    if (!instance_is_private(lp, instance))
        ownership_withdraw(lp, instance);
    books_remove(lp, ROW_INSTANCE, instance, 0);
    for (uint32_t word = 0; word < words_of(class); word++)
        books_remove(lp, ROW_OWNED, instance, word);
}

void objects_own(fw_lp *lp, hla_instance instance, const fom_class *class, uint32_t word, uint64_t bits)
{
    struct row *row = books_edit(lp, ROW_OWNED, instance, word);
    row->words[HELD] |= bits;
    for (; bits; bits &= bits - 1) {
        const fom_member *attribute = first_attribute(class, word, bits);
        set_bits(&row->words[IN_TIMESTAMP_ORDER], bit_of(attribute), attribute->order == FOM_TIMESTAMP);
    }
}

hla_status hla_register_object_instance(fw_lp *lp, hla_object_class object_class, hla_instance *instance)
{
    return hla_register_object_instance_with_name(lp, object_class, NULL, instance);
}

hla_status hla_register_object_instance_with_name(fw_lp *lp, hla_object_class object_class, const char *name,
                                                  hla_instance *instance)
{
    const fom_class *class;
    TRY(find_class(lp, FOM_OBJECT, object_class, &class));
    struct federate *federate = federate_of(lp);
    TRY(check_published(lp, class));
    if (name)
        TRY(names_check_reserved(lp, name));
    if (name && names_is_in_use(lp, name))
        return REFUSE(lp, HLA_OBJECT_INSTANCE_NAME_IN_USE, "an instance has the name '%s'", name);
    if (federate->registered == UINT32_MAX)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "a federate can register at most %u instances", UINT32_MAX);

    *instance = (hla_instance)federate_handle(lp->id) << 32 | ++federate->registered;
    discovery_note(lp, *instance, class->handle, class->handle | IS_PRIVATE);
    for (uint32_t word = 0; word < words_of(class); word++)
        objects_own(lp, *instance, class, word, books_read(lp, ROW_OBJECT_CLASS, class->handle, word, PUBLISHED));
    if (name)
        names_learn(lp, *instance, name);
    discovery_announce(lp, *instance, class);
    return HLA_OK;
}

static inline hla_status find_owned(fw_lp *lp, hla_instance instance, const fom_class *class, hla_attribute handle,
                                    const fom_member **attribute, bool *prefers_timestamp)
{
    TRY(find_member(lp, FOM_OBJECT, class, handle, attribute));
    const struct row *row = books_find(lp, ROW_OWNED, instance, (*attribute)->index / WORD_BITS);
    if (G_UNLIKELY(!row || !(row->words[HELD] & bit_of(*attribute))))
        return REFUSE(lp, HLA_ATTRIBUTE_NOT_OWNED, "the federate does not own %s of the instance %s",
                      (*attribute)->name, instance_name(instance).text);
    *prefers_timestamp = row->words[IN_TIMESTAMP_ORDER] & bit_of(*attribute);
    return HLA_OK;
}

/* An update whose attributes differ in order is two messages. */
static void send_in_both_orders(fw_lp *lp, const fom_class *class, struct sending sending, hla_retraction *retraction)
{
    const hla_value *values = sending.values;
    size_t count = sending.count;
    hla_value *part = layer_allocate(lp, count * sizeof *part);
    sending.values = part;
    for (hla_order order = HLA_RECEIVE; order <= HLA_TIMESTAMP; order++) {
        sending.count = 0;
        for (size_t i = 0; i < count; i++) {
            const fom_member *attribute;
            bool prefers_timestamp = false;
            find_owned(lp, sending.instance, class, values[i].handle, &attribute, &prefers_timestamp);
            if (prefers_timestamp == (order == HLA_TIMESTAMP))
                part[sending.count++] = values[i];
        }
        message_send(lp, &sending, order, retraction);
    }
    layer_free(lp, part);
}

hla_status hla_update_attribute_values(fw_lp *lp, hla_instance instance, const hla_value *values, size_t count,
                                       hla_bytes tag, const fw_time *time, hla_retraction *retraction)
{
    const fom_class *class;
    fom_handle registered;
    TRY(find_classes(lp, instance, &class, &registered));
    size_t timestamped = 0;
    for (size_t i = 0; i < count; i++) {
        const fom_member *attribute;
        bool prefers_timestamp;
        TRY(find_owned(lp, instance, class, values[i].handle, &attribute, &prefers_timestamp));
        timestamped += prefers_timestamp;
    }
    struct sending sending = {EVENT_UPDATE, route_for(ROUTE_OBJECTS, registered), instance, values, count, tag, time};
    hla_order order;
    TRY(message_check(lp, &sending, timestamped > 0, &order));
    if (G_UNLIKELY(order == HLA_TIMESTAMP && timestamped < count))
        send_in_both_orders(lp, class, sending, retraction);
    else if (G_LIKELY(count))
        message_send(lp, &sending, order, retraction);
    else if (retraction)
        *retraction = (hla_retraction){0};
    return HLA_OK;
}

hla_status hla_delete_object_instance(fw_lp *lp, hla_instance instance, hla_bytes tag, const fw_time *time,
                                      hla_retraction *retraction)
{
    const fom_class *class;
    fom_handle registered;
    TRY(find_classes(lp, instance, &class, &registered));
    if (!objects_may_delete(lp, instance))
        return REFUSE(lp, HLA_DELETE_PRIVILEGE_NOT_HELD, "the federate does not own HLAprivilegeToDeleteObject of %s",
                      instance_name(instance).text);
    struct sending sending = {EVENT_DELETION, route_for(ROUTE_DELETIONS, registered), instance, NULL, 0, tag, time};
    hla_order order;
    TRY(message_check(lp, &sending, books_read(lp, ROW_OWNED, instance, 0, IN_TIMESTAMP_ORDER) & DELETE_PRIVILEGE,
                      &order));
    hla_retraction sent;
    message_send(lp, &sending, order, &sent);
    if (order == HLA_TIMESTAMP)
        retraction_note_deletion(lp, sent, instance, class);
    if (!instance_is_private(lp, instance))
        letter_send_home(lp, (struct letter){{instance}, (uint64_t)sent.time.integer, .verb = DELETED});
    discovery_stop_seeking(lp, instance);
    objects_forget(lp, instance, class);
    if (retraction)
        *retraction = sent;
    return HLA_OK;
}

static hla_status find_published(fw_lp *lp, hla_interaction_class handle, const fom_class **class)
{
    TRY(find_class(lp, FOM_INTERACTION, handle, class));
    return G_LIKELY(interaction_is(lp, *class, PUBLISHED, HELD))
               ? HLA_OK
               : REFUSE(lp, HLA_INTERACTION_CLASS_NOT_PUBLISHED, "the federate does not publish %s", (*class)->path);
}

hla_status hla_send_interaction(fw_lp *lp, hla_interaction_class interaction_class, const hla_value *values,
                                size_t count, hla_bytes tag, const fw_time *time, hla_retraction *retraction)
{
    const fom_class *class;
    TRY(find_published(lp, interaction_class, &class));
    for (size_t i = 0; i < count; i++) {
        const fom_member *parameter;
        TRY(find_member(lp, FOM_INTERACTION, class, values[i].handle, &parameter));
    }
    struct sending sending = {
        EVENT_INTERACTION, route_for(ROUTE_INTERACTIONS, class->handle), 0, values, count, tag, time};
    hla_order order;
    TRY(message_check(lp, &sending, interaction_is(lp, class, PUBLISHED, IN_TIMESTAMP_ORDER), &order));
    message_send(lp, &sending, order, retraction);
    return HLA_OK;
}

static hla_status check_order(fw_lp *lp, hla_order order)
{
    return order == HLA_RECEIVE || order == HLA_TIMESTAMP
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_ORDER_TYPE, "%d is not an order type", (int)order);
}

hla_status hla_change_attribute_order_type(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                           size_t count, hla_order order)
{
    const fom_class *class;
    const fom_member *attribute;
    TRY(find_instance(lp, instance, &class));
    TRY(check_order(lp, order));
    for (size_t i = 0; i < count; i++)
        TRY(find_owned(lp, instance, class, attributes[i], &attribute, &(bool){false}));
    for (size_t i = 0; i < count; i++) {
        attribute = fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attributes[i]);
        struct row *row = books_edit(lp, ROW_OWNED, instance, attribute->index / WORD_BITS);
        set_bits(&row->words[IN_TIMESTAMP_ORDER], bit_of(attribute), order == HLA_TIMESTAMP);
    }
    return HLA_OK;
}

hla_status hla_change_interaction_order_type(fw_lp *lp, hla_interaction_class interaction_class, hla_order order)
{
    const fom_class *class;
    TRY(find_published(lp, interaction_class, &class));
    TRY(check_order(lp, order));
    struct row *row = books_edit(lp, ROW_INTERACTIONS, PUBLISHED, class->handle / WORD_BITS);
    set_bits(&row->words[IN_TIMESTAMP_ORDER], class_bit(class), order == HLA_TIMESTAMP);
    return HLA_OK;
}
