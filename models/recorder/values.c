#include "values.h"

#include <fedwarp/fom_tables.h>
#include <glib.h>

static bool is_made_from(const fom_type *type, const char *name)
{
    while (type && strcmp(type->name, name) != 0)
        type = type->representation;
    return type;
}

static void write_integer(struct json *json, const fom_type *type, int64_t number)
{
    for (uint32_t i = 0; i < type->enumerator_count; i++) {
        if (type->enumerators[i].value != number)
            continue;
        if (is_made_from(type, "HLAboolean"))
            json_boolean(json, number);
        else
            json_string(json, type->enumerators[i].name);
        return;
    }
    if (type->encoding == FOM_SIGNED)
        json_signed(json, number);
    else
        json_unsigned(json, (uint64_t)number);
}

/* Without the zeros that fill a fixed array. */
static size_t text_length(const fom_type *type, const fom_value *value)
{
    size_t length = value->count;
    while (type->encoding == FOM_FIXED_ARRAY && length > 0 && !value->items[length - 1].integer)
        length--;
    return length;
}

static void write_bytes(struct json *json, const fom_type *type, const fom_value *value)
{
    char *bytes = g_malloc(value->count + 1);
    for (size_t i = 0; i < value->count; i++)
        bytes[i] = (char)value->items[i].integer;
    if (is_made_from(type->element, "HLAASCIIchar"))
        json_text(json, bytes, text_length(type, value));
    else
        json_hexadecimal(json, bytes, value->count);
    g_free(bytes);
}

/* Returns false, having written nothing, unless the units are UTF-16 with no zero among them. */
static bool write_unicode(struct json *json, const fom_type *type, const fom_value *value)
{
    long count = (long)text_length(type, value), read = 0, size = 0;
    gunichar2 *units = g_new(gunichar2, count + 1);
    for (long i = 0; i < count; i++)
        units[i] = (gunichar2)value->items[i].integer;
    g_autofree char *text = g_utf16_to_utf8(units, count, &read, &size, NULL);
    g_free(units);
    if (!text || read != count)
        return false;
    json_text(json, text, (size_t)size);
    return true;
}

static void write_array(struct json *json, const fom_type *type, const fom_value *value)
{
    const fom_type *element = type->element;
    if (element->encoding == FOM_UNSIGNED && element->size == 1 && !element->enumerator_count) {
        write_bytes(json, type, value);
    } else if (!is_made_from(element, "HLAunicodeChar") || !write_unicode(json, type, value)) {
        json_open(json, '[');
        for (size_t i = 0; i < value->count; i++)
            write_value(json, element, &value->items[i]);
        json_close(json, ']');
    }
}

static void write_field(struct json *json, const fom_field *field, const fom_value *value)
{
    if (field->type->encoding == FOM_PADDING)
        return;
    json_key(json, field->name);
    write_value(json, field->type, value);
}

static void write_record(struct json *json, const fom_type *type, const fom_value *value)
{
    json_open(json, '{');
    if (type->discriminant) {
        const fom_type *declared = type;
        while (declared->representation)
            declared = declared->representation;
        const char *name = fom_text(fom_column(declared->entry, "discriminant"));
        json_key(json, name ? name : "discriminant");
        write_integer(json, type->discriminant, value->integer);
    }
    for (size_t i = 0; i < value->count; i++)
        write_field(json, type->discriminant ? fom_alternative(type, value->integer) : &type->fields[i],
                    &value->items[i]);
    json_close(json, '}');
}

void write_value(struct json *json, const fom_type *type, const fom_value *value)
{
    if (type->encoding == FOM_FLOAT)
        json_real(json, value->real, type->size == sizeof(float));
    else if (type->encoding == FOM_SIGNED || type->encoding == FOM_UNSIGNED)
        write_integer(json, type, value->integer);
    else if (type->element)
        write_array(json, type, value);
    else
        write_record(json, type, value);
}
