/* Reading the arguments of a call. Nothing that is large is copied. */
#include "gateway/schema.h"

#include <pb_decode.h>

struct decoder {
    GPtrArray *kept;
    size_t items;
    const char *error;
};

struct field {
    uint32_t number;
    pb_wire_type_t type;
    uint64_t varint;
    hla_bytes bytes;
};

static bool fail(struct decoder *decoder, const char *error)
{
    decoder->error = decoder->error ? decoder->error : error;
    return false;
}

/* Takes the next field off the front of `rest`. Returns false at the end, or once anything has failed. */
static bool next_field(struct decoder *decoder, hla_bytes *rest, struct field *field)
{
    if (rest->size == 0 || decoder->error)
        return false;
    pb_istream_t stream = pb_istream_from_buffer(rest->data, rest->size);
    *field = (struct field){0};
    bool at_end, is_sound = pb_decode_tag(&stream, &field->type, &field->number, &at_end) && field->number;
    if (is_sound && (field->type == PB_WT_VARINT || field->type == PB_WT_STRING))
        is_sound = pb_decode_varint(&stream, &field->varint);
    else if (is_sound)
        is_sound = pb_skip_field(&stream, field->type);
    uint64_t size = field->type == PB_WT_STRING ? field->varint : 0;
    if (!is_sound || size > stream.bytes_left)
        return fail(decoder, "it is not protobuf");
    field->bytes = (hla_bytes){(const char *)rest->data + (rest->size - stream.bytes_left), size};
    *rest = (hla_bytes){(const char *)field->bytes.data + size, stream.bytes_left - size};
    return true;
}

/* The next field of that number, which must be of that type. */
static bool next_of(struct decoder *decoder, hla_bytes *rest, uint32_t number, pb_wire_type_t type, struct field *field)
{
    while (next_field(decoder, rest, field))
        if (field->number == number)
            return field->type == type || fail(decoder, "a field has the wrong type");
    return false;
}

/* As protobuf has it, the last counts, and one that is absent is empty. */
static struct field last_of(struct decoder *decoder, hla_bytes message, uint32_t number, pb_wire_type_t type)
{
    struct field last = {.bytes.data = ""};
    for (struct field field; next_of(decoder, &message, number, type, &field);)
        last = field;
    return last;
}

static hla_bytes bytes_in(struct decoder *decoder, hla_bytes message, uint32_t number)
{
    return last_of(decoder, message, number, PB_WT_STRING).bytes;
}

static uint32_t varint_in(struct decoder *decoder, hla_bytes message, uint32_t number)
{
    return (uint32_t)last_of(decoder, message, number, PB_WT_VARINT).varint;
}

static void *keep(struct decoder *decoder, void *block)
{
    g_ptr_array_add(decoder->kept, block);
    return block;
}

/* ---- Items ---- */

typedef void item_reader(struct decoder *decoder, hla_bytes bytes, void *item);

static void read_list(struct decoder *decoder, hla_bytes message, uint32_t number, item_reader *read, size_t item_size,
                      union value *value)
{
    struct field field;
    size_t count = 0;
    for (hla_bytes rest = message; next_of(decoder, &rest, number, PB_WT_STRING, &field);)
        count++;
    if ((decoder->items += count) > MOST_ITEMS)
        fail(decoder, "its lists have more than the limit of 1,048,576 items");
    char *items = keep(decoder, g_malloc_n(decoder->error ? 1 : count + 1, item_size));
    value->list.items = items;
    for (value->list.count = 0; next_of(decoder, &message, number, PB_WT_STRING, &field); items += item_size) {
        read(decoder, field.bytes, items);
        value->list.count++;
    }
}

static uint64_t read_number(struct decoder *decoder, hla_bytes bytes, size_t size, uint64_t otherwise)
{
    hla_bytes data = bytes_in(decoder, bytes, 1);
    return data.size == size ? get_big_endian(data.data, size) : otherwise;
}

static void read_handle(struct decoder *decoder, hla_bytes bytes, void *item)
{
    *(uint32_t *)item = (uint32_t)read_number(decoder, bytes, sizeof(uint32_t), 0);
}

static void read_wide(struct decoder *decoder, hla_bytes bytes, void *item)
{
    *(uint64_t *)item = read_number(decoder, bytes, sizeof(uint64_t), 0);
}

static void read_text(struct decoder *decoder, hla_bytes bytes, void *item)
{
    if (!g_utf8_validate_len(bytes.data, bytes.size, NULL))
        fail(decoder, "a text is not UTF-8, or holds a zero");
    *(char **)item = keep(decoder, g_strndup(bytes.data, bytes.size));
}

static void read_value(struct decoder *decoder, hla_bytes bytes, void *item)
{
    hla_bytes data = bytes_in(decoder, bytes, 2);
    *(hla_value *)item = (hla_value){0, data.data, data.size};
    read_handle(decoder, bytes_in(decoder, bytes, 1), &((hla_value *)item)->handle);
}

