/* The protocol's messages, which are protobuf.
 *
 * Each is one field, whose number says which it is, around fields that count from 1. So a text with a letter for each
 * of those describes it. The numbers are in the tables of calls.c and callbacks.c.
 *
 *   letter  member      on the wire
 *   h       handle      {4 bytes}
 *   H       wide        {8 bytes}: an instance or a region
 *   t       time        {8 bytes}
 *   R       retraction  {12 or 32 bytes}
 *   f       flag        a varint
 *   e       handle      a varint: an enum
 *   n       wide        a varint, which stops at 2^32 - 1
 *   d       real        a double
 *   s, S    text, list  a string; a string that repeats
 *   b       bytes       bytes
 *   a, A    list        {h, repeated}; {H, repeated}
 *   v       list        {{h b}, repeated}, of hla_value
 *   p       list        {{a A}, repeated}, of hla_attribute_regions
 *   r       range       {n n}
 *
 * Only in calls:
 *   m, M    list        {one of {s b}, b, s}, of struct sent_module; {that, repeated}
 *   c       text        {s s s}: a configuration, of which the last
 *   k       credentials {s b}
 *
 * Only in responses and callbacks:
 *   c                   {}: what became of a configuration
 *   j       joined      {h s}
 *   q       time        {f t}
 *   x       retraction  {f R}
 *   o       bytes       a message that has been encoded, or nothing
 *   P       list        {{s s}, repeated}, of pairs of texts
 *   w, W    list        {{h e}, repeated}, of hla_federate_save_status; {{h h e}, repeated}, of restore statuses
 *
 * R is left out if it names no message. Integers in bytes are big-endian.
 *
 * The numbers and types are facts of the standard's schema. Reprinted with permission from IEEE 1516.1(TM)-2025 */
#ifndef GATEWAY_SCHEMA_H
#define GATEWAY_SCHEMA_H

#include <fedwarp/hla_outside.h>
#include <glib.h>

enum {
    MOST_ARGUMENTS = 5,
    MOST_ITEMS = 1 << 20,         /* in all the lists of one call */
    MOST_MODULES = 1024,          /* in one call */
    MOST_MODULE_BYTES = 64 << 20, /* of those together, once inflated */
};

enum module_form { MODULE_MISSING, MODULE_PLAIN, MODULE_ZIPPED, MODULE_URL };

struct sent_module {
    enum module_form form;
    const char *name;
    hla_bytes bytes;
};

union value {
    hla_retraction retraction; /* the largest comes first, so that {0} clears all */
    uint32_t handle;
    uint64_t wide;
    fw_time time;
    bool flag;
    double real;
    const char *text;
    hla_bytes bytes;
    hla_range range;
    hla_order order;
    hla_resign_action action;
    struct {
        const void *items;
        size_t count;
    } list;
    struct {
        hla_federate handle;
        const char *time_type;
    } joined;
    struct {
        const char *type;
        hla_bytes data;
    } credentials;
};

#define VALUES(...) ((const union value[]){__VA_ARGS__})

static inline uint64_t get_big_endian(const void *bytes, size_t size)
{
    uint64_t number = 0;
    memcpy((char *)&number + sizeof number - size, bytes, size);
    return GUINT64_FROM_BE(number);
}

static inline void put_big_endian(void *bytes, size_t size, uint64_t number)
{
    number = GUINT64_TO_BE(number);
    memcpy(bytes, (char *)&number + sizeof number - size, size);
}

/* A retraction handle is its federate and its number. The sender's has the route, the time and the seal too. */
enum { SHORT_RETRACTION_BYTES = 12, RETRACTION_BYTES = 32 };

/* ---- decode.c ---- */

/* Finds which message it is, and its fields. Returns false if the bytes are not protobuf. */
bool decode_choice(hla_bytes message, uint32_t *number, hla_bytes *fields);

/* What `values` point to is in `fields`, or is added to `kept`, for g_free(). A handle or a time of the wrong size
 * becomes one that is not valid. Returns NULL, or what is wrong with the bytes. */
const char *decode_fields(hla_bytes fields, const char *letters, union value *values, GPtrArray *kept);

/* ---- encode.c ---- */

void encode_bytes(GString *out, uint32_t number, const void *data, size_t size);

/* Appends a field of that number, with the values as its fields. */
void encode_message(GString *out, uint32_t number, const char *letters, const union value *values);

/* ---- modules.c ---- */

/* Inflates those that are zipped. `*room` is what is left of MOST_MODULE_BYTES. A URL is never opened. Returns NULL, or
 * why a module cannot be had, which is added to `kept` like `*sources`. */
const char *modules_unpack(const union value *modules, fom_source **sources, size_t *room, GPtrArray *kept);

#endif
