#include "tests/hla/commands.h"

#include <glib.h>
#include <math.h>

struct call {
    fw_lp *lp;
    const struct line *line;
    char *answer;
    fom_handle handles[LINE_MEMBERS];
};

static fw_time read_time(fw_lp *lp, const char *text)
{
    fw_time base = {0};
    if (*text == '+')
        hla_query_logical_time(lp, &base);
    if (lp->time_type == FW_INT64)
        return fw_integer(is(text, "final") ? INT64_MAX : base.integer + g_ascii_strtoll(text, NULL, 10));
    return fw_real(is(text, "final") ? INFINITY : *text == '+' ? base.real + strtod(text, NULL) : strtod(text, NULL));
}

static hla_status join(struct call *call)
{
    hla_federate handle;
    hla_status status = hla_join_federation_execution(call->lp, call->line->subject, &handle);
    if (status == HLA_OK)
        line_append(call->answer, "%c", world_letter(handle));
    return status;
}

static hla_status resign(struct call *call)
{
    static const char *const actions[] = {"divest", "delete", "cancel", "delete-divest", "cancel-delete-divest",
                                          "nothing"};
    hla_resign_action action = HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES;
    while (call->line->subject && action < G_N_ELEMENTS(actions) && !is(call->line->subject, actions[action]))
        action++;
    return hla_resign_federation_execution(call->lp, action);
}

static hla_status declare(struct call *call)
{
    static const struct {
        hla_status (*attributes)(fw_lp *, hla_object_class, const hla_attribute *, size_t);
        hla_status (*whole_class)(fw_lp *, hla_object_class);
        hla_status (*interaction)(fw_lp *, hla_interaction_class);
    } services[2][2] = {
        {{hla_publish_object_class_attributes, NULL, hla_publish_interaction_class},
         {hla_unpublish_object_class_attributes, hla_unpublish_object_class, hla_unpublish_interaction_class}},
        {{hla_subscribe_object_class_attributes, NULL, hla_subscribe_interaction_class},
         {hla_unsubscribe_object_class_attributes, hla_unsubscribe_object_class, hla_unsubscribe_interaction_class}}};
    bool subscribes = g_str_has_suffix(call->line->verb, "subscribe"), undoes = call->line->verb[0] == 'u';
    const fom_class *class = world_class(call->line->subject);
    if (class->kind == FOM_INTERACTION)
        return services[subscribes][undoes].interaction(call->lp, class->handle);
    if (undoes && !call->line->count)
        return services[subscribes][undoes].whole_class(call->lp, class->handle);
    return services[subscribes][undoes].attributes(call->lp, class->handle, call->handles, call->line->count);
}

static hla_status register_instance(struct call *call)
{
    hla_instance instance;
    hla_status status = hla_register_object_instance_with_name(call->lp, world_class(call->line->subject)->handle,
                                                               call->line->name, &instance);
    if (status == HLA_OK)
        line_append(call->answer, "%s", world_instance_name(instance).text);
    return status;
}

