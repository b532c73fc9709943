#include "hla/delivery_types.h"

#include "hla/directed.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"

/* The columns of ROW_TRANSPORTATION and of ROW_DEFAULTS. 0 is none, so an order is kept as one more. No instance's
 * handle is as low as a class's. */
enum { IN_FORCE, REQUESTED };
enum { DEFAULT_TRANSPORTATION, DEFAULT_ORDER };

static const char *const order_names[] = {[HLA_RECEIVE] = "Receive", [HLA_TIMESTAMP] = "TimeStamp"};

hla_transportation transportation_or(const fw_lp *lp, uint64_t id, uint32_t index, hla_transportation otherwise)
{
    uint64_t changed =
        federate_of(lp)->habits & HABIT_DELIVERY_TYPES ? books_read(lp, ROW_TRANSPORTATION, id, index, IN_FORCE) : 0;
    return changed ? (hla_transportation)changed : otherwise;
}

hla_transportation transportation_of_attribute(const fw_lp *lp, hla_instance instance, const fom_member *attribute)
{
    return transportation_or(lp, instance, attribute->index, attribute->transportation);
}

hla_transportation transportation_of_interaction(const fw_lp *lp, const fom_class *class)
{
    return transportation_or(lp, class->handle, 0, class->transportation);
}

hla_order delivery_types_start(fw_lp *lp, hla_instance instance, const fom_class *class, const fom_member *attribute)
{
    uint64_t transportation = books_read(lp, ROW_DEFAULTS, class->handle, attribute->index, DEFAULT_TRANSPORTATION);
    uint64_t order = books_read(lp, ROW_DEFAULTS, class->handle, attribute->index, DEFAULT_ORDER);
    if (transportation)
        books_edit(lp, ROW_TRANSPORTATION, instance, attribute->index)->words[IN_FORCE] = transportation;
    return order ? (hla_order)(order - 1) : (hla_order)attribute->order;
}

void delivery_types_end(fw_lp *lp, struct share share)
{
    for (; share.bits && federate_of(lp)->habits & HABIT_DELIVERY_TYPES; share.bits &= share.bits - 1)
        books_remove(lp, ROW_TRANSPORTATION, share.instance, share_first_index(share));
}

/* ---- Names ---- */

static hla_status check_order(fw_lp *lp, hla_order order)
{
    return order == HLA_RECEIVE || order == HLA_TIMESTAMP
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_ORDER_TYPE, "%d is not an order type", (int)order);
}

static hla_status check_transportation(fw_lp *lp, hla_transportation transportation)
{
    return fom_transportation_at(federation_of(lp)->fom, transportation)
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_TRANSPORTATION_TYPE, "the FOM has no transportation with the handle %u",
                        transportation);
}

hla_status hla_get_order_type(fw_lp *lp, const char *name, hla_order *order)
{
    WATCH(hla_get_order_type, name, order);
    TRY(check_member(lp));
    for (*order = HLA_RECEIVE; *order <= HLA_TIMESTAMP; ++*order)
        if (strcmp(name, order_names[*order]) == 0)
            return HLA_OK;
    return REFUSE(lp, HLA_INVALID_ORDER_NAME, "the orders are Receive and TimeStamp, not '%s'", name);
}

hla_status hla_get_order_name(fw_lp *lp, hla_order order, const char **name)
{
    WATCH(hla_get_order_name, order, name);
    TRY(check_member(lp));
    TRY(check_order(lp, order));
    *name = order_names[order];
    return HLA_OK;
}

hla_status hla_get_transportation_type_handle(fw_lp *lp, const char *name, hla_transportation *transportation)
{
    WATCH(hla_get_transportation_type_handle, name, transportation);
    TRY(check_member(lp));
    const fom_transportation *found = fom_find_transportation(federation_of(lp)->fom, name);
    if (!found)
        return REFUSE(lp, HLA_INVALID_TRANSPORTATION_NAME, "the FOM has no transportation '%s'", name);
    *transportation = found->handle;
    return HLA_OK;
}

hla_status hla_get_transportation_type_name(fw_lp *lp, hla_transportation transportation, const char **name)
{
    WATCH(hla_get_transportation_type_name, transportation, name);
    TRY(check_member(lp));
    TRY(check_transportation(lp, transportation));
    *name = fom_transportation_at(federation_of(lp)->fom, transportation)->name;
    return HLA_OK;
}

/* ---- Changes ---- */

static hla_status check_owned(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    static const struct ownership_service service = {.preconditions = {{OWNS}}};
    return ownership_serve(lp, &service, (struct attribute_set){instance, attributes, count}, HLA_NO_TAG);
}

static hla_status find_sent_class(fw_lp *lp, hla_interaction_class handle, const fom_class **class)
{
    TRY(find_class(lp, FOM_INTERACTION, handle, class));
    return directed_is_published(lp, *class) ? HLA_OK : check_published(lp, *class);
}

static uint32_t index_of(const fw_lp *lp, hla_attribute attribute)
{
    return fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attribute)->index;
}

hla_status hla_change_attribute_order_type(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                           size_t count, hla_order order)
{
    WATCH(hla_change_attribute_order_type, instance, attributes, count, order);
    TRY(check_owned(lp, instance, NULL, 0));
    TRY(check_order(lp, order));
    TRY(check_owned(lp, instance, attributes, count));
    for (size_t i = 0; i < count; i++) {
        uint32_t index = index_of(lp, attributes[i]);
        set_bits(&books_edit(lp, ROW_OWNED, instance, index / WORD_BITS)->words[IN_TIMESTAMP_ORDER],
                 UINT64_C(1) << index % WORD_BITS, order == HLA_TIMESTAMP);
    }
    return HLA_OK;
}

