/* Sending updates and deletions. */
#include "hla/delivery_types.h"
#include "hla/discovery.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/regions/uses.h"
#include "hla/retraction.h"

enum { UPDATES_AHEAD = 3 }; /* time enough to fetch a row from memory */

static inline hla_status find_owned(fw_lp *lp, hla_instance instance, const fom_class *class, hla_attribute handle,
                                    bool *prefers_timestamp)
{
    const fom_member *attribute;
    TRY(find_member(lp, FOM_OBJECT, class, handle, &attribute));
    const struct row *row = books_find(lp, ROW_OWNED, instance, attribute->index / WORD_BITS);
    if (G_UNLIKELY(!row || !(row->words[HELD] & bit_of(attribute))))
        return REFUSE(lp, HLA_ATTRIBUTE_NOT_OWNED, "the federate does not own %s of the instance %s", attribute->name,
                      instance_name(instance).text);
    *prefers_timestamp = row->words[IN_TIMESTAMP_ORDER] & bit_of(attribute);
    return HLA_OK;
}

/* ---- Parts ---- */

static bool is_for(const struct use *use, const fom_member *attribute)
{
    return use->name.word == attribute->index / WORD_BITS && use->bits & bit_of(attribute);
}

/* The same for attributes with the same transportation and regions, and never 0. */
static uint64_t signature_of(const fw_lp *lp, hla_instance instance, const fom_member *attribute, uint32_t dimensions)
{
    uint64_t signature = transportation_of_attribute(lp, instance, attribute);
    EACH_ASSOCIATION(use, lp, instance)
        if (is_for(use, attribute))
            signature += mix_words(
                (const uint64_t[]){use->name.region->number, mix_words(&use->box->lower, 2 * (size_t)dimensions)}, 2);
    return signature << 1 | 1;
}

/* For the last values that have been sorted. Returns false if they have the default region. */
static bool add_part(fw_lp *lp, struct parts *parts, hla_instance instance, const fom_member *attribute, uint32_t count)
{
    bool has_regions = false;
    parts_begin(parts, (struct part){count, transportation_of_attribute(lp, instance, attribute)});
    EACH_ASSOCIATION(use, lp, instance) {
        if (is_for(use, attribute)) {
            parts_add_box(parts, use->box);
            has_regions = true;
        }
    }
    return has_regions;
}

/* Not inlined, so that plain updates do not pay for its registers. */
__attribute__((noinline)) static void send_in_parts(fw_lp *lp, struct sending sending, hla_order order,
                                                    hla_retraction *retraction)
{
    hla_federation *federation = federation_of(lp);
    const fom_class *class = class_at(lp, FOM_OBJECT, route_class(sending.route));
    struct parts parts = parts_start(lp, class);
    uint64_t *signatures = (uint64_t *)g_array_set_size(federation->facts.words, (guint)sending.count)->data;
    hla_value *sorted = (hla_value *)g_array_set_size(federation->facts.sorted_values, (guint)sending.count)->data;
    for (size_t i = 0; i < sending.count; i++)
        signatures[i] =
            signature_of(lp, sending.instance, fom_member_at(federation->fom, FOM_OBJECT, sending.values[i].handle),
                         parts.dimensions);

    for (size_t first = 0, done = 0; done < sending.count; first++) {
        uint64_t signature = signatures[first];
        size_t before = done;
        bool is_routed = false;
        for (size_t i = first; signature && i < sending.count; i++) {
            if (signatures[i] == signature) {
                is_routed |=
                    is_routed_by_regions(class, fom_member_at(federation->fom, FOM_OBJECT, sending.values[i].handle));
                sorted[done++] = sending.values[i];
                signatures[i] = 0;
            }
        }
        if (signature &&
            !add_part(lp, &parts, sending.instance, fom_member_at(federation->fom, FOM_OBJECT, sorted[before].handle),
                      (uint32_t)(done - before)))
            parts.goes_everywhere |= is_routed;
    }
    sending.values = sorted;
    sending.parts = &parts;
    message_send(lp, &sending, order, retraction);
}