static hla_status known(struct call *call)
{
    hla_object_class class;
    hla_status status = hla_get_known_object_class_handle(call->lp, world_instance(call->line->subject), &class);
    if (status == HLA_OK)
        line_append(call->answer, "%s", world_class_name(FOM_OBJECT, class));
    return status;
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
    fw_time stamp = read_time(lp, line->time ? line->time : "0"), *time = line->time ? &stamp : NULL;
    hla_retraction handle = {0};
    hla_status status;
    if (is(line->verb, "send"))
        status = hla_send_interaction(lp, world_class(line->subject)->handle, values, line->count, tag, time, &handle);
    else if (is(line->verb, "update"))
        status =
            hla_update_attribute_values(lp, world_instance(line->subject), values, line->count, tag, time, &handle);
    else
        status = hla_delete_object_instance(lp, world_instance(line->subject), tag, time, &handle);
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

static hla_status change_order(struct call *call)
{
    const struct line *line = call->line;
    hla_order order = is(line->order, "RO") ? HLA_RECEIVE : is(line->order, "TSO") ? HLA_TIMESTAMP : NO_SUCH_HANDLE;
    if (world_class(line->subject))
        return hla_change_interaction_order_type(call->lp, world_class(line->subject)->handle, order);
    return hla_change_attribute_order_type(call->lp, world_instance(line->subject), call->handles, line->count, order);
}

static hla_status set_asynchronous(struct call *call)
{
    return is(call->line->subject, "on") ? hla_enable_asynchronous_delivery(call->lp)
                                         : hla_disable_asynchronous_delivery(call->lp);
}

static hla_status yield(struct call *call)
{
    hla_attribute divested[LINE_MEMBERS];
    size_t count = 0;
    hla_status status = hla_attribute_ownership_divestiture_if_wanted(
        call->lp, world_instance(call->line->subject), call->handles, call->line->count, divested, &count);
    for (size_t i = 0; i < count; i++)
        line_append(call->answer, "%s%s", i ? "," : "", world_attribute_name(divested[i]));
    line_append(call->answer, "%s", count ? "" : "nothing");
    return status;
}

static hla_status owns(struct call *call)
{
    bool is_owned = false;
    hla_status status =
        hla_is_attribute_owned_by_federate(call->lp, world_instance(call->line->subject), call->handles[0], &is_owned);
    line_append(call->answer, "%s", is_owned ? "yes" : "no");
    return status;
}

static hla_status register_point(struct call *call)
{
    hla_federate set[LINE_BYTES];
    size_t count = 0;
    for (const char *letter = call->line->class; letter && *letter; letter++)
        set[count++] = (hla_federate)(*letter - 'A' + 1);
    return hla_register_federation_synchronization_point(call->lp, call->line->subject,
                                                         actor_plain_tag(&call->line->tag), set, count);
}

static hla_status achieve(struct call *call)
{
    return hla_synchronization_point_achieved(call->lp, call->line->subject, is(call->line->verb, "achieve"));
}

static hla_status use_names(struct call *call)
{
    bool reserves = is(call->line->verb, "reserve");
    if (!call->line->subject)
        return (reserves ? hla_reserve_object_instance_name : hla_release_object_instance_name)(call->lp,
                                                                                                call->line->name);
    char text[LINE_BYTES], *rest;
    const char *names[LINE_BYTES];
    size_t count = 0;
    g_strlcpy(text, call->line->name, sizeof text);
    while ((names[count] = strtok_r(count ? NULL : text, ",", &rest)))
        count++;
    return (reserves ? hla_reserve_multiple_object_instance_names
                     : hla_release_multiple_object_instance_names)(call->lp, names, count);
}

static hla_status forget(struct call *call)
{
    return hla_local_delete_object_instance(call->lp, world_instance(call->line->subject));
}

static hla_status request(struct call *call)
{
    const struct line *line = call->line;
    const fom_class *class = world_class(line->subject);
    hla_bytes tag = actor_plain_tag(&line->tag);
    return class ? hla_request_class_attribute_value_update(call->lp, class->handle, call->handles, line->count, tag)
                 : hla_request_attribute_value_update(call->lp, world_instance(line->subject), call->handles,
                                                      line->count, tag);
}

static hla_status auto_provide(struct call *call)
{
    bool is_on = false;
    hla_status status = hla_get_auto_provide_switch(call->lp, &is_on);
    line_append(call->answer, "%s", is_on ? "on" : "off");
    return status;
}

static hla_status query_present(fw_lp *lp, fw_time *time)
{
    *time = lp->now;
    return HLA_OK;
}

static const struct command {
    const char *verb;
    hla_status (*general)(struct call *call);
    hla_status (*plain)(fw_lp *lp);
    hla_status (*with_time)(fw_lp *lp, fw_time time);
    hla_status (*query)(fw_lp *lp, fw_time *time);
    hla_status (*with_attributes)(fw_lp *, hla_instance, const hla_attribute *, size_t);
    hla_status (*with_tag)(fw_lp *, hla_instance, const hla_attribute *, size_t, hla_bytes);
} commands[] = {
    {"join", join},
    {"resign", resign},
    {"publish", declare},
    {"unpublish", declare},
    {"subscribe", declare},
    {"unsubscribe", declare},
    {"register", register_instance},
    {"known", known},
    {"update", send_message},
    {"send", send_message},
    {"delete", send_message},
    {"retract", retract},
    {"order", change_order},
    {"async", set_asynchronous},
    {"regulate", .with_time = hla_enable_time_regulation},
    {"unregulate", .plain = hla_disable_time_regulation},
    {"constrain", .plain = hla_enable_time_constrained},
    {"unconstrain", .plain = hla_disable_time_constrained},
    {"tar", .with_time = hla_time_advance_request},
    {"tara", .with_time = hla_time_advance_request_available},
    {"nmr", .with_time = hla_next_message_request},
    {"nmra", .with_time = hla_next_message_request_available},
    {"lookahead", .with_time = hla_modify_lookahead, .query = hla_query_lookahead},
    {"time", .query = hla_query_logical_time},
    {"fqr", .with_time = hla_flush_queue_request},
    {"galt", .query = hla_query_galt},
    {"lits", .query = hla_query_lits},
    {"present", .query = query_present},
    {"divest", .with_attributes = hla_unconditional_attribute_ownership_divestiture},
    {"negotiate", .with_tag = hla_negotiated_attribute_ownership_divestiture},
    {"unnegotiate", .with_attributes = hla_cancel_negotiated_attribute_ownership_divestiture},
    {"confirm", .with_tag = hla_confirm_divestiture},
    {"yield", yield},
    {"deny", .with_attributes = hla_attribute_ownership_release_denied},
    {"acquire", .with_tag = hla_attribute_ownership_acquisition},
    {"try", .with_attributes = hla_attribute_ownership_acquisition_if_available},
    {"cancel", .with_attributes = hla_cancel_attribute_ownership_acquisition},
    {"query", .with_attributes = hla_query_attribute_ownership},
    {"owns", owns},
    {"later", .with_time = hla_start_later},
    {"reserve", use_names},
    {"release", use_names},
    {"forget", forget},
    {"request", request},
    {"autoprovide", auto_provide},
    {"point", register_point},
    {"achieve", achieve},
    {"fail", achieve},
};

static hla_status dispatch(const struct command *command, struct call *call)
{
    if (command->general)
        return command->general(call);
    if (command->plain)
        return command->plain(call->lp);
    const struct line *line = call->line;
    if (command->with_attributes)
        return command->with_attributes(call->lp, world_instance(line->subject), call->handles, line->count);
    if (command->with_tag)
        return command->with_tag(call->lp, world_instance(line->subject), call->handles, line->count,
                                 actor_plain_tag(&line->tag));
    if (call->line->subject)
        return command->with_time(call->lp, read_time(call->lp, call->line->subject));
    fw_time time = {0};
    hla_status status = command->query(call->lp, &time);
    line_append(call->answer, "%s", fw_time_to_text(call->lp->time_type, time).text);
    return status;
}

hla_status command_run(fw_lp *lp, const struct line *command, char *answer)
{
    struct call call = {lp, command, answer};
    for (size_t i = 0; i < command->count; i++)
        call.handles[i] = command->members[i]->handle;
    *answer = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!is(command->verb, commands[i].verb))
            continue;
        hla_status status = dispatch(&commands[i], &call);
        if (status != HLA_OK || !*answer)
            g_strlcpy(answer, hla_status_name(status), LINE_BYTES);
        return status;
    }
    fw_fail(lp, "there is no command '%s'", command->verb);
}