hla_status hla_change_interaction_order_type(fw_lp *lp, hla_interaction_class interaction_class, hla_order order)
{
    WATCH(hla_change_interaction_order_type, interaction_class, order);
    const fom_class *class;
    TRY(find_sent_class(lp, interaction_class, &class));
    TRY(check_order(lp, order));
    struct row *row = books_edit(lp, ROW_INTERACTIONS, PUBLISHED, class->handle / WORD_BITS);
    set_bits(&row->words[IN_TIMESTAMP_ORDER], class_bit(class), order == HLA_TIMESTAMP);
    return HLA_OK;
}

static void set_default(fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count,
                        unsigned column, uint64_t value)
{
    federate_of(lp)->habits |= HABIT_DELIVERY_TYPES;
    for (size_t i = 0; i < count; i++)
        books_edit(lp, ROW_DEFAULTS, class->handle, index_of(lp, attributes[i]))->words[column] = value;
}

hla_status hla_change_default_attribute_order_type(fw_lp *lp, hla_object_class object_class,
                                                   const hla_attribute *attributes, size_t count, hla_order order)
{
    WATCH(hla_change_default_attribute_order_type, object_class, attributes, count, order);
    const fom_class *class;
    TRY(find_attributes(lp, object_class, attributes, count, &class));
    TRY(check_order(lp, order));
    set_default(lp, class, attributes, count, DEFAULT_ORDER, order + 1);
    return HLA_OK;
}

hla_status hla_change_default_attribute_transportation_type(fw_lp *lp, hla_object_class object_class,
                                                            const hla_attribute *attributes, size_t count,
                                                            hla_transportation transportation)
{
    WATCH(hla_change_default_attribute_transportation_type, object_class, attributes, count, transportation);
    const fom_class *class;
    TRY(find_attributes(lp, object_class, attributes, count, &class));
    TRY(check_transportation(lp, transportation));
    set_default(lp, class, attributes, count, DEFAULT_TRANSPORTATION, transportation);
    return HLA_OK;
}

static void request_change(fw_lp *lp, uint64_t id, uint32_t index, hla_transportation transportation)
{
    federate_of(lp)->habits |= HABIT_DELIVERY_TYPES;
    books_edit(lp, ROW_TRANSPORTATION, id, index)->words[REQUESTED] = transportation;
}

hla_status hla_request_attribute_transportation_type_change(fw_lp *lp, hla_instance instance,
                                                            const hla_attribute *attributes, size_t count,
                                                            hla_transportation transportation)
{
    WATCH(hla_request_attribute_transportation_type_change, instance, attributes, count, transportation);
    TRY(check_owned(lp, instance, attributes, count));
    TRY(check_transportation(lp, transportation));
    for (size_t i = 0; i < count; i++)
        if (books_read(lp, ROW_TRANSPORTATION, instance, index_of(lp, attributes[i]), REQUESTED))
            return REFUSE(lp, HLA_ATTRIBUTE_ALREADY_BEING_CHANGED,
                          "the last change of %s of the instance %s is not confirmed yet",
                          fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attributes[i])->name,
                          instance_name(instance).text);
    for (size_t i = 0; i < count; i++)
        request_change(lp, instance, index_of(lp, attributes[i]), transportation);
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        struct share share = {instance, attribute_bits(lp, attributes, count, word), word};
        if (share.bits)
            letter_send(lp, federate_handle(lp->id),
                        (struct letter){share, transportation, .verb = CONFIRM_TRANSPORTATION});
    }
    return HLA_OK;
}

hla_status hla_request_interaction_transportation_type_change(fw_lp *lp, hla_interaction_class interaction_class,
                                                              hla_transportation transportation)
{
    WATCH(hla_request_interaction_transportation_type_change, interaction_class, transportation);
    const fom_class *class;
    TRY(find_sent_class(lp, interaction_class, &class));
    TRY(check_transportation(lp, transportation));
    if (books_read(lp, ROW_TRANSPORTATION, class->handle, 0, REQUESTED))
        return REFUSE(lp, HLA_INTERACTION_CLASS_ALREADY_BEING_CHANGED, "the last change of %s is not confirmed yet",
                      class->path);
    request_change(lp, class->handle, 0, transportation);
    letter_send(lp, federate_handle(lp->id),
                (struct letter){.ticket = transportation, .verb = CONFIRM_TRANSPORTATION, .class = class->handle});
    return HLA_OK;
}

/* Returns false if the request has lapsed, by divesting or resigning. */
static bool put_in_force(fw_lp *lp, uint64_t id, uint32_t index, uint64_t transportation)
{
    if (books_read(lp, ROW_TRANSPORTATION, id, index, REQUESTED) != transportation)
        return false;
    uint64_t *words = books_edit(lp, ROW_TRANSPORTATION, id, index)->words;
    words[IN_FORCE] = transportation;
    words[REQUESTED] = 0;
    return true;
}

void transportation_confirm(fw_lp *lp, const struct letter *letter)
{
    hla_transportation transportation = (hla_transportation)letter->ticket;
    if (letter->class && put_in_force(lp, letter->class, 0, transportation))
        CALL_BACK(lp, confirm_interaction_transportation_type_change, (fom_handle)letter->class, transportation);
    struct share confirmed = share_with(letter->share, 0);
    for (struct share left = letter->share; left.bits; left.bits &= left.bits - 1)
        if (put_in_force(lp, left.instance, share_first_index(left), transportation))
            confirmed.bits |= left.bits & -left.bits;
    SHARE_CALL_BACK(lp, confirm_attribute_transportation_type_change, confirmed, transportation);
}
