#include "hla/reception.h"

#include "hla/directed.h"
#include "hla/discovery.h"
#include "hla/flush.h"
#include "hla/management/management.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/rates.h"
#include "hla/retraction.h"
#include "hla/subscriptions.h"
#include "hla/switches.h"

/* Messages without parts get a copy of their own, in which much folds away. */
#define SPECIALISED static inline __attribute__((always_inline))

/* The values of a part, or of a whole message that has none. */
struct piece {
    const struct packed_value *first;
    uint32_t count;
    hla_transportation transportation; /* 0 for the FOM's */
    const struct area *area;
};

/* Field by field: an initialiser would clear the struct first, and copy it after. */
static void describe(hla_message *view, const fw_event *event, hla_order received_order)
{
    const struct message *message = event->data;
    view->values = NULL;
    view->count = 0;
    view->regions = NULL;
    view->region_count = 0;
    view->tag = (hla_bytes){message->bytes, message->tag_size};
    view->producer = federate_handle(event->sender);
    view->sent_order = message->order;
    view->received_order = received_order;
    view->has_time = message->has_time;
    view->time = message->time;
    view->retraction = message->order == HLA_TIMESTAMP
                           ? (hla_retraction){view->producer, message->route, event->number, message->time}
                           : (hla_retraction){0};
}

static hla_value *room_for_values(hla_federation *federation, size_t count)
{
    if (G_UNLIKELY(count > federation->values_capacity)) {
        federation->values = g_renew(hla_value, federation->values, count);
        federation->values_capacity = count;
    }
    return federation->values;
}

/* Call just before a message's callback. */
static inline void note_delivery(fw_lp *lp, const hla_message *view)
{
    struct federate *federate = federate_of(lp);
    if (view->received_order == HLA_TIMESTAMP && federate->request & REQUEST_NEXT_MESSAGE) {
        if (G_UNLIKELY(federate->request & REQUEST_FLUSH))
            flush_note_delivery(lp, view);
        else
            federate->grant = view->time;
    } else if (view->received_order != view->sent_order) {
        retraction_note_delivered(lp, view->retraction);
    }
}

/* Call around a callback. */
static void start_conveying(fw_lp *lp, const struct area *area, hla_message *view)
{
    struct facts *facts = &federation_of(lp)->facts;
    view->region_count = switch_is_on(lp, SWITCH_CONVEY_REGIONS) ? area->count : 0;
    if (!view->region_count)
        return;
    for (hla_region handle = facts->regions->len + 1; handle <= area->count; handle++)
        g_array_append_val(facts->regions, handle);
    view->regions = (const hla_region *)facts->regions->data;
    facts->conveyed = *area;
    federate_of(lp)->habits |= HABIT_CONVEYING;
}

static void stop_conveying(fw_lp *lp, hla_message *view)
{
    federate_of(lp)->habits &= ~HABIT_CONVEYING;
    view->regions = NULL;
    view->region_count = 0;
}

/* ---- Interactions ---- */

SPECIALISED const fom_class *received_as(const fw_lp *lp, const fom_class *class, const struct area *area)
{
    while (class && !subscription_match(lp, FOM_INTERACTION, class, 0, INTERACTION_BIT, area))
        class = class->parent;
    return class;
}

SPECIALISED void receive(fw_lp *lp, hla_instance target, const fom_class *sent, const struct piece *piece,
                         hla_message *view)
{
    hla_federation *federation = federation_of(lp);
    const fom_class *class = target ? directed_received_as(lp, target, sent) : received_as(lp, sent, piece->area);
    if (!class)
        return;
    hla_value *values = room_for_values(federation, piece->count);
    const struct packed_value *value = piece->first;
    for (uint32_t i = 0; i < piece->count; i++, value = next_value(value))
        if (class == sent || class_has(class, fom_member_at(federation->fom, FOM_INTERACTION, value->handle)))
            values[view->count++] = (hla_value){value->handle, value->bytes, value->size};
    view->values = values;
    view->transportation = piece->transportation ? piece->transportation : sent->transportation;
    note_delivery(lp, view);
    if (G_UNLIKELY(federate_of(lp)->watching))
        management_note_received(lp, sent, view->transportation, target);
    if (target)
        CALL_BACK(lp, receive_directed_interaction, class->handle, target, view);
    else
        CALL_BACK(lp, receive_interaction, class->handle, view);
}

/* ---- Updates ---- */

/* Picks the subscribed values with the least transportation from `least` on. Returns the next one that any has, or 0.
 */
