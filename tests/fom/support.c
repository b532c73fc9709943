#include "tests/fom/support.h"

#include <stdlib.h>
#include <string.h>

static fom_model *try_texts(fom_model *(*load)(const fom_source *, size_t, char **), const char *const *texts,
                            char **error)
{
    static const char *const names[] = {"a.xml", "b.xml", "c.xml", "d.xml"};
    fom_source sources[G_N_ELEMENTS(names)];
    size_t count = 0;
    for (; count < G_N_ELEMENTS(names) && texts[count]; count++)
        sources[count] = (fom_source){names[count], texts[count], strlen(texts[count])};
    return load(sources, count, error);
}

fom_model *load_texts(const char *const *texts)
{
    g_autofree char *error = NULL;
    fom_model *model = try_texts(fom_load, texts, &error);
    ASSERT_TEXT(model ? "loaded" : error, "loaded");
    REQUIRE(model);
    return model;
}

void assert_refused(const char *part, const char *const *texts)
{
    g_autofree char *error = NULL;
    g_autoptr(fom_model) model = try_texts(fom_load, texts, &error);
    ASSERT_CONTAINS(model ? "loaded" : error, part);
}

char *findings_of(const fom_model *model)
{
    static const char *const severities[] = {"warning", "error", "fatal"};
    GString *text = g_string_new(NULL);
    const fom_finding *each;
    for (size_t i = 0; (each = fom_finding_at(model, i)); i++)
        g_string_append_printf(text, "%s: %s\n", severities[each->severity], each->message);
    return g_string_free(text, false);
}

void assert_finding(const char *part, const char *const *texts)
{
    g_autofree char *error = NULL;
    g_autoptr(fom_model) model = try_texts(fom_inspect, texts, &error);
    g_autofree char *findings = model ? findings_of(model) : NULL;
    ASSERT_CONTAINS(model ? findings : error, part);
}

const char *sample(const char *name)
{
    g_autofree char *path = g_build_filename(FOM_TEST_DATA, name, NULL), *text = NULL;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    return g_intern_string(text);
}

fom_model *load_files(fom_model *(*load)(const fom_source *, size_t, char **), const char *const *paths, char **error)
{
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(fom_source));
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        char *bytes;
        gsize size;
        REQUIRE(g_file_get_contents(*paths, &bytes, &size, NULL));
        g_ptr_array_add(contents, bytes);
        g_array_append_vals(sources, &(fom_source){*paths, bytes, size}, 1);
    }
    return load((const fom_source *)sources->data, sources->len, error);
}

/* The editions differ in where a dimension's datatype is, and in whether there are reference datatypes. */
static void add_facts(GHashTable *facts, const char *above, const fom_entry *entry, bool only_declared)
{
    const char *tag = g_str_equal(fom_tag(entry), "referenceDataType") ? "simpleData" : fom_tag(entry);
    g_autofree char *fact = g_str_equal(tag, "inputDataTypes")
                                ? g_strdup(above)
                                : g_strconcat(above, "/", tag, fom_text(entry) ? "=" : "", fom_text(entry), NULL);
    if (fom_text(entry) && (fom_is_declared(entry) || !only_declared)) {
        g_hash_table_add(facts, g_strdup(fact));
        if (fom_notes(entry))
            g_hash_table_add(facts, g_strconcat(fact, "/notes=", fom_notes(entry), NULL));
        if (g_str_equal(tag, "field") && fom_next(entry))
            g_hash_table_add(facts, g_strconcat(fact, "/before=", fom_text(fom_next(entry)), NULL));
    }
    for (const fom_entry *column = fom_first_column(entry); column; column = fom_next(column))
        add_facts(facts, fact, column, only_declared);
    for (const fom_entry *row = fom_first_row(entry); row; row = fom_next(row))
        add_facts(facts, fact, row, only_declared);
}

GHashTable *facts_of(const fom_model *model, bool only_declared)
{
    GHashTable *facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const char *const *tag =
             TEXTS("modelIdentification", "objects", "interactions", "dimensions", "time", "tags", "synchronizations",
                   "transportations", "switches", "updateRates", "dataTypes", "notes");
         *tag; tag++)
        if (fom_table(model, *tag))
            add_facts(facts, "", fom_table(model, *tag), only_declared);
    return facts;
}

static void assert_within(GHashTable *part, GHashTable *whole)
{
    g_autofree const char **facts = (const char **)g_hash_table_get_keys_as_array(part, NULL);
    const char **fact = facts;
    while (*fact && g_hash_table_contains(whole, *fact))
        fact++;
    ASSERT_TEXT(*fact ? *fact : "nothing more", "nothing more");
}

void assert_same_facts(const fom_model *a, const fom_model *b)
{
    g_autoptr(GHashTable) of_a = facts_of(a, false), of_b = facts_of(b, false);
    assert_within(of_a, of_b);
    assert_within(of_b, of_a);
}

const fom_member *member_of(const fom_model *model, fom_kind kind, const char *path, const char *name)
{
    const fom_member *member = fom_find_member(fom_find_class(model, kind, path), name);
    REQUIRE(member);
    return member;
}
