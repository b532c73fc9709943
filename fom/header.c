/* Chooses what goes into a C header, and writes its frame. */
#include "fom/header.h"

#include <fedwarp/fom_write.h>

/* The text of wire.h, which every header carries. */
static const char wire_text[] = {
#include "wire_bytes.inc"
    0};

static const char introduction[] =
    "/* Written by `fedwarp fom header`. For each datatype T:\n"
    " *\n"
    " *     size_t T_encode(const T *value, void *buffer, size_t room);\n"
    " *\n"
    " * returns the size of the encoding, which is in `buffer` if the size is at most `room`. It is FOM_UNENCODABLE\n"
    " * for a value that the datatype does not allow.\n"
    " *\n"
    " *     bool T_decode(T *value, const void *bytes, size_t size, fom_storage *storage);\n"
    " *\n"
    " * returns false unless the bytes are exactly one value, and `storage` has room for its arrays of varying "
    "length.\n"
    " * Arrays of single bytes point into `bytes` instead. `storage` may be NULL if there are no others.\n"
    " *\n"
    " * For each class C, if <fedwarp/hla.h> is on the include path:\n"
    " *\n"
    " *     hla_status C_look_up(fw_lp *lp, C_handles *handles);\n"
    " */\n";

typedef struct selection {
    GHashTable *by_name; /* from a class's name to the class, or to NULL if several have it */
    GPtrArray *classes, *types;
} selection;

static void index_classes(const fom_model *model, selection *chosen, bool choose_declared)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        for (fom_handle handle = 1; handle <= fom_class_count(model, kind); handle++) {
            const fom_class *each = fom_class_at(model, kind, handle);
            bool shared = g_hash_table_contains(chosen->by_name, each->name);
            g_hash_table_insert(chosen->by_name, (void *)each->name, shared ? NULL : (void *)each);
            if (choose_declared && fom_is_declared(each->entry))
                g_ptr_array_add(chosen->classes, (void *)each);
        }
    }
}

static void choose_once(GPtrArray *chosen, const fom_class *found)
{
    if (found && !g_ptr_array_find(chosen, found, NULL))
        g_ptr_array_add(chosen, (void *)found);
}

static bool choose_class(const fom_model *model, selection *chosen, const char *name, char **error)
{
    const fom_class *object = fom_find_class(model, FOM_OBJECT, name);
    const fom_class *interaction = fom_find_class(model, FOM_INTERACTION, name);
    const fom_class *by_name = object || interaction ? NULL : g_hash_table_lookup(chosen->by_name, name);
    choose_once(chosen->classes, object);
    choose_once(chosen->classes, interaction);
    choose_once(chosen->classes, by_name);
    if (object || interaction || by_name)
        return true;
    if (g_hash_table_contains(chosen->by_name, name))
        *error = g_strdup_printf("several classes are named %s: give the path", name);
    else
        *error = g_strdup_printf("the model has no class %s", name);
    return false;
}

static bool choose(const fom_model *model, const fom_header_options *options, selection *chosen, char **error)
{
    bool everything = !options->classes && !options->datatypes;
    index_classes(model, chosen, everything);
    for (const char *const *name = options->classes; name && *name; name++)
        if (!choose_class(model, chosen, *name, error))
            return false;
    for (const char *const *name = options->datatypes; name && *name; name++) {
        const fom_type *type = fom_find_type(model, *name);
        if (!type || type->problem) {
            *error = type ? g_strdup_printf("%s cannot be encoded: %s", *name, type->problem)
                          : g_strdup_printf("the model has no datatype %s", *name);
            return false;
        }
        g_ptr_array_add(chosen->types, (void *)type);
    }
    for (const fom_entry *row = entry_rows(fom_table(model, "dataTypes")); everything && row; row = row->next)
        if (fom_is_declared(row))
            g_ptr_array_add(chosen->types, row->view);
    return true;
}

/* Each class repeats the members that it inherits, so a header can be far larger than its model. */
static bool is_too_large(const selection *chosen)
{
    enum { BYTES_PER_MEMBER = 128 };
    uint64_t members = 0;
    for (guint i = 0; i < chosen->classes->len; i++)
        members += ((const fom_class *)chosen->classes->pdata[i])->member_count;
    return members > FOM_MAX_MODEL_BYTES / BYTES_PER_MEMBER;
}

static void write_types(header *out, const selection *chosen, const char *list_name)
{
    for (guint i = 0; i < chosen->types->len; i++)
        header_type(out, chosen->types->pdata[i]);
    for (guint i = 0; i < chosen->classes->len; i++) {
        const fom_class *each = chosen->classes->pdata[i];
        for (uint32_t m = 0; m < each->member_count; m++) {
            const fom_type *type = fom_find_type(out->model, each->members[m]->datatype);
            if (type)
                header_type(out, type);
        }
    }
    EMIT(out, "\n/* Calls X(C type, name in the model) for each datatype above. */\n#define %s(X)", list_name);
    for (guint i = 0; i < out->written->len; i++) {
        const fom_type *type = out->written->pdata[i];
        g_autofree char *name = c_string(type->name);
        EMIT(out, " \\\n    X(%s, %s)", header_name_of(out, type), name);
    }
    EMIT(out, "\n");
}

static char *write_header(const fom_model *model, const char *prefix, const selection *chosen)
{
    g_autoptr(GHashTable) type_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    header out = {model, prefix, g_string_new(introduction), c_scope_new(), type_names, written};
    const char *guard = c_claim(&out.names, prefix, "INCLUDED", NULL);
    EMIT(&out, "#ifndef %s\n#define %s\n/* NOLINT%s */\n\n%s", guard, guard, "BEGIN", wire_text);
    write_types(&out, chosen, c_claim(&out.names, prefix, "DATATYPES", NULL));

    EMIT(&out, "\n#if __has_include(<fedwarp/hla.h>)\n#include <fedwarp/hla.h>\n");
    for (guint i = 0; i < chosen->classes->len; i++) {
        const fom_class *each = chosen->classes->pdata[i];
        header_class(&out, each, g_hash_table_lookup(chosen->by_name, each->name));
    }
    EMIT(&out, "\n#endif\n\n/* NOLINT%s */\n#endif\n", "END");
    c_scope_release(&out.names);
    return g_string_free(out.code, false);
}

char *fom_write_header(const fom_model *model, const fom_header_options *options, char **error)
{
    const char *prefix = options->prefix ? options->prefix : "om_";
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*$", prefix, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0)) {
        *error =
            g_strdup_printf("the prefix \"%s\" must be a letter, followed by letters, digits or underscores", prefix);
        return NULL;
    }
    g_autoptr(GHashTable) by_name = names_new(NULL);
    g_autoptr(GPtrArray) classes = g_ptr_array_new(), types = g_ptr_array_new();
    selection chosen = {by_name, classes, types};
    if (!choose(model, options, &chosen, error))
        return NULL;
    if (is_too_large(&chosen)) {
        *error = g_strdup_printf("the header would be larger than the limit of %d MiB: choose some classes",
                                 FOM_MAX_MODEL_BYTES >> 20);
        return NULL;
    }
    return write_header(model, prefix, &chosen);
}
