/* The values of the MIM, as text. */
#include "tests/hla/management/manager.h"

#include <fedwarp/fom_tables.h>
#include <fedwarp/fom_types.h>

enum meaning { PLAIN, FEDERATE, OBJECT_CLASS, INTERACTION_CLASS, INSTANCE, ATTRIBUTE, TRANSPORTATION, TIME };

/* In 2010 all handles have one datatype, so the name of the member or field tells. */
static enum meaning meaning_of(const char *name, const fom_type *type)
{
    static const struct {
        const char *part;
        enum meaning meaning;
    } meanings[] = {{"ttribute", ATTRIBUTE}, {"interactionClass", INTERACTION_CLASS}, {"Class", OBJECT_CLASS},
                    {"Instance", INSTANCE},  {"transportation", TRANSPORTATION},      {"federate", FEDERATE}};
    if (is(type->name, "HLAlogicalTime") || is(type->name, "HLAtimeInterval"))
        return TIME;
    for (size_t i = 0; type->element && is(type->element->name, "HLAbyte") && i < G_N_ELEMENTS(meanings); i++)
        if (strstr(name, meanings[i].part))
            return meanings[i].meaning;
    return PLAIN;
}

/* ---- Encoding ---- */

static uint64_t number_for(const fw_lp *lp, enum meaning meaning, const char *text)
{
    if (meaning == TIME)
        return lp->time_type == FW_INT64 ? (uint64_t)strtoll(text, NULL, 10)
                                         : (uint64_t)fw_real(strtod(text, NULL)).integer;
    return meaning == FEDERATE   ? (uint64_t)(*text - 'A' + 1)
           : meaning == INSTANCE ? (text[1] ? world_instance(text) : (uint64_t)(*text - 'A' + 1))
           : meaning == ATTRIBUTE
               ? (g_str_has_prefix(text, "HLA") ? fom_find_member(world_class("HLAmanager.HLAfederate"), text)
                                                : world_member(text))
                     ->handle
           : meaning == TRANSPORTATION ? world_transportation(text)
                                       : world_class(text)->handle;
}

static fom_value parse(fw_lp *lp, const char *name, const fom_type *type, const char *text)
{
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        if (g_str_has_suffix(type->enumerators[i].name, text))
            return (fom_value){{type->enumerators[i].value}};
    if (!type->element)
        return (fom_value){{strtoll(text, NULL, 10)}};
    enum meaning meaning = meaning_of(name, type);
    fom_value *items = fw_malloc(lp, (strlen(text) + sizeof(uint64_t)) * sizeof *items), value = {.items = items};
    if (meaning && *text) {
        value.count = meaning == TIME || meaning == INSTANCE ? sizeof(uint64_t) : sizeof(fom_handle);
        for (size_t i = 0; i < value.count; i++)
            items[i].integer = (uint8_t)(number_for(lp, meaning, text) >> 8 * (value.count - 1 - i));
    } else if (type->element->element) {
        char copy[LINE_BYTES], *rest;
        g_strlcpy(copy, text, sizeof copy);
        for (const char *item; (item = strtok_r(value.count ? NULL : copy, ",", &rest));)
            items[value.count++] = parse(lp, name, type->element, item);
    } else {
        for (; text[value.count]; value.count++)
            items[value.count].integer = (uint8_t)text[value.count];
    }
    return value;
}

hla_value manager_encode(fw_lp *lp, const fom_member *member, const char *text)
{
    if (*text == '!')
        return (hla_value){member->handle, text + 1, strlen(text + 1)};
    const fom_type *type = fom_find_type(world_fom(), member->datatype);
    fom_value value = parse(lp, member->name, type, text);
    size_t size;
    g_autofree char *error = NULL;
    g_autofree void *bytes = fom_encode(type, &value, &size, &error);
    if (error)
        fw_fail(lp, "%s", error);
    return (hla_value){member->handle, memcpy(fw_malloc(lp, size), bytes, size), size};
}

/* ---- Decoding ---- */

static void show_opaque(const fw_lp *lp, enum meaning meaning, const fom_value *value, char *line)
{
    uint64_t number = 0;
    for (size_t i = 0; i < value->count; i++)
        number = number << 8 | (uint64_t)value->items[i].integer;
    if (value->count != (meaning == TIME || meaning == INSTANCE ? sizeof(uint64_t) : sizeof(fom_handle)))
        line_append(line, value->count ? "malformed" : "undefined");
    else if (meaning == TIME)
        line_append(line, "%s", fw_time_to_text(lp->time_type, fw_integer((int64_t)number)).text);
    else if (meaning == FEDERATE)
        line_append(line, "%c", world_letter((hla_federate)number));
    else if (meaning == INSTANCE)
        line_append(line, "%s", world_instance_name(number).text);
    else if (meaning == ATTRIBUTE)
        line_append(line, "%s", world_attribute_name((fom_handle)number));
    else if (meaning == TRANSPORTATION)
        line_append(line, "%s", fom_transportation_at(world_fom(), (fom_handle)number)->name);
    else
        line_append(line, "%s",
                    world_class_name(meaning == OBJECT_CLASS ? FOM_OBJECT : FOM_INTERACTION, (fom_handle)number));
}

/* A document is shown by what it declares, and any other text as it is. */
static void show_text(const fom_value *value, char *line)
{
    g_autofree char *text = g_malloc0(value->count + 1);
    for (size_t i = 0; i < value->count; i++)
        text[i] = (char)value->items[i].integer;
    g_autofree char *error = NULL;
    fom_model *model = *text == '<' ? fom_inspect(&(fom_source){"shown", text, value->count}, 1, &error) : NULL;
    if (model)
        line_append(line, "<%s%s>", fom_find_class(model, FOM_OBJECT, "Top") ? "Top" : "",
                    strstr(text, "HLAreportMIMdata") ? "MIM" : "");
    else
        line_append(line, "%s", text);
    fom_free(model);
}

static void show(const fw_lp *lp, const char *name, const fom_type *type, const fom_value *value, char *line)
{
    for (uint32_t i = 0; i < type->enumerator_count; i++) {
        const char *enumerator = type->enumerators[i].name;
        if (type->enumerators[i].value == value->integer) {
            line_append(line, "%s", enumerator + (g_str_has_prefix(enumerator, "HLA") ? 3 : 0));
            return;
        }
    }
    if (meaning_of(name, type)) {
        show_opaque(lp, meaning_of(name, type), value, line);
    } else if (type->element && is(type->element->name, "HLAunicodeChar")) {
        show_text(value, line);
    } else if (type->element || type->fields) {
        for (size_t i = 0; i < value->count; i++) {
            line_append(line, "%s", !i ? "" : type->element ? "," : "=");
            show(lp, type->element ? name : type->fields[i].name, type->element ?: type->fields[i].type,
                 &value->items[i], line);
        }
    } else {
        line_append(line, "%" G_GINT64_FORMAT, value->integer);
    }
}

void manager_decode(fw_lp *lp, const fom_member *member, const hla_value *value, char *line)
{
    const fom_type *type = fom_find_type(world_fom(), member->datatype);
    g_autofree char *error = NULL;
    fom_value *decoded = fom_decode(type, value->data, value->size, &error);
    if (!decoded)
        fw_fail(lp, "%s: %s", member->name, error);
    size_t size;
    g_autofree void *again = fom_encode(type, decoded, &size, &error);
    bool is_canonical = again && size == value->size && memcmp(again, value->data, size) == 0;
    line_append(line, " %s:%s", member->name + strlen("HLA"), is_canonical ? "" : "badly padded ");
    show(lp, member->name, type, decoded, line);
    fom_free_value(decoded);
}
