#include "hla/management/arguments.h"

#include <inttypes.h>

#define SHAPES (ARGUMENT_POINTER | ARGUMENT_LIST | ARGUMENT_RESULT)

/* A refused call may have claimed any size, so a report shows only so much of one list or one value. */
enum { MOST_ITEMS = 1 << 16, MOST_BYTES = 1 << 16 };

static const struct {
    size_t size;
    const char *type, *list_type;
} kinds[] = {
    [ARGUMENT_NUMBER] = {sizeof(uint32_t), "Number", "AttributeHandleSet"},
    [ARGUMENT_WIDE_NUMBER] = {sizeof(uint64_t), "Number", "RegionHandleSet"},
    [ARGUMENT_BOOLEAN] = {sizeof(bool), "Boolean"},
    [ARGUMENT_REAL] = {sizeof(double), "Number"},
    [ARGUMENT_TEXT] = {sizeof(char *), "String", "StringSet"},
    [ARGUMENT_BYTES] = {sizeof(hla_bytes), "VariableLengthData", "VariableLengthData"},
    [ARGUMENT_TIME] = {sizeof(fw_time), "LogicalTime"},
    [ARGUMENT_RETRACTION] = {sizeof(hla_retraction), "MessageRetractionHandle"},
    [ARGUMENT_RANGE] = {sizeof(hla_range), "RangeBounds"},
    [ARGUMENT_MODULE] = {sizeof(fom_source), "FomDesignator", "FomDesignatorSet"},
    [ARGUMENT_VALUE] = {sizeof(hla_value), NULL, "AttributeHandleValueMap"},
    [ARGUMENT_PAIR] = {sizeof(hla_attribute_regions), NULL, "AttributeSetRegionSetPairList"},
    [ARGUMENT_TWO_TEXTS] = {2 * sizeof(char *), NULL, "FederationExecutionInformationSet"},
    [ARGUMENT_SAVE_STATUS] = {sizeof(hla_federate_save_status), NULL, "FederateHandleSaveStatusPairSet"},
    [ARGUMENT_RESTORE_STATUS] = {sizeof(hla_federate_restore_status), NULL, "FederateRestoreStatusSet"},
};

/* C gives many of the standard's types one type, so the name decides. A text keeps its own. */
static const char *const types_by_name[][2] = {
    {"action", "ResignAction"},
    {"attribute", "AttributeHandle"},
    {"classes", "InteractionClassHandleSet"},
    {"dimension", "DimensionHandle"},
    {"dimensions", "DimensionHandleSet"},
    {"failed", "FederateHandleSet"},
    {"federate", "FederateHandle"},
    {"group", "ServiceGroup"},
    {"instance", "ObjectInstanceHandle"},
    {"interaction_class", "InteractionClassHandle"},
    {"lookahead", "LogicalTimeInterval"},
    {"members", "FederationExecutionMemberSet"},
    {"object_class", "ObjectClassHandle"},
    {"order", "OrderType"},
    {"parameter", "ParameterHandle"},
    {"parameters", "ParameterHandleValueMap"},
    {"producer", "FederateHandle"},
    {"received_order", "OrderType"},
    {"region", "RegionHandle"},
    {"registration_failure", "SynchronizationPointFailureReason"},
    {"restore_failure", "RestoreFailureReason"},
    {"save_failure", "SaveFailureReason"},
    {"sent_order", "OrderType"},
    {"set", "FederateHandleSet"},
    {"tag", "UserSuppliedTag"},
    {"transportation", "TransportationTypeHandle"},
};

static const void *pointer_in(const struct argument *argument)
{
    return *(const void *const *)argument->value;
}

static bool is_list(const struct argument *argument)
{
    return argument->kind & ARGUMENT_LIST || (argument->kind == (ARGUMENT_NUMBER | ARGUMENT_RESULT) &&
                                              argument[1].kind == (ARGUMENT_WIDE_NUMBER | ARGUMENT_RESULT));
}

static bool is_null(const struct argument *argument)
{
    if (is_list(argument) && argument->kind & ARGUMENT_RESULT)
        return !pointer_in(argument) || !pointer_in(argument + 1);
    if (is_list(argument))
        return !pointer_in(argument) && *(const size_t *)argument[1].value > 0;
    return (argument->kind & SHAPES || argument->kind == ARGUMENT_TEXT) && !pointer_in(argument);
}

const char *argument_type(const struct argument *argument)
{
    unsigned kind = argument->kind & ~SHAPES;
    if (is_null(argument))
        return "Null";
    for (size_t i = 0; kind != ARGUMENT_TEXT && i < G_N_ELEMENTS(types_by_name); i++)
        if (strcmp(argument->name, types_by_name[i][0]) == 0)
            return types_by_name[i][1];
    return is_list(argument) ? kinds[kind].list_type : kinds[kind].type;
}

