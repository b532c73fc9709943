/* What the code of all datatypes has in common, and the code of numbers. */
#include "fom/header.h"

static const char *const suffixes[] = {"_put", "_get", "_get_counted", "_encode", "_decode", NULL};

void header_end_line(header *out, const fom_entry *entry)
{
    if (entry_cell(entry, "semantics"))
        c_comment(g_string_append_c(out->code, ' '), entry_cell(entry, "semantics"));
    EMIT(out, "\n");
}

void header_open_put(header *out, const fom_type *type, const char *name)
{
    EMIT(out, "static inline void %s_put(fom_writer *out, const %s *value)\n{\n", name, name);
    EMIT(out, "    fom_wire_pad(out, %u);\n", boundary_of(type));
}

void header_open_get(header *out, const fom_type *type, const char *name)
{
    EMIT(out, "static inline void %s_get(fom_reader *in, void *place)\n{\n", name);
    EMIT(out, "    %s *value = (%s *)place;\n    fom_wire_skip(in, %u);\n", name, name, boundary_of(type));
}

void header_empty(header *out, const fom_type *type, const char *name)
{
    EMIT(out, "typedef struct %s {\n    char unused;\n} %s;\n", name, name);
    header_open_put(out, type, name);
    EMIT(out, "    (void)value;\n}\n");
    header_open_get(out, type, name);
    EMIT(out, "    value->unused = 0;\n}\n");
}

static void write_enumerators(header *out, const fom_type *type, const char *name)
{
    g_autofree char *prefix = g_strconcat(name, "_", NULL);
    g_autoptr(GString) wide = g_string_new(NULL);
    bool opened = false;
    for (const fom_enumerator *each = type->enumerators; each < type->enumerators + type->enumerator_count; each++) {
        const char *constant = c_claim(&out->names, prefix, each->name, NULL);
        g_autofree char *value = c_integer(each->value);
        /* The constants of a C enum are ints. */
        if (each->value > INT32_MAX || each->value < (type->encoding == FOM_SIGNED ? -INT32_MAX : 0)) {
            g_string_append_printf(wide, "#define %s ((%s)%s)\n", constant, name, value);
        } else {
            EMIT(out, "%s    %s = %s,\n", opened ? "" : "enum {\n", constant, value);
            opened = true;
        }
    }
    EMIT(out, "%s%s", opened ? "};\n" : "", wide->str);
}

static void write_number(header *out, const fom_type *type, const char *name)
{
    const char *kind = type->encoding == FOM_FLOAT ? "float" : type->encoding == FOM_SIGNED ? "signed" : "unsigned";
    const char *little_endian = type->little_endian ? "true" : "false";
    g_autofree char *c_type =
        type->encoding == FOM_FLOAT
            ? g_strdup(type->size == sizeof(float) ? "float" : "double")
            : g_strdup_printf("%sint%u_t", type->encoding == FOM_SIGNED ? "" : "u", 8 * type->alignment);
    bool is_text = g_str_equal(type->name, "HLAASCIIchar") && type->size == 1;
    EMIT(out, "typedef %s %s;\n", is_text ? "char" : c_type, name);
    if (entry_is(type->entry, "enumeratedData"))
        write_enumerators(out, type, name);
    header_open_put(out, type, name);
    EMIT(out, "    fom_wire_put_%s(out, (%s)*value, %u, %s);\n}\n", kind, c_type, type->size, little_endian);
    header_open_get(out, type, name);
    EMIT(out, "    *value = (%s)fom_wire_get_%s(in, %u, %s);\n}\n", name, kind, type->size, little_endian);
}

static void write_alias(header *out, const fom_type *type, const char *name)
{
    const char *base = header_name_of(out, type->representation);
    EMIT(out, "typedef %s %s;\n", base, name);
    header_open_put(out, type, name);
    EMIT(out, "    %s_put(out, value);\n}\n", base);
    header_open_get(out, type, name);
    EMIT(out, "    %s_get(in, value);\n}\n", base);
}

static void write_entry_points(header *out, const char *name)
{
    EMIT(out, "static inline size_t %s_encode(const %s *value, void *buffer, size_t room)\n{\n", name, name);
    EMIT(out, "    fom_writer out = {(uint8_t *)buffer, room, 0, false};\n");
    EMIT(out, "    %s_put(&out, value);\n    return fom_wire_written(&out);\n}\n", name);
    EMIT(out, "static inline bool %s_decode(%s *value, const void *bytes, size_t size, fom_storage *storage)\n{\n",
         name, name);
    EMIT(out, "    fom_reader in = {(const uint8_t *)bytes, size, 0, storage, 0, false};\n");
    EMIT(out, "    return fom_wire_decode(&in, %s_get, value);\n}\n", name);
}

static bool is_number(const fom_type *type)
{
    return is_integer(type) || type->encoding == FOM_FLOAT;
}

static void write_parts(header *out, const fom_type *type)
{
    const fom_type *parts[] = {is_number(type) ? NULL : type->representation, type->element, type->discriminant};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i])
            header_type(out, parts[i]);
    for (uint32_t i = 0; !type->representation && i < type->field_count; i++)
        if (type->fields[i].type)
            header_type(out, type->fields[i].type);
}

static void write_title(header *out, const fom_type *type)
{
    const char *about = type->problem ? type->problem : entry_cell(type->entry, "semantics");
    g_autofree char *title = g_strconcat(type->name, type->problem ? " has no code: " : about ? ": " : "", about, NULL);
    c_comment(g_string_append_c(out->code, '\n'), title);
    EMIT(out, "\n");
}

const char *header_type(header *out, const fom_type *type)
{
    if (g_hash_table_contains(out->type_names, type))
        return header_name_of(out, type);
    write_parts(out, type);
    write_title(out, type);
    const char *name = type->problem ? NULL : c_claim(&out->names, out->prefix, type->name, suffixes);
    g_hash_table_insert(out->type_names, (void *)type, (void *)name);
    if (!name)
        return NULL;
    g_ptr_array_add(out->written, (void *)type);

    if (is_number(type))
        write_number(out, type, name);
    else if (type->representation)
        write_alias(out, type, name);
    else if (type->discriminant)
        header_variant(out, type, name);
    else if (type->field_count)
        header_record(out, type, name);
    else if (type->element && (type->max_count || type->encoding != FOM_FIXED_ARRAY))
        header_array(out, type, name);
    else
        header_empty(out, type, name);
    write_entry_points(out, name);
    return name;
}
