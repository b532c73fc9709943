#include "json.h"

#include "numbers.h"

#include <glib.h>
#include <math.h>

static const char hexadecimal_digits[] = "0123456789abcdef";

static void flush(struct json *json)
{
    fw_write(json->lp, json->output, json->text, json->size);
    json->size = 0;
}

/* Room for at least NUMBER_BYTES. */
static char *room(struct json *json)
{
    if (G_UNLIKELY(json->size + NUMBER_BYTES > sizeof json->text))
        flush(json);
    return json->text + json->size;
}

static void fill_to(struct json *json, const char *end)
{
    json->size = (size_t)(end - json->text);
}

static void put(struct json *json, char letter)
{
    *room(json) = letter;
    json->size++;
}

static void put_bytes(struct json *json, const char *bytes, size_t size)
{
    if (G_UNLIKELY(json->size + size > sizeof json->text))
        flush(json);
    if (G_UNLIKELY(size > sizeof json->text))
        fw_write(json->lp, json->output, bytes, size);
    else
        fill_to(json, mempcpy(json->text + json->size, bytes, size));
}

static void put_hexadecimal(struct json *json, unsigned char byte)
{
    put(json, hexadecimal_digits[byte >> 4]);
    put(json, hexadecimal_digits[byte & 15]);
}

static char *begin_value(struct json *json)
{
    if (json->needs_comma)
        put(json, ',');
    json->needs_comma = true;
    return room(json);
}

void json_begin(struct json *json, fw_lp *lp, fw_output output)
{
    json->lp = lp;
    json->output = output;
    json->needs_comma = false;
    json->size = 0;
    json_open(json, '{');
}

void json_end(struct json *json)
{
    put_bytes(json, "}\n", 2);
    flush(json);
}

void json_open(struct json *json, char bracket)
{
    begin_value(json);
    put(json, bracket);
    json->needs_comma = false;
}

void json_close(struct json *json, char bracket)
{
    put(json, bracket);
    json->needs_comma = true;
}

void json_key(struct json *json, const char *name)
{
    json_string(json, name);
    put(json, ':');
    json->needs_comma = false;
}

/* Returns the end of the character. */
static const char *put_unusual(struct json *json, const char *at, const char *end)
{
    if (*at & 0x80 && g_unichar_validate(g_utf8_get_char_validated(at, end - at))) {
        put_bytes(json, at, (size_t)(g_utf8_next_char(at) - at));
        return g_utf8_next_char(at);
    }
    put(json, '\\');
    if (*at == '"' || *at == '\\') {
        put(json, *at);
    } else {
        put_bytes(json, "u00", 3);
        put_hexadecimal(json, (unsigned char)*at);
    }
    return at + 1;
}

void json_text(struct json *json, const char *text, size_t size)
{
    begin_value(json);
    put(json, '"');
    for (const char *at = text, *end = text + size; at < end;) {
        const char *plain = at;
        while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
            at++;
        put_bytes(json, plain, (size_t)(at - plain));
        if (at < end)
            at = put_unusual(json, at, end);
    }
    put(json, '"');
}

void json_string(struct json *json, const char *text)
{
    json_text(json, text, strlen(text));
}

void json_hexadecimal(struct json *json, const void *bytes, size_t size)
{
    begin_value(json);
    put(json, '"');
    for (size_t i = 0; i < size; i++)
        put_hexadecimal(json, ((const unsigned char *)bytes)[i]);
    put(json, '"');
}

void json_boolean(struct json *json, bool value)
{
    fill_to(json, stpcpy(begin_value(json), value ? "true" : "false"));
}

void json_signed(struct json *json, int64_t number)
{
    fill_to(json, write_signed(begin_value(json), number));
}

void json_unsigned(struct json *json, uint64_t number)
{
    fill_to(json, write_unsigned(begin_value(json), number));
}

void json_real(struct json *json, double number, bool is_float32)
{
    if (!isfinite(number))
        json_string(json, isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
    else if (is_float32)
        fill_to(json, write_float(begin_value(json), (float)number));
    else
        fill_to(json, write_double(begin_value(json), number));
}
