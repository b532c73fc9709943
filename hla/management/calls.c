/* Reports of services and exceptions. */
#include "hla/delivery_types.h"
#include "hla/management/counts.h"
#include "hla/management/orders.h"
#include "hla/management/service_names.h"
#include "hla/switches.h"

#include <fedwarp/fom_types.h>

struct call {
    const char *c_name;
    const struct argument *arguments;
    hla_status outcome;
    uint32_t serial;
};

static GString *blank_text(const fw_lp *lp)
{
    return g_string_truncate(management_of(lp)->text, 0);
}

const char *calls_describe_refusal(fw_lp *lp, hla_status status)
{
    g_string_printf(management_of(lp)->text, "%s: %s", hla_status_name(status), hla_error_message(lp));
    return management_of(lp)->text->str;
}

/* Whether the report shows the argument among the results, or among those supplied. */
static bool shows(const struct call *call, const struct argument *argument, bool as_result)
{
    return argument->kind & ARGUMENT_RESULT ? as_result && call->outcome == HLA_OK : !as_result;
}

/* ---- As interactions ---- */

static int64_t enumerator_named(const fom_type *type, const char *name)
{
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        if (strcmp(type->enumerators[i].name, name) == 0)
            return type->enumerators[i].value;
    return 0;
}

/* An argument is a record in 2025, and a text in 2010. NULL is none. */
static void put_argument(const fw_lp *lp, struct bulletin *report, const struct argument *argument)
{
    const fom_type *types = fom_find_type(federation_of(lp)->fom, "HLAargumentType");
    GString *text = blank_text(lp);
    if (types) {
        put_integer(report, enumerator_named(types, argument ? argument_type(argument) : "Null"));
        put_text(report, argument ? argument->name : "");
    } else if (argument) {
        g_string_append_printf(text, "%s=", argument->name);
    }
    if (argument)
        argument_write(text, lp, argument);
    put_text(report, argument ? text->str : "null");
}

static void put_arguments(const fw_lp *lp, struct bulletin *report, const struct call *call, bool results)
{
    put_list(report);
    for (const struct argument *at = call->arguments; report->member && at->kind; at = argument_next(at))
        if (shows(call, at, results))
            put_argument(lp, next_item(report), at);
}

static void send_report(fw_lp *lp, const struct call *call)
{
    struct service_name name = service_name(call->c_name);
    const struct argument *result = call->arguments;
    while (result->kind && !shows(call, result, true))
        result = argument_next(result);
    struct bulletin *report = bulletin_begin_report(lp, "HLAreportServiceInvocation");
    put_text(value_of(report, "HLAservice"), name.text);
    put_short(value_of(report, "HLAserviceType"), name.group);
    put_integer(value_of(report, "HLAsuccessIndicator"), call->outcome == HLA_OK);
    put_arguments(lp, value_of(report, "HLAsuppliedArguments"), call, false);
    put_arguments(lp, value_of(report, "HLAreturnedArguments"), call, true);
    put_argument(lp, value_of(report, "HLAreturnedArgument"), result->kind ? result : NULL);
    put_text(value_of(report, "HLAexception"), call->outcome ? calls_describe_refusal(lp, call->outcome) : "");
    put_integer(value_of(report, "HLAserialNumber"), call->serial);
    report->group = name.group;
    bulletin_send(lp, report, 0);
}

/* ---- As lines of the run's output ---- */

static void write_arguments(GString *line, const fw_lp *lp, const struct call *call, bool results)
{
    g_string_append(line, results ? ",\"returned\":{" : ",\"supplied\":{");
    for (const struct argument *at = call->arguments; at->kind; at = argument_next(at)) {
        if (!shows(call, at, results))
            continue;
        g_string_append_printf(line, "%s\"%s\":", line->str[line->len - 1] == '{' ? "" : ",", at->name);
        argument_write(line, lp, at);
    }
    g_string_append_c(line, '}');
}

static void print_report(fw_lp *lp, const struct call *call)
{
    GString *line = management_of(lp)->line, *name = blank_text(lp); /* federation_name_of may hold a result */
    federation_write_name(name, layer_context(lp), lp->id);
    g_string_printf(line, "{\"time\":%s,\"event\":\"service\",\"federate\":", TIME_TEXT(lp, lp->now));
    argument_write_text(line, name->str);
    g_string_append_printf(line, ",\"serial\":%u,\"service\":\"%s\"", call->serial, service_name(call->c_name).text);
    write_arguments(line, lp, call, false);
    if (call->outcome == HLA_OK)
        write_arguments(line, lp, call, true);
    else
        argument_write_text(g_string_append(line, ",\"exception\":"), calls_describe_refusal(lp, call->outcome));
    fw_print(lp, "%s}\n", line->str);
}

