#include "fom/omt_types.h"

#include "fom/syntax.h"

#include <inttypes.h>

static const struct {
    const char *old, *now;
    const char *bits; /* for those that 2010 does not predefine */
} base_types[] = {
    {"octet", "HLAoctet"},
    {"char", "HLAASCIIchar"},
    {"boolean", "HLAboolean"},
    {"short", "HLAinteger16BE"},
    {"long", "HLAinteger32BE"},
    {"long long", "HLAinteger64BE"},
    {"unsigned short", "OMTunsignedShort", "16"},
    {"unsigned long", "OMTunsignedLong", "32"},
    {"unsigned long long", "OMTunsignedLongLong", "64"},
    {"float", "HLAfloat32BE"},
    {"double", "HLAfloat64BE"},
    {"string", "HLAASCIIstring"},
    {"any", "HLAopaqueData"},
};

/* A datatype that the file implies but does not declare. NULL if it has been added before. */
static fom_entry *imply(fom_entry *user, const char *tag, const char *name, GHashTable *made)
{
    if (!g_hash_table_add(made, g_strdup(name)))
        return NULL;
    while (user->parent)
        user = user->parent;
    fom_entry *table = entry_put(user, "dataTypes", NULL), *row = entry_add(table, schema_child(table->rule, tag), 0);
    entry_set_text(row, name);
    return row;
}

static const char *base_type(fom_entry *user, const char *type, GHashTable *made)
{
    for (size_t i = 0; i < G_N_ELEMENTS(base_types); i++) {
        if (!g_str_equal(type, base_types[i].old))
            continue;
        fom_entry *row = base_types[i].bits ? imply(user, "basicData", base_types[i].now, made) : NULL;
        if (row) {
            entry_put(row, "size", base_types[i].bits);
            entry_put(row, "endian", "Big");
        }
        return base_types[i].now;
    }
    return type;
}

/* "3", "1+" or "0-1", perhaps followed by a condition. Anything else allows any number. */
static void read_cardinality(const char *text, uint64_t *least, uint64_t *most)
{
    *most = INT32_MAX;
    if (!syntax_take_number(&text, least)) {
        *least = 0;
    } else if (*text == '-') {
        text++;
        syntax_take_number(&text, most);
    } else if (*text != '+') {
        *most = *least;
    }
}

void omt_set_datatype(fom_entry *user, const char *type, const char *cardinality, GHashTable *made)
{
    const char *element = base_type(user, type, made);
    uint64_t least, most;
    read_cardinality(cardinality && *cardinality ? cardinality : "1", &least, &most);
    if (least == 1 && most == 1) {
        entry_put(user, "dataType", element);
        return;
    }
    g_autofree char *name = most == least       ? g_strdup_printf("%s_x%" PRIu64, element, least)
                            : most == INT32_MAX ? g_strdup_printf("%s_x%" PRIu64 "plus", element, least)
                                                : g_strdup_printf("%s_x%" PRIu64 "to%" PRIu64, element, least, most);
    g_autofree char *range =
        most == least ? g_strdup_printf("%" PRIu64, least) : g_strdup_printf("[%" PRIu64 "..%" PRIu64 "]", least, most);
    entry_put(user, "dataType", name);
    fom_entry *row = imply(user, "arrayData", name, made);
    if (row) {
        entry_put(row, "dataType", element);
        entry_put(row, "cardinality", range);
        entry_put(row, "encoding", OMT_ENCODING);
    }
}
