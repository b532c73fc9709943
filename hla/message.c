#include "hla/message.h"

#include "hla/clock.h"

static size_t packed_size(const struct sending *sending)
{
    /* Each part is capped so that the sum cannot wrap. */
    size_t size = sizeof(struct message) + padded(MIN(sending->tag.size, FW_MAX_PAYLOAD));
    for (size_t i = 0; i < sending->count; i++)
        size += sizeof(struct packed_value) + padded(MIN(sending->values[i].size, FW_MAX_PAYLOAD));
    return size;
}

hla_status message_check(fw_lp *lp, const struct sending *sending, bool prefers_timestamp, hla_order *order)
{
    if (G_UNLIKELY(packed_size(sending) > FW_MAX_PAYLOAD))
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "the message is larger than the limit of 1 GiB");
    bool timestamp = prefers_timestamp && sending->time && federate_of(lp)->regulation == MODE_ON;
    *order = timestamp ? HLA_TIMESTAMP : HLA_RECEIVE;
    if (!timestamp)
        return HLA_OK;
    fw_time time = *sending->time;
    if (G_UNLIKELY(!time_is_valid(lp, &time) || time.integer < earliest_send(lp).integer))
        return REFUSE(lp, HLA_INVALID_LOGICAL_TIME,
                      "the timestamp is %s, but the earliest allowed is %s: the federate %s time %s with lookahead %s",
                      TIME_TEXT(lp, time), TIME_TEXT(lp, earliest_send(lp)),
                      federate_of(lp)->request ? "has asked for" : "is at",
                      TIME_TEXT(lp, promised_time(federate_of(lp))), TIME_TEXT(lp, federate_of(lp)->lookahead));
    return HLA_OK;
}

uint64_t message_seal(const hla_retraction *retraction)
{
    const uint64_t fields[] = {(uint64_t)retraction->federate << 32 | retraction->route, retraction->number,
                               (uint64_t)retraction->time.integer};
    uint64_t seal = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        seal = (seal ^ fields[i]) * UINT64_C(0x9e3779b97f4a7c15);
        seal ^= seal >> 32;
    }
    return seal | 1;
}

void message_send(fw_lp *lp, const struct sending *sending, hla_order order, hla_retraction *retraction)
{
    struct message *message = layer_draft(lp, packed_size(sending));
    *message = (struct message){.instance = sending->instance,
                                .time = sending->time ? *sending->time : fw_integer(0),
                                .route = sending->route,
                                .tag_size = (uint32_t)sending->tag.size,
                                .count = (uint32_t)sending->count,
                                .has_time = sending->time != NULL,
                                .order = order};
    char *end = put_padded(message->bytes, sending->tag.data, sending->tag.size);
    for (const hla_value *value = sending->values; value != sending->values + sending->count; value++) {
        struct packed_value *packed = (struct packed_value *)end;
        packed->handle = value->handle;
        packed->size = (uint32_t)value->size;
        end = put_padded(packed->bytes, value->data, value->size);
    }
    bool timed = order == HLA_TIMESTAMP && time_is_valid(lp, &message->time);
    fw_time at = timed ? message->time : lp->now;
    uint64_t number = layer_multicast(lp, route_group(sending->route), at, sending->kind);
    if (!retraction)
        return;
    *retraction = (hla_retraction){0};
    if (timed) {
        *retraction = (hla_retraction){federate_handle(lp->id), sending->route, number, at};
        retraction->seal = message_seal(retraction);
    }
}