/* ---- The calls ---- */

/* The switches in the low half, and the next serial number in the high. */
static uint64_t standing_of(const fw_lp *lp)
{
    bool is_reported = switch_is_on(lp, SWITCH_SERVICE_REPORTING);
    return (is_reported ? books_read(lp, ROW_WATCH, WATCH_SERIAL, 0, 0) << 32 : 0) | switches_on(lp);
}

static void report(fw_lp *lp, uint64_t standing, struct call call)
{
    uint64_t sends = layer_send_count(lp);
    if (call.outcome != HLA_OK && standing >> SWITCH_EXCEPTION_REPORTING & 1) {
        struct bulletin *exception = bulletin_begin_report(lp, "HLAreportException");
        put_text(value_of(exception, "HLAservice"), service_name(call.c_name).text);
        put_text(value_of(exception, "HLAexception"), calls_describe_refusal(lp, call.outcome));
        bulletin_send(lp, exception, 0);
    }
    if (standing >> SWITCH_SERVICE_REPORTING & 1) {
        struct federate *federate = federate_of(lp);
        call.serial = (uint32_t)(standing >> 32);
        if (federate->joined) /* not by books_edit, which a main loop takes for something done */
            edit_row(lp, &federate->books, row_key(ROW_WATCH, WATCH_SERIAL, 0))->words[0] = call.serial + 1;
        (standing >> SWITCH_REPORTS_TO_FILE & 1 ? print_report : send_report)(lp, &call);
    }
    loop_overlook_sends(lp, sends);
}

struct begun calls_begin(fw_lp *lp)
{
    federate_of(lp)->watching = WATCHED_IN_SERVICE;
    return (struct begun){lp, standing_of(lp)};
}

#define VALUE(type, argument) (*(type const *)(argument).value)

/* The services that send an interaction have its class first, and its values after the instance if there is one. */
static void note_interaction(fw_lp *lp, const struct argument *arguments, bool is_directed)
{
    const fom_class *class = class_at(lp, FOM_INTERACTION, VALUE(hla_interaction_class, arguments[0]));
    counts_add_message(lp, is_directed ? DIRECTED_SENT : INTERACTIONS_SENT, class->handle,
                       transportation_of_interaction(lp, class));
    if (!is_directed && is_management_class(class))
        orders_send(lp, class, VALUE(const hla_value *, arguments[1]), VALUE(size_t, arguments[2]));
}

static void note_success(fw_lp *lp, const char *service, const struct argument *arguments)
{
    if (strcmp(service, "hla_update_attribute_values") == 0)
        counts_note_update(lp, VALUE(hla_instance, arguments[0]), VALUE(const hla_value *, arguments[1]),
                           VALUE(size_t, arguments[2]));
    else if (strcmp(service, "hla_delete_object_instance") == 0)
        counts_note_end(lp, VALUE(hla_instance, arguments[0]), DELETIONS);
    else if (g_str_has_prefix(service, "hla_register_object_instance"))
        counts_add(lp, REGISTRATIONS);
    else if (g_str_has_prefix(service, "hla_send_"))
        note_interaction(lp, arguments, strcmp(service, "hla_send_directed_interaction") == 0);
}

hla_status calls_end(struct begun begun, const char *service, const struct argument *arguments, hla_status outcome)
{
    fw_lp *lp = begun.lp;
    if ((outcome == HLA_SAVE_IN_PROGRESS || outcome == HLA_RESTORE_IN_PROGRESS) &&
        strcmp(service, "hla_send_interaction") == 0 &&
        orders_are_urgent(lp, VALUE(hla_interaction_class, arguments[0])))
        outcome = HLA_OK;
    bool is_watched = federate_of(lp)->watching;
    report(lp, is_watched ? standing_of(lp) : begun.standing, (struct call){service, arguments, outcome});
    if (!is_watched)
        return outcome;
    federate_of(lp)->watching = WATCHED;
    if (outcome == HLA_OK)
        note_success(lp, service, arguments);
    federate_object_review(lp);
    return outcome;
}

bool calls_are_reported(const fw_lp *lp)
{
    return switch_is_on(lp, SWITCH_SERVICE_REPORTING);
}

void calls_note_callback(fw_lp *lp, const char *callback, const struct argument *arguments)
{
    report(lp, standing_of(lp), (struct call){callback, arguments});
    federate_object_review(lp);
}
