/* The commands that send messages, ask for them, and say how they travel. */
#include "tests/hla/commands_table.h"

static hla_status send_values(struct call *call, const hla_value *values, hla_bytes tag, const fw_time *time,
                              hla_retraction *handle)
{
    fw_lp *lp = call->lp;
    const struct line *line = call->line;
    if (is(line->verb, "update"))
        return hla_update_attribute_values(lp, world_instance(line->subject), values, line->count, tag, time, handle);
    if (is(line->verb, "delete"))
        return hla_delete_object_instance(lp, world_instance(line->subject), tag, time, handle);
    if (is(line->verb, "direct"))
        return hla_send_directed_interaction(lp, world_class(line->class)->handle, world_instance(line->subject),
                                             values, line->count, tag, time, handle);
    hla_interaction_class class = world_class(line->subject)->handle;
    if (line->pair_count)
        return hla_send_interaction_with_regions(lp, class, values, line->count, *call->regions,
                                                 call->pairs->region_count, tag, time, handle);
    return hla_send_interaction(lp, class, values, line->count, tag, time, handle);
}

static hla_status send_message(struct call *call)
{
    fw_lp *lp = call->lp;
    const struct line *line = call->line;
    char bytes[LINE_MEMBERS + 1][LINE_BYTES];
    hla_value values[LINE_MEMBERS];
    for (size_t i = 0; i < line->count; i++)
        values[i] = (hla_value){call->handles[i], bytes[i],
                                actor_write_value(bytes[i], line->members[i], lp->id + 1, line->tag)};
    hla_bytes tag = {bytes[LINE_MEMBERS], actor_write_value(bytes[LINE_MEMBERS], NULL, lp->id + 1, line->tag)};
    fw_time stamp = command_read_time(lp, line->time ? line->time : "0");
    hla_retraction handle = {0};
    hla_status status = send_values(call, values, tag, line->time ? &stamp : NULL, &handle);
    actor_keep_handle(lp, line->tag, handle);
    line_append(call->answer, "%s", handle.federate ? "TSO" : "RO");
    return status;
}

static hla_status retract(struct call *call)
{
    const char *changed = call->line->subject;
    hla_retraction handle = actor_handle(call->lp, call->line->tag);
    handle.federate = is(changed, "federate") ? call->lp->id + 1 : handle.federate;
    handle.route += is(changed, "route");
    handle.number += is(changed, "number");
    handle.time.integer += is(changed, "time");
    handle.seal -= is(changed, "seal");
    return hla_retract(call->lp, handle);
}

static hla_status request(struct call *call)
{
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    hla_bytes tag = actor_plain_tag(&line->tag);
    if (!class)
        return hla_request_attribute_value_update(call->lp, world_instance(line->subject), call->handles, line->count,
                                                  tag);
    if (line->pair_count)
        return hla_request_attribute_value_update_with_regions(call->lp, class->handle, call->pairs, line->pair_count,
                                                               tag);
    return hla_request_class_attribute_value_update(call->lp, class->handle, call->handles, line->count, tag);
}

static hla_status change_order(struct call *call)
{
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    hla_order order = is(line->order, "RO") ? HLA_RECEIVE : is(line->order, "TSO") ? HLA_TIMESTAMP : NO_SUCH_HANDLE;
    if (!class)
        return hla_change_attribute_order_type(call->lp, world_instance(line->subject), call->handles, line->count,
                                               order);
    if (class->kind == FOM_OBJECT)
        return hla_change_default_attribute_order_type(call->lp, class->handle, call->handles, line->count, order);
    return hla_change_interaction_order_type(call->lp, class->handle, order);
}

static hla_status change_transportation(struct call *call)
{
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    hla_transportation wanted = world_transportation(line->transportation);
    if (!class)
        return hla_request_attribute_transportation_type_change(call->lp, world_instance(line->subject), call->handles,
                                                                line->count, wanted);
    if (class->kind == FOM_OBJECT)
        return hla_change_default_attribute_transportation_type(call->lp, class->handle, call->handles, line->count,
                                                                wanted);
    return hla_request_interaction_transportation_type_change(call->lp, class->handle, wanted);
}

static hla_status query_transportation(struct call *call)
{
    const struct line *line = call->line;
    if (line->class)
        return hla_query_interaction_transportation_type(call->lp, (hla_federate)(*line->class - 'A' + 1),
                                                         world_class(line->subject)->handle);
    return hla_query_attribute_transportation_type(call->lp, world_instance(line->subject), *call->handles);
}

const struct command message_commands[] = {{"update", send_message},       {"send", send_message},
                                           {"delete", send_message},       {"direct", send_message},
                                           {"retract", retract},           {"request", request},
                                           {"order", change_order},        {"transport", change_transportation},
                                           {"uses", query_transportation}, {0}};
