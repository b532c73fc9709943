#include "hla/management/orders.h"

#include <fedwarp/fom_types.h>

enum format { HANDLE, WIDE_HANDLE, INTEGER, BOOLEAN, CHOICE, HANDLES, TEXT, BYTES };

static const struct parameter {
    const char *name;
    enum field field;
    enum format format;
} parameters[] = {
    {"HLAfederate", FEDERATE, HANDLE},
    {"HLAobjectClass", OBJECT_CLASS, HANDLE},
    {"HLAinteractionClass", INTERACTION_CLASS, HANDLE},
    {"HLAobjectInstance", INSTANCE, WIDE_HANDLE},
    {"HLAattribute", ATTRIBUTE, HANDLE},
    {"HLAtransportation", TRANSPORTATION, HANDLE},
    {"HLAtimeStamp", TIME, WIDE_HANDLE},
    {"HLAlookahead", TIME, WIDE_HANDLE},
    {"HLAreportPeriod", NUMBER, INTEGER},
    {"HLAFOMmoduleIndicator", NUMBER, INTEGER},
    {"HLAactive", FLAG, BOOLEAN},
    {"HLAattributeState", FLAG, BOOLEAN},
    {"HLAautoProvide", FLAG, BOOLEAN},
    {"HLAreportingState", FLAG, BOOLEAN},
    {"HLAsuccessIndicator", FLAG, BOOLEAN},
    {"HLAautomaticResignAction", ENUMERATOR, CHOICE},
    {"HLAresignAction", ENUMERATOR, CHOICE},
    {"HLAsendOrder", ENUMERATOR, CHOICE},
    {"HLAattributeList", TRAILER, HANDLES},
    {"HLAinteractionClassList", TRAILER, HANDLES},
    {"HLAlabel", TRAILER, TEXT},
    {"HLAsyncPointName", TRAILER, TEXT},
    {"HLAtag", TRAILER, BYTES},
};

static const struct parameter *parameter_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++)
        if (strcmp(parameters[i].name, name) == 0)
            return &parameters[i];
    return NULL;
}

static void complain(fw_lp *lp, hla_federate about, const fom_class *class, const char *problem, bool is_of_parameter)
{
    struct bulletin *report = bulletin_begin_report_about(lp, "HLAreportMOMexception", about);
    put_text(value_of(report, "HLAservice"), class->path);
    put_text(value_of(report, "HLAexception"), problem);
    put_integer(value_of(report, "HLAparameterError"), is_of_parameter);
    bulletin_send(lp, report, 0);
}

/* ---- Decoding ---- */

static bool read_bytes(const fom_value *value, size_t size, uint64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < MIN(value->count, size); i++)
        *number = *number << 8 | (uint8_t)value->items[i].integer;
    return value->count == size;
}

static char *read_text(const fom_value *value)
{
    gunichar2 *units = g_new(gunichar2, value->count + 1);
    for (size_t i = 0; i < value->count; i++)
        units[i] = (gunichar2)value->items[i].integer;
    char *text = g_utf16_to_utf8(units, (long)value->count, NULL, NULL, NULL);
    g_free(units);
    return text;
}

static bool read_trailer(const fom_value *value, enum format format, GString *trailer)
{
    g_string_truncate(trailer, 0);
    if (format == TEXT) {
        g_autofree char *text = read_text(value);
        return text && g_string_append_len(trailer, text, (gssize)strlen(text) + 1);
    }
    for (size_t i = 0; i < value->count; i++) {
        uint64_t handle;
        if (format == BYTES)
            g_string_append_c(trailer, (char)value->items[i].integer);
        else if (read_bytes(&value->items[i], sizeof(fom_handle), &handle))
            g_string_append_len(trailer, (const char *)&(fom_handle){(fom_handle)handle}, sizeof(fom_handle));
        else
            return false;
    }
    return true;
}

static bool read_field(const fom_type *type, const fom_value *value, enum format format, uint64_t *field)
{
    if (format == HANDLE || format == WIDE_HANDLE)
        return read_bytes(value, format == HANDLE ? sizeof(fom_handle) : sizeof(uint64_t), field);
    if (format != CHOICE) {
        *field = (uint64_t)value->integer;
        return *field <= (format == BOOLEAN ? 1 : INT32_MAX);
    }
    for (*field = 0; *field < type->enumerator_count; ++*field)
        if (type->enumerators[*field].value == value->integer)
            return true;
    return false;
}

static bool read_value(fw_lp *lp, struct order *order, const fom_member *member, const fom_type *type,
                       const fom_value *value)
{
    const struct parameter *parameter = parameter_named(member->name);
    if (!parameter) {
        enum hla_switch which = federate_object_switch(member->name);
        order->switches_given |= 1U << which;
        order->switches_on |= (uint32_t)(value->integer == 1) << which;
        return value->integer == 0 || value->integer == 1;
    }
    if (parameter->field == TIME && value->count == 0) /* undefined */
        return true;
    order->given |= 1U << parameter->field;
    if (is_transportation_name(member)) {
        g_autofree char *name = read_text(value);
        const fom_transportation *named = name ? fom_find_transportation(federation_of(lp)->fom, name) : NULL;
        order->fields[TRANSPORTATION] = named ? named->handle : 0;
        return named;
    }
    return parameter->field == TRAILER ? read_trailer(value, parameter->format, management_of(lp)->line)
                                       : read_field(type, value, parameter->format, &order->fields[parameter->field]);
}