static void read_pair(struct decoder *decoder, hla_bytes bytes, void *item)
{
    union value attributes, regions;
    read_list(decoder, bytes_in(decoder, bytes, 1), 1, read_handle, sizeof(hla_attribute), &attributes);
    read_list(decoder, bytes_in(decoder, bytes, 2), 1, read_wide, sizeof(hla_region), &regions);
    *(hla_attribute_regions *)item =
        (hla_attribute_regions){attributes.list.items, attributes.list.count, regions.list.items, regions.list.count};
}

static void read_module(struct decoder *decoder, hla_bytes bytes, void *item)
{
    struct sent_module *module = item;
    *module = (struct sent_module){MODULE_MISSING, "a module without a name"};
    for (struct field field; next_field(decoder, &bytes, &field);)
        if (field.number <= MODULE_URL && field.type == PB_WT_STRING)
            *module = (struct sent_module){field.number, "a zipped module", field.bytes};
    if (module->form == MODULE_URL)
        read_text(decoder, module->bytes, &module->name);
    if (module->form == MODULE_PLAIN) {
        read_text(decoder, bytes_in(decoder, module->bytes, 1), &module->name);
        module->bytes = bytes_in(decoder, module->bytes, 2);
    }
}

static hla_retraction read_retraction(hla_bytes data)
{
    const char *at = data.data;
    hla_retraction retraction = {0};
    if (data.size == SHORT_RETRACTION_BYTES || data.size == RETRACTION_BYTES)
        retraction = (hla_retraction){(uint32_t)get_big_endian(at, 4), .number = get_big_endian(at + 4, 8)};
    if (data.size == RETRACTION_BYTES) {
        retraction.route = (uint32_t)get_big_endian(at + 12, 4);
        retraction.time.integer = (int64_t)get_big_endian(at + 16, 8);
        retraction.seal = get_big_endian(at + 24, 8);
    }
    return retraction;
}

/* ---- Arguments ---- */

static void read_nested(struct decoder *decoder, char letter, hla_bytes bytes, union value *value)
{
    switch (letter) {
    case 'h':
        return read_handle(decoder, bytes, &value->handle);
    case 'H':
        return read_wide(decoder, bytes, &value->wide);
    case 's':
        return read_text(decoder, bytes, &value->text);
    case 'c':
        return read_text(decoder, bytes_in(decoder, bytes, 3), &value->text);
    case 'a':
        return read_list(decoder, bytes, 1, read_handle, sizeof(uint32_t), value);
    case 'A':
        return read_list(decoder, bytes, 1, read_wide, sizeof(uint64_t), value);
    case 'v':
        return read_list(decoder, bytes, 1, read_value, sizeof(hla_value), value);
    case 'p':
        return read_list(decoder, bytes, 1, read_pair, sizeof(hla_attribute_regions), value);
    case 'M':
        return read_list(decoder, bytes, 1, read_module, sizeof(struct sent_module), value);
    case 'm':
        value->list.count = 1;
        value->list.items = keep(decoder, g_new(struct sent_module, 1));
        return read_module(decoder, bytes, (void *)value->list.items);
    case 'k':
        value->credentials.data = bytes_in(decoder, bytes, 2);
        return read_text(decoder, bytes_in(decoder, bytes, 1), &value->credentials.type);
    case 't': /* all ones are neither type of time */
        value->wide = read_number(decoder, bytes, sizeof(fw_time), UINT64_MAX);
        return;
    case 'R':
        value->retraction = read_retraction(bytes_in(decoder, bytes, 1));
        return;
    case 'r':
        value->range = (hla_range){varint_in(decoder, bytes, 1), varint_in(decoder, bytes, 2)};
        return;
    default:
        value->bytes = bytes;
    }
}

const char *decode_fields(hla_bytes fields, const char *letters, union value *values, GPtrArray *kept)
{
    struct decoder decoder = {kept};
    for (uint32_t number = 1; *letters; letters++, values++, number++) {
        if (*letters == 'f')
            values->flag = varint_in(&decoder, fields, number);
        else if (*letters == 'e')
            values->handle = varint_in(&decoder, fields, number);
        else if (*letters == 'S')
            read_list(&decoder, fields, number, read_text, sizeof(char *), values);
        else
            read_nested(&decoder, *letters, bytes_in(&decoder, fields, number), values);
    }
    return decoder.error;
}

bool decode_choice(hla_bytes message, uint32_t *number, hla_bytes *fields)
{
    struct decoder decoder = {0};
    struct field last = {0};
    for (struct field field; next_field(&decoder, &message, &field);)
        last = field.type == PB_WT_STRING ? field : last;
    *number = last.number;
    *fields = last.bytes;
    return !decoder.error;
}
