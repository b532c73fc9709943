#include "fom/header.h"

static void write_fixed(header *out, const fom_type *type, const char *name, const char *element)
{
    EMIT(out, "typedef struct %s {\n    %s items[%u];\n} %s;\n", name, element, type->max_count, name);
    header_open_put(out, type, name);
    EMIT(out, "    for (size_t i = 0; i < %u; i++)\n        %s_put(out, &value->items[i]);\n}\n", type->max_count,
         element);
    header_open_get(out, type, name);
    EMIT(out, "    for (size_t i = 0; i < %u; i++)\n        %s_get(in, &value->items[i]);\n}\n", type->max_count,
         element);
}

/* The bytes of such an array are its elements, so it is decoded without a copy. */
static bool is_viewed(const fom_type *type)
{
    return is_integer(type->element) && type->element->size == 1;
}

static void write_put(header *out, const fom_type *type, const char *name, const char *element)
{
    header_open_put(out, type, name);
    EMIT(out, "    if (!fom_wire_require_count(out, value->count, %u, %u))\n        return;\n", type->min_count,
         type->max_count);
    if (type->encoding == FOM_VARIABLE_ARRAY)
        EMIT(out, "    fom_wire_put_unsigned(out, value->count, 4, false);\n");
    if (is_viewed(type))
        EMIT(out, "    fom_wire_put_bytes(out, value->items, value->count);\n");
    else
        EMIT(out, "    for (size_t i = 0; i < value->count; i++)\n        %s_put(out, &value->items[i]);\n", element);
    if (type->encoding == FOM_TERMINATED_ARRAY) {
        EMIT(out,
             "    for (size_t i = 0; i < value->count; i++)\n        fom_wire_require(out, value->items[i] != 0);\n");
        EMIT(out, "    const %s terminator = 0;\n    %s_put(out, &terminator);\n", element, element);
    }
    EMIT(out, "}\n");
}

static void write_reserve(header *out, const char *element)
{
    EMIT(out, "    %s *items = (%s *)fom_wire_reserve(in, &count, sizeof *items);\n    value->items = items;\n",
         element, element);
}

static void write_get_counted(header *out, const fom_type *type, const char *name, const char *element)
{
    EMIT(out, "static inline void %s_get_counted(fom_reader *in, %s *value, uint64_t claimed)\n{\n", name, name);
    EMIT(out, "    size_t count = fom_wire_check_count(in, claimed, %u, %u, %u);\n", type->min_count, type->max_count,
         type->element->size);
    if (is_viewed(type)) {
        EMIT(out, "    value->items = (const %s *)fom_wire_take(in, count);\n", element);
    } else {
        write_reserve(out, element);
        EMIT(out, "    for (size_t i = 0; i < count; i++)\n        %s_get(in, &items[i]);\n", element);
    }
    EMIT(out, "    value->count = count;\n}\n");
}

static void write_get(header *out, const fom_type *type, const char *name, const char *element)
{
    uint32_t size = type->element->size, alignment = type->element->alignment;
    header_open_get(out, type, name);
    if (type->encoding == FOM_VARIABLE_ARRAY) {
        EMIT(out, "    %s_get_counted(in, value, fom_wire_get_unsigned(in, 4, false));\n", name);
        EMIT(out, "    if (value->count == 0)\n        fom_wire_skip_in_dialect(in, FOM_WIRE_PADS_NO_ELEMENT, %u);\n",
             alignment);
    } else if (type->encoding == FOM_TERMINATED_ARRAY) {
        EMIT(out, "    %s_get_counted(in, value, fom_wire_count_to_zero(in, %u, %u));\n", name, size, alignment);
        EMIT(out, "    %s terminator;\n    %s_get(in, &terminator);\n", element, element);
    } else if (is_viewed(type)) {
        EMIT(out, "    %s_get_counted(in, value, fom_wire_count_left(in, %u, 1));\n", name, type->max_count);
    } else {
        EMIT(out, "    size_t count = fom_wire_count_left(in, %u, %u);\n", type->max_count, size);
        write_reserve(out, element);
        EMIT(out, "    for (value->count = 0; value->count < count && in->at < in->end; value->count++)\n");
        EMIT(out, "        %s_get(in, &items[value->count]);\n", element);
        if (type->min_count)
            EMIT(out, "    fom_wire_expect(in, value->count >= %u);\n", type->min_count);
    }
    EMIT(out, "}\n");
}

void header_array(header *out, const fom_type *type, const char *name)
{
    const char *element = header_name_of(out, type->element);
    if (type->encoding == FOM_FIXED_ARRAY) {
        write_fixed(out, type, name, element);
        return;
    }
    EMIT(out, "typedef struct %s {\n    const %s *items;\n    size_t count;\n} %s;\n", name, element, name);
    write_put(out, type, name, element);
    write_get_counted(out, type, name, element);
    write_get(out, type, name, element);
}
