#include "hla/delivery.h"

#include "hla/books.h"
#include "hla/discovery.h"
#include "hla/flush.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/retraction.h"

/* Timestamp-order messages arrive at their timestamps, so both queues are first in, first out. When both are due,
 * receive order goes first, so that a deletion does not overtake the updates before it. */
struct queued {
    struct queued *next;
    fw_event event;
    bool withdrawn;
    _Alignas(8) char data[];
};

/* ---- The callbacks ---- */

/* Field by field: an initialiser would clear the struct first, and copy it after. */
static void describe(hla_message *view, const fw_event *event, hla_order received_order)
{
    const struct message *message = event->data;
    view->values = NULL;
    view->count = 0;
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

static void receive(fw_lp *lp, const struct message *message, hla_message *view)
{
    hla_federation *federation = federation_of(lp);
    const fom_class *sent = class_at(lp, FOM_INTERACTION, route_class(message->route));
    const fom_class *class = promoted(lp, FOM_INTERACTION, sent);
    if (!class)
        return;
    hla_value *values = room_for_values(federation, message->count);
    const struct packed_value *value = first_value(message);
    for (uint32_t i = 0; i < message->count; i++, value = next_value(value))
        if (class == sent || class_has(class, fom_member_at(federation->fom, FOM_INTERACTION, value->handle)))
            values[view->count++] = (hla_value){value->handle, value->bytes, value->size};
    view->values = values;
    view->transportation = sent->transportation;
    note_delivery(lp, view);
    CALL_BACK(lp, receive_interaction, class->handle, view);
}

/* Picks the subscribed values with the least transportation from `least` on. Returns the next one that any has, or 0.
 */
static hla_transportation pick_values(fw_lp *lp, const fom_class *class, const struct message *message,
                                      hla_transportation least, hla_message *view)
{
    hla_federation *federation = federation_of(lp);
    hla_value *values = room_for_values(federation, message->count);
    hla_transportation next = UINT32_MAX;
    view->values = values;
    view->count = 0;
    view->transportation = UINT32_MAX;
    uint32_t word = UINT32_MAX;
    uint64_t subscribed = 0;
    const struct packed_value *value = first_value(message);
    for (uint32_t i = 0; i < message->count; i++, value = next_value(value)) {
        const fom_member *attribute = fom_member_at(federation->fom, FOM_OBJECT, value->handle);
        if (attribute->index / WORD_BITS != word) {
            word = attribute->index / WORD_BITS;
            subscribed = books_read(lp, ROW_OBJECT_CLASS, class->handle, word, SUBSCRIBED);
        }
        if (!(subscribed & bit_of(attribute)) || attribute->transportation < least)
            continue;
        if (attribute->transportation < view->transportation) {
            next = view->transportation;
            view->transportation = attribute->transportation;
            view->count = 0;
        }
        if (attribute->transportation == view->transportation)
            values[view->count++] = (hla_value){value->handle, value->bytes, value->size};
        else
            next = MIN(next, attribute->transportation);
    }
    return next == UINT32_MAX ? 0 : next;
}

/* One callback for each transportation. Any of them may change what the federate knows or subscribes to. */
static void reflect(fw_lp *lp, const struct message *message, hla_message *view)
{
    const fom_class *class;
    for (hla_transportation next = 1; next && (class = known_class(lp, message->instance));) {
        next = pick_values(lp, class, message, next, view);
        if (view->count == 0)
            return;
        note_delivery(lp, view);
        CALL_BACK(lp, reflect_attribute_values, message->instance, view);
    }
}

static void remove_instance(fw_lp *lp, const struct message *message, hla_message *view)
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

static void deliver(fw_lp *lp, const fw_event *event, hla_order received_order)
{
    hla_message view;
    describe(&view, event, received_order);
    if (event->kind == EVENT_UPDATE)
        reflect(lp, event->data, &view);
    else if (event->kind == EVENT_INTERACTION)
        receive(lp, event->data, &view);
    else
        remove_instance(lp, event->data, &view);
}

void delivery_give(fw_lp *lp, const fw_event *event, hla_order received_order)
{
    deliver(lp, event, received_order);
}

/* ---- The queues ---- */

static bool may_have(const struct federate *federate, hla_order queue, const struct message *message)
{
    if (federate->constraint != MODE_ON) /* while it is pending, timestamp order waits for it */
        return queue == HLA_RECEIVE;
    if (queue == HLA_RECEIVE)
        return federate->request || federate->asynchronous;
    return federate->request && message->time.integer <= federate->grant.integer;
}

static const struct message *first_queued(const struct federate *federate, hla_order queue)
{
    return federate->queues[queue] ? federate->queues[queue]->next->event.data : NULL;
}

static bool queue_is_due(const struct federate *federate, hla_order queue)
{
    return federate->queues[queue] && may_have(federate, queue, first_queued(federate, queue));
}

static void enqueue(fw_lp *lp, hla_order queue, const fw_event *event)
{
    struct queued **last = &federate_of(lp)->queues[queue];
    struct queued *queued = layer_allocate(lp, sizeof *queued + event->size);
    queued->event = *event;
    queued->event.data = memcpy(queued->data, event->data, event->size);
    queued->next = *last ? (*last)->next : queued;
    if (*last) {
        layer_will_write(lp, &(*last)->next, sizeof queued);
        (*last)->next = queued;
    }
    *last = queued;
}

/* The caller frees it. */
static struct queued *dequeue(fw_lp *lp, hla_order queue)
{
    struct queued **last = &federate_of(lp)->queues[queue];
    struct queued *first = (*last)->next;
    if (first == *last) {
        *last = NULL;
    } else {
        layer_will_write(lp, &(*last)->next, sizeof first);
        (*last)->next = first->next;
    }
    return first;
}

static void deliver_first(fw_lp *lp, hla_order queue)
{
    struct queued *first = dequeue(lp, queue);
    if (!first->withdrawn)
        deliver(lp, &first->event, queue);
    layer_free(lp, first);
}

void delivery_accept(fw_lp *lp, const fw_event *event)
{
    const struct federate *federate = federate_of(lp);
    const struct message *message = event->data;
    if (message->order == HLA_TIMESTAMP && G_UNLIKELY(!federate->timed || federate->recent.count)) {
        if (!retraction_note_heard(lp, event))
            return;
        if (federate->request & REQUEST_FLUSH) {
            flush_accept(lp, event);
            return;
        }
    }
    hla_order queue = federate->timed ? message->order : HLA_RECEIVE;
    if (G_LIKELY(!federate->queues[HLA_RECEIVE] && !federate->queues[queue] && may_have(federate, queue, message)))
        deliver(lp, event, queue);
    else
        enqueue(lp, queue, event);
}

bool delivery_queue_is_due(const struct federate *federate)
{
    return queue_is_due(federate, HLA_RECEIVE) || queue_is_due(federate, HLA_TIMESTAMP);
}

void delivery_drain(fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    while (delivery_queue_is_due(federate))
        deliver_first(lp, queue_is_due(federate, HLA_RECEIVE) ? HLA_RECEIVE : HLA_TIMESTAMP);
}

bool delivery_give_one_until(fw_lp *lp, fw_time time)
{
    const struct federate *federate = federate_of(lp);
    const struct message *first = first_queued(federate, HLA_TIMESTAMP);
    if (federate->constraint != MODE_ON || !first || first->time.integer > time.integer)
        return false;
    deliver_first(lp, HLA_TIMESTAMP);
    return true;
}

fw_time delivery_first_timestamp(const struct federate *federate, fw_time otherwise)
{
    const struct message *first = first_queued(federate, HLA_TIMESTAMP);
    return first ? first->time : otherwise;
}

void delivery_turn_to_receive_order(fw_lp *lp)
{
    while (federate_of(lp)->queues[HLA_TIMESTAMP]) {
        struct queued *first = dequeue(lp, HLA_TIMESTAMP);
        enqueue(lp, HLA_RECEIVE, &first->event);
        layer_free(lp, first);
    }
}

/* Visits a ring once, starting with its last. */
static struct queued *next_queued(const struct federate *federate, hla_order queue, const struct queued *queued)
{
    return queued->next == federate->queues[queue] ? NULL : queued->next;
}

void delivery_withdraw(fw_lp *lp, fw_id sender, uint64_t number)
{
    const struct federate *federate = federate_of(lp);
    flush_withdraw(lp, sender, number);
    for (struct queued *at = federate->queues[HLA_RECEIVE]; at; at = next_queued(federate, HLA_RECEIVE, at)) {
        if (at->event.sender == sender && at->event.number == number) {
            layer_will_write(lp, &at->withdrawn, sizeof at->withdrawn);
            at->withdrawn = true;
        }
    }
}

void delivery_discard_queued(fw_lp *lp)
{
    flush_discard(lp);
    for (hla_order queue = HLA_RECEIVE; queue <= HLA_TIMESTAMP; queue++)
        while (federate_of(lp)->queues[queue])
            layer_free(lp, dequeue(lp, queue));
}

size_t delivery_count_queued(const struct federate *federate)
{
    size_t count = 0;
    for (hla_order queue = HLA_RECEIVE; queue <= HLA_TIMESTAMP; queue++)
        for (const struct queued *at = federate->queues[queue]; at; at = next_queued(federate, queue, at))
            count += !at->withdrawn;
    return count;
}
