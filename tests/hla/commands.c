#include "tests/hla/commands_table.h"

#include <glib.h>
#include <math.h>

fw_time command_read_time(fw_lp *lp, const char *text)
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

static hla_status known(struct call *call)
{
    hla_object_class class;
    hla_status status = hla_get_known_object_class_handle(call->lp, world_instance(call->line->subject), &class);
    if (status == HLA_OK)
        line_append(call->answer, "%s", world_class_name(FOM_OBJECT, class));
    return status;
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

static hla_status query_present(fw_lp *lp, fw_time *time)
{
    *time = lp->now;
    return HLA_OK;
}

static const struct command commands[] = {
    {"join", join},
    {"resign", resign},
    {"known", known},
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
    {"point", register_point},
    {"achieve", achieve},
    {"fail", achieve},
    {0},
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
        return command->with_time(call->lp, command_read_time(call->lp, call->line->subject));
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
    command_read_pairs(&call);
    *answer = '\0';
    static const struct command *const tables[] = {commands, declaration_commands, message_commands, region_commands,
                                                   switch_commands};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const struct command *row = tables[i];
        while (row->verb && !is(command->verb, row->verb))
            row++;
        if (!row->verb)
            continue;
        hla_status status = dispatch(row, &call);
        if (status != HLA_OK || !*answer)
            g_strlcpy(answer, hla_status_name(status), LINE_BYTES);
        return status;
    }
    fw_fail(lp, "there is no command '%s'", command->verb);
}