void argument_write_text(GString *text, const char *string)
{
    g_autofree char *valid = string ? g_utf8_make_valid(string, -1) : NULL;
    g_string_append(text, valid ? "\"" : "null");
    for (const char *at = valid; at && *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            g_string_append_printf(text, "\\u%04x", *at);
        else
            g_string_append_c(text, *at);
    }
    g_string_append(text, valid ? "\"" : "");
}

static void write_bytes(GString *text, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    g_string_append_c(text, '"');
    for (size_t i = 0; size <= MOST_BYTES && i < size; i++)
        g_string_append_c(g_string_append_c(text, digits[bytes[i] >> 4]), digits[bytes[i] & 15]);
    if (size > MOST_BYTES)
        g_string_append_printf(text, "%zu bytes", size);
    g_string_append_c(text, '"');
}

static void write_time(GString *text, fw_time_type type, fw_time time)
{
    fw_time_text shown = fw_time_to_text(type, time);
    bool is_finite = g_ascii_isdigit(shown.text[shown.text[0] == '-']);
    g_string_append_printf(text, is_finite ? "%s" : "\"%s\"", shown.text);
}

static void write_list(GString *text, const fw_lp *lp, unsigned kind, const void *items, size_t count);

static void write_composite(GString *text, const fw_lp *lp, unsigned kind, const void *item)
{
    const hla_retraction *retraction = item;
    const hla_attribute_regions *pair = item;
    if (kind == ARGUMENT_RETRACTION && !retraction->federate) {
        g_string_append(text, "null");
    } else if (kind == ARGUMENT_RETRACTION) {
        write_list(text, lp, ARGUMENT_WIDE_NUMBER, (const uint64_t[]){retraction->federate, retraction->number}, 2);
    } else if (kind == ARGUMENT_RANGE) {
        write_list(text, lp, ARGUMENT_WIDE_NUMBER, item, 2);
    } else if (kind == ARGUMENT_TWO_TEXTS) {
        write_list(text, lp, ARGUMENT_TEXT, item, 2);
    } else if (kind == ARGUMENT_VALUE) {
        const hla_value *value = item;
        g_string_append_printf(text, "[%u,", value->handle);
        write_bytes(text, value->data, value->size);
        g_string_append_c(text, ']');
    } else if (kind == ARGUMENT_PAIR) {
        write_list(g_string_append_c(text, '['), lp, ARGUMENT_NUMBER, pair->attributes, pair->attribute_count);
        write_list(g_string_append_c(text, ','), lp, ARGUMENT_WIDE_NUMBER, pair->regions, pair->region_count);
        g_string_append_c(text, ']');
    } else {
        write_list(text, lp, ARGUMENT_NUMBER, item, kinds[kind].size / sizeof(uint32_t));
    }
}

static void write_item(GString *text, const fw_lp *lp, unsigned kind, const void *item)
{
    if (kind == ARGUMENT_NUMBER)
        g_string_append_printf(text, "%u", *(const uint32_t *)item);
    else if (kind == ARGUMENT_WIDE_NUMBER)
        g_string_append_printf(text, "%" PRIu64, *(const uint64_t *)item);
    else if (kind == ARGUMENT_BOOLEAN)
        g_string_append(text, *(const bool *)item ? "true" : "false");
    else if (kind == ARGUMENT_REAL)
        write_time(text, FW_FLOAT64, fw_real(*(const double *)item));
    else if (kind == ARGUMENT_TIME)
        write_time(text, lp->time_type, *(const fw_time *)item);
    else if (kind == ARGUMENT_TEXT)
        argument_write_text(text, *(const char *const *)item);
    else if (kind == ARGUMENT_MODULE)
        argument_write_text(text, ((const fom_source *)item)->name);
    else if (kind == ARGUMENT_BYTES)
        write_bytes(text, ((const hla_bytes *)item)->data, ((const hla_bytes *)item)->size);
    else
        write_composite(text, lp, kind, item);
}

static void write_list(GString *text, const fw_lp *lp, unsigned kind, const void *items, size_t count)
{
    if (kind == ARGUMENT_BYTES) {
        write_bytes(text, items, count);
    } else if (count > MOST_ITEMS) {
        g_string_append_printf(text, "\"%zu items\"", count);
    } else {
        g_string_append_c(text, '[');
        for (size_t i = 0; i < count; i++)
            write_item(g_string_append(text, i ? "," : ""), lp, kind, (const char *)items + i * kinds[kind].size);
        g_string_append_c(text, ']');
    }
}

const struct argument *argument_next(const struct argument *argument)
{
    return argument + 1 + is_list(argument);
}

void argument_write(GString *text, const fw_lp *lp, const struct argument *argument)
{
    unsigned kind = argument->kind & ~SHAPES;
    if (is_null(argument))
        g_string_append(text, "null");
    else if (is_list(argument))
        write_list(text, lp, kind, pointer_in(argument),
                   *(const size_t *)(argument->kind & ARGUMENT_LIST ? argument[1].value : pointer_in(argument + 1)));
    else
        write_item(text, lp, kind, argument->kind & SHAPES ? pointer_in(argument) : argument->value);
}
