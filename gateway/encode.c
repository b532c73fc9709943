/* Writing responses and callbacks, in one pass. */
#include "gateway/schema.h"

#include <pb_encode.h>

enum { LONGEST_HEAD = 16 }; /* a key and a varint */

static void put_head(GString *out, uint32_t number, pb_wire_type_t type, uint64_t varint)
{
    size_t start = out->len;
    pb_ostream_t stream =
        pb_ostream_from_buffer((pb_byte_t *)g_string_set_size(out, start + LONGEST_HEAD)->str + start, LONGEST_HEAD);
    pb_encode_tag(&stream, type, number);
    if (type == PB_WT_64BIT)
        pb_encode_fixed64(&stream, &varint);
    else
        pb_encode_varint(&stream, varint);
    out->len = start + stream.bytes_written;
}

void encode_bytes(GString *out, uint32_t number, const void *data, size_t size)
{
    put_head(out, number, PB_WT_STRING, size);
    if (size)
        g_string_append_len(out, data, (gssize)size);
}

/* A client's protobuf refuses the whole message if a text is not UTF-8. */
static void put_text(GString *out, uint32_t number, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    encode_bytes(out, number, valid, strlen(valid));
}

/* Begins a message with one byte for its length, which most need. Returns where its fields start. */
static size_t open_message(GString *out, uint32_t number)
{
    put_head(out, number, PB_WT_STRING, 0);
    return out->len;
}

static void close_message(GString *out, size_t start)
{
    pb_byte_t length[LONGEST_HEAD];
    pb_ostream_t stream = pb_ostream_from_buffer(length, sizeof length);
    pb_encode_varint(&stream, out->len - start);
    out->str[start - 1] = (char)length[0];
    if (stream.bytes_written > 1)
        g_string_insert_len(out, (gssize)start, (char *)length + 1, (gssize)stream.bytes_written - 1);
}

/* Handles and times are most of all fields. Each is a message whose first field is a few bytes. */
static void put_wrapped(GString *out, uint32_t number, const void *data, size_t size)
{
    char wrapped[2 + RETRACTION_BYTES] = {1 << 3 | PB_WT_STRING, (char)size};
    memcpy(wrapped + 2, data, size);
    encode_bytes(out, number, wrapped, 2 + size);
}

static void put_number(GString *out, uint32_t number, uint64_t value, size_t size)
{
    char bytes[sizeof value];
    put_big_endian(bytes, size, value);
    put_wrapped(out, number, bytes, size);
}

static void put_retraction(GString *out, uint32_t number, const hla_retraction *retraction, size_t size)
{
    char bytes[RETRACTION_BYTES];
    put_big_endian(bytes, 4, retraction->federate);
    put_big_endian(bytes + 4, 8, retraction->number);
    put_big_endian(bytes + 12, 4, retraction->route);
    put_big_endian(bytes + 16, 8, (uint64_t)retraction->time.integer);
    put_big_endian(bytes + 24, 8, retraction->seal);
    if (retraction->federate)
        put_wrapped(out, number, bytes, size);
}

static void put_item(GString *out, char letter, const void *items, size_t index)
{
    if (letter == 'a') {
        put_number(out, 1, ((const uint32_t *)items)[index], sizeof(uint32_t));
    } else if (letter == 'v') {
        const hla_value *value = (const hla_value *)items + index;
        encode_message(out, 1, "hb", VALUES({.handle = value->handle}, {.bytes = {value->data, value->size}}));
    } else if (letter == 'P') {
        const char *const *pair = (const char *const *)items + 2 * index;
        encode_message(out, 1, "ss", VALUES({.text = pair[0]}, {.text = pair[1]}));
    } else if (letter == 'w') {
        const hla_federate_save_status *save = (const hla_federate_save_status *)items + index;
        encode_message(out, 1, "he", VALUES({.handle = save->federate}, {.handle = save->status}));
    } else {
        const hla_federate_restore_status *restore = (const hla_federate_restore_status *)items + index;
        encode_message(
            out, 1, "hhe",
            VALUES({.handle = restore->pre_restore}, {.handle = restore->post_restore}, {.handle = restore->status}));
    }
}

static void put_nested(GString *out, uint32_t number, char letter, const union value *value)
{
    size_t start = open_message(out, number);
    if (letter == 'x') {
        put_head(out, 1, PB_WT_VARINT, value->retraction.federate != 0);
        put_retraction(out, 2, &value->retraction, RETRACTION_BYTES);
    } else if (letter != 'c') {
        for (size_t i = 0; i < value->list.count; i++)
            put_item(out, letter, value->list.items, i);
    }
    close_message(out, start);
}

static void put_field(GString *out, uint32_t number, char letter, const union value *value)
{
    switch (letter) {
    case 'h':
        return put_number(out, number, value->handle, sizeof value->handle);
    case 'H':
    case 't':
        return put_number(out, number, value->wide, sizeof value->wide);
    case 'R':
        return put_retraction(out, number, &value->retraction, SHORT_RETRACTION_BYTES);
    case 'f':
        return put_head(out, number, PB_WT_VARINT, value->flag);
    case 'e':
        return put_head(out, number, PB_WT_VARINT, value->handle);
    case 'n':
        return put_head(out, number, PB_WT_VARINT, MIN(value->wide, UINT32_MAX));
    case 'd':
        return put_head(out, number, PB_WT_64BIT, value->wide);
    case 's':
        return put_text(out, number, value->text);
    case 'b':
        return encode_bytes(out, number, value->bytes.data, value->bytes.size);
    case 'r':
        return encode_message(out, number, "nn", VALUES({.wide = value->range.lower}, {.wide = value->range.upper}));
    case 'j':
        return encode_message(out, number, "hs",
                              VALUES({.handle = value->joined.handle}, {.text = value->joined.time_type}));
    case 'q':
        return encode_message(out, number, "ft", VALUES({.flag = true}, *value));
    case 'o':
        if (value->bytes.size)
            encode_bytes(out, number, value->bytes.data, value->bytes.size);
        return;
    case 'S':
        for (size_t i = 0; i < value->list.count; i++)
            put_text(out, number, ((const char *const *)value->list.items)[i]);
        return;
    default:
        put_nested(out, number, letter, value);
    }
}

void encode_message(GString *out, uint32_t number, const char *letters, const union value *values)
{
    size_t start = open_message(out, number);
    for (uint32_t i = 0; letters[i]; i++)
        put_field(out, i + 1, letters[i], &values[i]);
    close_message(out, start);
}
