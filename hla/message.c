#include "hla/message.h"

#include "hla/clock.h"
#include "hla/regions/region.h"

void parts_begin(struct parts *parts, struct part part)
{
    parts->last = parts->bytes->len;
    parts->count++;
    g_byte_array_append(parts->bytes, (const guint8 *)&part, sizeof part);
}

void parts_add_box(struct parts *parts, const struct ddm_range *box)
{
    struct part *part = (struct part *)(parts->bytes->data + parts->last);
    part->has_regions = true;
    if (!box || box_is_void(box, parts->dimensions))
        return;
    part->box_count++;
    g_byte_array_append(parts->bytes, (const guint8 *)box, parts->dimensions * sizeof *box);
    g_array_append_vals(parts->ranges, box, parts->dimensions);
}

__attribute__((noinline)) struct layer_boxes boxes_or_nowhere(GArray *ranges, uint32_t dimensions)
{
    /* No region's range reaches this far. */
    for (uint32_t i = 0, lacking = ranges->len ? 0 : dimensions; i < lacking; i++)
        g_array_append_vals(ranges, &(struct ddm_range){UINT64_MAX - 1, UINT64_MAX}, 1);
    return (struct layer_boxes){(const struct ddm_range *)ranges->data, dimensions, ranges->len / dimensions};
}

hla_status message_check(fw_lp *lp, struct sending *sending, bool prefers_timestamp, hla_order *order)
{
    message_measure(sending);
    if (G_UNLIKELY(sending->size > FW_MAX_PAYLOAD))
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
    return mix_words(fields, G_N_ELEMENTS(fields));
}

static inline struct message *draft(fw_lp *lp, const struct sending *sending)
{
    const struct parts *parts = sending->parts;
    if (G_LIKELY(!parts))
        return routes_draft(lp, sending->route, sending->instance, sending->size);
    size_t size = sending->size + parts->bytes->len;
    if (parts->goes_everywhere || !parts->dimensions)
        return routes_draft(lp, sending->route, sending->instance, size);
    struct layer_boxes boxes = boxes_or_nowhere(parts->ranges, parts->dimensions);
    return layer_draft_with_boxes(lp, size, &boxes);
}

void message_send(fw_lp *lp, const struct sending *sending, hla_order order, hla_retraction *retraction)
{
    struct message *message = draft(lp, sending);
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
    if (G_UNLIKELY(sending->parts)) {
        message->part_count = sending->parts->count;
        memcpy(end, sending->parts->bytes->data, sending->parts->bytes->len);
    }
    bool timed = order == HLA_TIMESTAMP;
    if (timed && G_UNLIKELY(message->time.integer < 0)) /* the one such time that is valid is -0.0 */
        message->time.integer = 0;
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
