#include "fom/header.h"

/* Declares the fields that have data. Returns their C names, which last as long as `scope`. */
static GPtrArray *declare_fields(header *out, const fom_type *type, c_scope *scope, const char *indent)
{
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        const char *name = field->type ? c_claim(scope, "", field->name, NULL) : NULL;
        g_ptr_array_add(names, (void *)name);
        if (!name)
            continue;
        EMIT(out, "%s%s %s;", indent, header_name_of(out, field->type), name);
        header_end_line(out, field->entry);
    }
    return names;
}

static char *counted_length_code(const fom_field *field, const char *const *names)
{
    const char *function = field->count_rule == FOM_COUNT_N ? "" : "fom_wire_next_squared";
    return g_strdup_printf("%s((uint64_t)value->%s)", function, names[field->counted_by]);
}

void header_record(header *out, const fom_type *type, const char *name)
{
    g_auto(c_scope) scope = c_scope_new();
    EMIT(out, "typedef struct %s {\n", name);
    g_autoptr(GPtrArray) declared = declare_fields(out, type, &scope, "    ");
    const char *const *names = (const char *const *)declared->pdata;
    EMIT(out, "} %s;\n", name);

    header_open_put(out, type, name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        g_autofree char *length = field->count_rule ? counted_length_code(field, names) : NULL;
        if (length)
            EMIT(out, "    fom_wire_require(out, value->%s.count == %s);\n", names[i], length);
        EMIT(out, "    %s_put(out, &value->%s);\n", header_name_of(out, field->type), names[i]);
    }
    EMIT(out, "}\n");

    header_open_get(out, type, name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        g_autofree char *length = field->count_rule ? counted_length_code(field, names) : NULL;
        const fom_type *array = field->type;
        while (length && array->representation)
            array = array->representation;
        if (length)
            EMIT(out, "    fom_wire_skip(in, %u);\n    %s_get_counted(in, &value->%s, %s);\n", array->alignment,
                 header_name_of(out, array), names[i], length);
        else
            EMIT(out, "    %s_get(in, &value->%s);\n", header_name_of(out, field->type), names[i]);
    }
    EMIT(out, "}\n");
}

/* The two directions differ only in these words. */
typedef struct direction {
    const char *stream, *step, *align;
    const char *align_without_data; /* up to the alignment, or NULL if there is no padding then */
} direction;

static const direction putting = {"out", "put", "fom_wire_pad"};
static const direction getting = {"in", "get", "fom_wire_skip",
                                  "fom_wire_skip_in_dialect(in, FOM_WIRE_PADS_NO_ALTERNATIVE"};

static void write_alternative(header *out, const fom_type *type, const fom_field *field, const char *const *names,
                              const direction *way)
{
    if (field && field->type)
        EMIT(out, " %s(%s, %u); %s_%s(%s, &value->%s);", way->align, way->stream, type->alternative_alignment,
             header_name_of(out, field->type), way->step, way->stream, names[field - type->fields]);
    else if (way->align_without_data)
        EMIT(out, " %s, %u);", way->align_without_data, type->alternative_alignment);
    EMIT(out, " break;\n");
}

static void write_switch(header *out, const fom_type *type, const char *discriminant, const char *const *names,
                         const direction *way)
{
    EMIT(out, "    switch ((int64_t)value->%s) {\n", discriminant);
    for (const fom_case *each = type->cases; each < type->cases + type->case_count; each++) {
        g_autofree char *label = c_integer(each->discriminant);
        EMIT(out, "    case %s:", label);
        write_alternative(out, type, each->alternative, names, way);
    }
    EMIT(out, "    default:");
    write_alternative(out, type, type->other, names, way);
    EMIT(out, "    }\n");
}

void header_variant(header *out, const fom_type *type, const char *name)
{
    g_auto(c_scope) scope = c_scope_new();
    const char *given = entry_cell(type->entry, "discriminant"), *enumeration = header_name_of(out, type->discriminant);
    const char *discriminant = c_claim(&scope, "", given ? given : "discriminant", NULL);
    bool extendable = type->encoding == FOM_EXTENDABLE_RECORD, has_data = false;
    for (uint32_t i = 0; i < type->field_count; i++)
        has_data |= type->fields[i].type != NULL;
    EMIT(out, "typedef struct %s {\n    %s %s;\n%s", name, enumeration, discriminant, has_data ? "    union {\n" : "");
    g_autoptr(GPtrArray) declared = declare_fields(out, type, &scope, "        ");
    const char *const *names = (const char *const *)declared->pdata;
    EMIT(out, "%s} %s;\n", has_data ? "    };\n" : "", name);

    header_open_put(out, type, name);
    EMIT(out, "    %s_put(out, &value->%s);\n", enumeration, discriminant);
    if (extendable)
        EMIT(out, "    size_t length = fom_wire_open_length(out);\n    fom_wire_pad(out, %u);\n",
             type->alternative_alignment);
    write_switch(out, type, discriminant, names, &putting);
    if (extendable)
        EMIT(out, "    fom_wire_close_length(out, length, %u);\n", type->alternative_alignment);
    EMIT(out, "}\n");

    header_open_get(out, type, name);
    EMIT(out, "    %s_get(in, &value->%s);\n", enumeration, discriminant);
    if (extendable)
        EMIT(out, "    size_t end = fom_wire_enter(in, %u);\n", type->alternative_alignment);
    write_switch(out, type, discriminant, names, &getting);
    EMIT(out, "%s}\n", extendable ? "    fom_wire_leave(in, end);\n" : "");
}
