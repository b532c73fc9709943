#include "hla/delivery.h"

#include "hla/books.h"
#include "hla/flush.h"
#include "hla/message.h"
#include "hla/reception.h"
#include "hla/retraction.h"

/* Timestamp-order messages arrive at their timestamps, so both queues are first in, first out. When both are due,
 * receive order goes first, so that a deletion does not overtake the updates before it. */
struct queued {
    struct queued *next;
    fw_event event;
    bool withdrawn;
    _Alignas(8) char data[];
};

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

__attribute__((noinline)) static void enqueue(fw_lp *lp, hla_order queue, const fw_event *event)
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
        reception_give(lp, &first->event, queue);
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
        reception_give(lp, event, queue);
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

size_t delivery_count_in(const struct federate *federate, hla_order queue)
{
    size_t count = 0;
    for (const struct queued *at = federate->queues[queue]; at; at = next_queued(federate, queue, at))
        count += !at->withdrawn;
    return count;
}

size_t delivery_count_queued(const struct federate *federate)
{
    return delivery_count_in(federate, HLA_RECEIVE) + delivery_count_in(federate, HLA_TIMESTAMP);
}