__attribute__((noinline)) static bool needs_parts(const fw_lp *lp, const struct sending *sending)
{
    if (federate_of(lp)->habits & HABIT_DELIVERY_TYPES || uses_head(lp, ROW_ASSOCIATIONS, sending->instance, 0))
        return true;
    const fom_class *class = class_at(lp, FOM_OBJECT, route_class(sending->route));
    for (size_t i = 0; i < sending->count; i++)
        if (is_routed_by_regions(class, fom_member_at(federation_of(lp)->fom, FOM_OBJECT, sending->values[i].handle)))
            return false;
    return is_regional(lp, class);
}

static inline void send_update(fw_lp *lp, const struct sending *sending, hla_order order, hla_retraction *retraction)
{
    if (G_UNLIKELY(federate_of(lp)->habits & (HABIT_OWNS_REGIONAL | HABIT_DELIVERY_TYPES)) && needs_parts(lp, sending))
        send_in_parts(lp, *sending, order, retraction);
    else
        message_send(lp, sending, order, retraction);
}

/* An update whose attributes differ in order is two messages. */
__attribute__((noinline)) static void send_in_both_orders(fw_lp *lp, const fom_class *class, struct sending sending,
                                                          hla_retraction *retraction)
{
    const hla_value *values = sending.values;
    size_t count = sending.count;
    hla_value *part = layer_allocate(lp, count * sizeof *part);
    sending.values = part;
    for (hla_order order = HLA_RECEIVE; order <= HLA_TIMESTAMP; order++) {
        sending.count = 0;
        for (size_t i = 0; i < count; i++) {
            bool prefers_timestamp = false;
            find_owned(lp, sending.instance, class, values[i].handle, &prefers_timestamp);
            if (prefers_timestamp == (order == HLA_TIMESTAMP))
                part[sending.count++] = values[i];
        }
        message_measure(&sending);
        send_update(lp, &sending, order, retraction);
    }
    layer_free(lp, part);
}

hla_status hla_update_attribute_values(fw_lp *lp, hla_instance instance, const hla_value *values, size_t count,
                                       hla_bytes tag, const fw_time *time, hla_retraction *retraction)
{
    WATCH(hla_update_attribute_values, instance, values, count, tag, time, retraction);
    const fom_class *class;
    fom_handle registered;
    TRY(find_classes(lp, instance, &class, &registered));
    if (G_UNLIKELY(books_are_large(lp))) { /* most federates update in the order that they registered in */
        books_prefetch(lp, ROW_INSTANCE, instance + UPDATES_AHEAD);
        books_prefetch(lp, ROW_OWNED, instance + UPDATES_AHEAD);
    }
    size_t timestamped = 0;
    for (size_t i = 0; i < count; i++) {
        bool prefers_timestamp;
        TRY(find_owned(lp, instance, class, values[i].handle, &prefers_timestamp));
        timestamped += prefers_timestamp;
    }
    struct sending sending = {EVENT_UPDATE, route_for(ROUTE_OBJECTS, registered), instance, values, count, tag, time};
    hla_order order;
    TRY(message_check(lp, &sending, timestamped > 0, &order));
    if (G_UNLIKELY(order == HLA_TIMESTAMP && timestamped < count))
        send_in_both_orders(lp, class, sending, retraction);
    else if (G_LIKELY(count))
        send_update(lp, &sending, order, retraction);
    else if (retraction)
        *retraction = (hla_retraction){0};
    return HLA_OK;
}

hla_status hla_delete_object_instance(fw_lp *lp, hla_instance instance, hla_bytes tag, const fw_time *time,
                                      hla_retraction *retraction)
{
    WATCH(hla_delete_object_instance, instance, tag, time, retraction);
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
