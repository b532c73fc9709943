/* Giving messages to a federate, or queueing them until it may have them. */
#ifndef HLA_DELIVERY_H
#define HLA_DELIVERY_H

#include "hla/federate.h"

/* Takes in an update, an interaction or a deletion. */
void delivery_accept(fw_lp *lp, const fw_event *event);

static inline bool delivery_has_queued(const struct federate *federate)
{
    return federate->queues[HLA_RECEIVE] || federate->queues[HLA_TIMESTAMP];
}

bool delivery_queue_is_due(const struct federate *federate);

/* Whether a queued message may now be delivered. */
static inline bool delivery_is_due(const struct federate *federate)
{
    return delivery_has_queued(federate) && delivery_queue_is_due(federate);
}

/* Delivers the queued messages that are due. */
void delivery_drain(fw_lp *lp);

/* For a constrained federate that is being moved to `time`: delivers its first queued timestamp-order message, unless
 * that is later. Returns false if there is nothing to deliver. */
bool delivery_give_one_until(fw_lp *lp, fw_time time);

/* The timestamp of the first message that is queued in timestamp order, or `otherwise` if there is none. */
fw_time delivery_first_timestamp(const struct federate *federate, fw_time otherwise);

/* Call when the federate ceases to be constrained. */
void delivery_turn_to_receive_order(fw_lp *lp);

/* Drops a message that came before its timestamp, if it is still queued. */
void delivery_withdraw(fw_lp *lp, fw_id sender, uint64_t number);

void delivery_discard_queued(fw_lp *lp);
size_t delivery_count_in(const struct federate *federate, hla_order queue);
size_t delivery_count_queued(const struct federate *federate);

#endif