SPECIALISED hla_transportation pick_values(fw_lp *lp, const fom_class *class, const struct piece *piece,
                                           hla_transportation least, hla_message *view)
{
    hla_federation *federation = federation_of(lp);
    hla_value *values = room_for_values(federation, piece->count);
    hla_transportation next = UINT32_MAX;
    view->values = values;
    view->count = 0;
    view->transportation = UINT32_MAX;
    uint32_t word = UINT32_MAX;
    uint64_t subscribed = 0;
    const struct packed_value *value = piece->first;
    for (uint32_t i = 0; i < piece->count; i++, value = next_value(value)) {
        const fom_member *attribute = fom_member_at(federation->fom, FOM_OBJECT, value->handle);
        hla_transportation transportation = piece->transportation ? piece->transportation : attribute->transportation;
        if (attribute->index / WORD_BITS != word) {
            word = attribute->index / WORD_BITS;
            subscribed = subscription_match(lp, FOM_OBJECT, class, word, UINT64_MAX, piece->area);
        }
        if (!(subscribed & bit_of(attribute)) || transportation < least)
            continue;
        if (transportation < view->transportation) {
            next = view->transportation;
            view->transportation = transportation;
            view->count = 0;
        }
        if (transportation == view->transportation)
            values[view->count++] = (hla_value){value->handle, value->bytes, value->size};
        else
            next = MIN(next, transportation);
    }
    return next == UINT32_MAX ? 0 : next;
}

/* One callback for each transportation. Any of them may change what the federate knows or subscribes to. */
SPECIALISED void reflect(fw_lp *lp, hla_instance instance, const struct piece *piece, hla_message *view)
{
    const fom_class *class;
    for (hla_transportation next = 1; next && (class = known_class_among_many(lp, instance));) {
        next = pick_values(lp, class, piece, next, view);
        if (G_UNLIKELY(federate_of(lp)->habits & HABIT_RATES) && view->count)
            view->count = rates_thin_out(lp, instance, class, federation_of(lp)->values, view);
        if (view->count == 0)
            continue;
        note_delivery(lp, view);
        CALL_BACK(lp, reflect_attribute_values, instance, view);
    }
}

__attribute__((noinline)) static void remove_instance(fw_lp *lp, const struct message *message, hla_message *view)
{
    const fom_class *class = known_class(lp, message->instance);
    discovery_stop_seeking(lp, message->instance);
    if (!class)
        return;
    if (view->retraction.time.integer > lp->now.integer && objects_owns_any(lp, message->instance))
        retraction_note_deletion(lp, view->retraction, message->instance, class);
    objects_forget(lp, message->instance, class);
    view->transportation = FOM_RELIABLE;
    note_delivery(lp, view);
    CALL_BACK(lp, remove_object_instance, message->instance, view);
}

/* ---- Any message ---- */

/* Not inlined, so that plain messages do not pay for its registers. */
__attribute__((noinline)) static void give_parts(fw_lp *lp, const fw_event *event, hla_message *view)
{
    const struct message *message = event->data;
    const struct packed_value *value = first_value(message), *end = value;
    for (uint32_t i = 0; i < message->count; i++)
        end = next_value(end);
    const struct part *part = (const struct part *)end;
    const fom_class *class = event->kind == EVENT_UPDATE ? class_at(lp, FOM_OBJECT, route_class(message->route))
                                                         : class_at(lp, FOM_INTERACTION, part->class);
    const struct space *space = space_of(lp, class);
    for (uint32_t left = message->part_count; left > 0; left--) {
        struct piece piece = {value, part->count, part->transportation,
                              &(struct area){space, part->boxes, part->box_count}};
        if (part->box_count || !part->has_regions) {
            start_conveying(lp, piece.area, view);
            if (event->kind == EVENT_UPDATE)
                reflect(lp, message->instance, &piece, view);
            else
                receive(lp, message->instance, class, &piece, view);
            stop_conveying(lp, view);
        }
        for (uint32_t i = 0; left > 1 && i < part->count; i++)
            value = next_value(value);
        part = (const struct part *)(part->boxes + (size_t)part->box_count * space->count);
    }
}

void reception_give(fw_lp *lp, const fw_event *event, hla_order received_order)
{
    const struct message *message = event->data;
    hla_message view;
    describe(&view, event, received_order);
    struct piece whole = {first_value(message), message->count, 0, &default_area};
    if (G_UNLIKELY(message->part_count))
        give_parts(lp, event, &view);
    else if (event->kind == EVENT_UPDATE)
        reflect(lp, message->instance, &whole, &view);
    else if (event->kind == EVENT_INTERACTION)
        receive(lp, 0, class_at(lp, FOM_INTERACTION, route_class(message->route)), &whole, &view);
    else
        remove_instance(lp, message, &view);
}