static bool decode(fw_lp *lp, struct order *order, const fom_member *member, const hla_value *sent)
{
    const fom_type *type = fom_find_type(federation_of(lp)->fom, member->datatype);
    g_autofree char *error = NULL;
    fom_value *value = type ? fom_decode(type, sent->data, sent->size, &error) : NULL;
    bool is_valid = value && read_value(lp, order, member, type, value);
    fom_free_value(value);
    return is_valid;
}

static bool is_needed(const fom_class *class, const struct parameter *parameter)
{
    if (strcmp(class->name, "HLAsetSwitches") == 0)
        return parameter->field == FEDERATE;
    return parameter->field != TIME || strcmp(class->name, "HLAdeleteObjectInstance") != 0;
}

/* Returns the first parameter that is malformed or missing, or NULL. Those that a FOM has added are passed over. */
static const fom_member *read_order(fw_lp *lp, struct order *order, const fom_class *class, const hla_message *message)
{
    for (uint32_t i = 0; i < class->member_count; i++) {
        const fom_member *member = class->members[i];
        const struct parameter *parameter = parameter_named(member->name);
        const hla_value *sent = hla_find_value(message, member->handle);
        if (sent && (parameter || federate_object_switch(member->name) != SWITCHES) && !decode(lp, order, member, sent))
            return member;
        if (parameter && !order_has(order, parameter->field) && is_needed(class, parameter))
            return member;
    }
    return NULL;
}

/* ---- Sending and carrying out ---- */

/* The class of the MIM that an interaction counts as, three below HLAmanager; or NULL if it is not for the RTI. */
static const fom_class *order_class(const fom_class *class)
{
    enum { DEPTH = 4 };
    unsigned depth = 0;
    for (const fom_class *above = class; above->parent; above = above->parent)
        depth++;
    for (; depth > DEPTH; depth--)
        class = class->parent;
    return depth == DEPTH && strcmp(class->parent->name, "HLAreport") != 0 ? class : NULL;
}

void orders_send(fw_lp *lp, const fom_class *sent, const hla_value *values, size_t count)
{
    const fom_class *class = order_class(sent);
    if (!class)
        return;
    struct order order = {{MEMO_ORDER, strcmp(class->parent->parent->name, "HLAfederation") == 0}, class->handle};
    GString *trailer = g_string_truncate(management_of(lp)->line, 0), *problem = management_of(lp)->text;
    const hla_message message = {values, count};
    const fom_member *wrong = read_order(lp, &order, class, &message);
    if (order.memo.is_for_federation)
        order.fields[FEDERATE] = federate_handle(lp->id);
    hla_federate to = order.memo.is_for_federation ? federation_host(lp) : (hla_federate)order.fields[FEDERATE];
    if (wrong) {
        g_string_printf(problem, "the parameter %s is %s", wrong->name,
                        hla_find_value(&message, wrong->handle) ? "malformed" : "missing");
        complain(lp, federate_handle(lp->id), class, problem->str, true);
    } else if (!federation_set_with(federation_of(lp), to)) {
        g_string_printf(problem, "no federate has the handle %u", to);
        complain(lp, federate_handle(lp->id), class, problem->str, true);
    } else {
        order.fields[TRAILER] = trailer->len;
        g_string_prepend_len(trailer, (const char *)&order, sizeof order);
        layer_send(lp, to - 1, EVENT_MANAGEMENT, trailer->str, trailer->len);
    }
}

bool orders_are_urgent(const fw_lp *lp, hla_interaction_class handle)
{
    static const char *const names[] = {"HLAresignFederationExecution", "HLAfederateSaveBegun",
                                        "HLAfederateSaveComplete", "HLAfederateRestoreComplete", NULL};
    const fom_class *class = class_at(lp, FOM_INTERACTION, handle);
    return class && is_management_class(class) && g_strv_contains(names, class->name) &&
           interaction_is(lp, class, PUBLISHED, HELD);
}

void orders_carry_out(fw_lp *lp, const struct order *order)
{
    const fom_class *class = class_at(lp, FOM_INTERACTION, order->class);
    hla_status status =
        order->memo.is_for_federation || federate_of(lp)->watching
            ? HLA_OK
            : REFUSE(lp, HLA_FEDERATE_NOT_EXECUTION_MEMBER, "the federate has not joined, or has resigned");
    if (status == HLA_OK)
        status = strcmp(class->parent->name, "HLArequest") == 0 ? requests_answer(lp, class->name, order)
                                                                : proxies_call(lp, class->name, order);
    if (status != HLA_OK)
        complain(lp, (hla_federate)order->fields[FEDERATE], class, calls_describe_refusal(lp, status), false);
}
