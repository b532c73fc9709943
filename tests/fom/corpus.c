/* Real files: their counts, the predefined module against the standard's own, and what we write against its schemas. */
#include "tests/fom/corpus_tables.h"

#include <fedwarp/fom_write.h>
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>
#include <string.h>

static const char *const editions[] = {"1.3-fed", "1.3-omt", "2000", "2010", "2025"};
enum { FIGURES = 6 };

static unsigned count_rows(const fom_model *model, const char *table)
{
    unsigned count = 0;
    for (const fom_entry *row = fom_first_row(fom_table(model, table)); row; row = fom_next(row))
        count += fom_is_declared(row);
    return count;
}

static void assert_counts(const fom_model *model, const char *name, char *const *columns)
{
    g_autoptr(GString) found = g_string_new(name), expected = g_string_new(name);
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        unsigned classes = 0, members = 0;
        for (fom_handle handle = 1; handle <= fom_class_count(model, kind); handle++)
            classes += fom_is_declared(fom_class_at(model, kind, handle)->entry);
        for (fom_handle handle = 1; handle <= fom_member_count(model, kind); handle++)
            members += fom_is_declared(fom_member_at(model, kind, handle)->entry);
        g_string_append_printf(found, " %u %u", classes, members);
    }
    g_string_append_printf(found, " %u %u", count_rows(model, "dimensions"), count_rows(model, "dataTypes"));
    for (int i = 0; i < FIGURES; i++)
        g_string_append_printf(expected, " %s", columns[i]);
    ASSERT_TEXT(found->str, expected->str);
}

TEST(every_file_gives_its_counts)
{
    g_autoptr(GPtrArray) rows = corpus_table("expected.tsv");
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_autofree char *error = NULL;
        g_autoptr(fom_model) model = corpus_try(row[0], &error);
        ASSERT_TEXT(model ? editions[fom_module_at(model, 0)->edition] : "malformed", row[1]);
        if (model)
            assert_counts(model, row[0], row + 2);
        else
            ASSERT_CONTAINS(error, ":61: malformed XML: Opening and ending tag mismatch");
    }
}

static char *reversed(const char *files)
{
    g_auto(GStrv) names = g_strsplit(files, " ", -1);
    GString *text = g_string_new(NULL);
    for (guint i = g_strv_length(names); i > 0; i--)
        g_string_append_printf(text, "%s%s", names[i - 1], i > 1 ? " " : "");
    return g_string_free(text, false);
}

TEST(every_set_merges_in_either_order)
{
    g_autoptr(GPtrArray) rows = corpus_table("sets.tsv");
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_autofree char *all = g_strjoin(" ", row[SET_MIM], row[SET_MODULES], NULL), *backwards = reversed(all);
        g_autoptr(fom_model) alone = corpus_read(row[SET_MODULES]), with_mim = corpus_read(backwards);
        assert_counts(alone, row[0], row + 1);
        assert_counts(with_mim, row[0], row + 1 + FIGURES);
        g_autofree char *findings = findings_of(with_mim);
        CU_ASSERT(!strstr(findings, "fatal: ") && !strstr(findings, "no module declares") &&
                  !strstr(findings, ", but "));
    }
}

static bool mentions_any(const char *fact, const char *const *tags)
{
    for (; *tags; tags++) {
        g_autofree char *step = g_strconcat("/", *tags, NULL);
        if (strstr(fact, step))
            return true;
    }
    return false;
}

static void assert_facts_within(GHashTable *part, GHashTable *whole, const char *const *excused, const char *name)
{
    g_autofree const char **facts = (const char **)g_hash_table_get_keys_as_array(part, NULL);
    const char **fact = facts;
    while (*fact && (g_hash_table_contains(whole, *fact) || mentions_any(*fact, excused)))
        fact++;
    ASSERT_TEXT(*fact ? *fact : name, name);
}

TEST(the_predefined_modules_have_the_names_and_types_of_the_standard)
{
    g_autofree char *folder = suite_shared_path("foms");
    const char *const mims[][2] = {{"ieee-2010/HLAstandardMIM.xml", MODULE("")},
                                   {"ieee-2025/HLAstandardMIM-2025.xml", MODULE_2025("")}};
    const char *const *described =
        TEXTS("modelIdentification", "semantics", "notes", "update", "valueRequired", "units", "resolution", "accuracy",
              "interpretation", "normalization", "inputDataDescription", "outputDataSemantics", "encoding=1",
              "encoding=3", "encoding=6", "encoding=8", "encoding=As", "order=Receive", "transportation=HLAreliable");
    for (size_t i = 0; folder && i < G_N_ELEMENTS(mims); i++) {
        g_autoptr(fom_model) theirs = corpus_read(mims[i][0]), ours = LOAD(mims[i][1]);
        g_autoptr(GHashTable) standard = facts_of(theirs, true), predefined = facts_of(ours, false);
        assert_facts_within(predefined, standard, TEXTS(NULL), mims[i][0]);
        assert_facts_within(standard, predefined, described, mims[i][0]);
    }
}

static xmlSchema *read_schema(const char *kind, fom_edition edition)
{
    g_autofree char *name =
                        g_strdup_printf("foms/ieee-%s/IEEE1516-%s-%s.xsd", editions[edition], kind, editions[edition]),
                    *path = suite_shared_path(name);
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(path);
    xmlSchema *schema = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    REQUIRE(schema);
    return schema;
}

static void assert_valid(xmlSchema *schema, const char *text, const char *name)
{
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), name, NULL, XML_PARSE_NONET);
    xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(schema);
    ASSERT_TEXT(document && xmlSchemaValidateDoc(validator, document) == 0 ? name : "invalid", name);
    xmlSchemaFreeValidCtxt(validator);
    xmlFreeDoc(document);
}

/* Each line of `changes` has the tag of what changed after its place. */
static GStrv tags_in(const char *changes)
{
    GPtrArray *tags = g_ptr_array_new();
    for (const char *line = changes; line && *line; line = strchr(line, '\n') + 1) {
        const char *tag = strstr(line, ": ") + 2;
        g_ptr_array_add(tags, g_strndup(tag, strcspn(tag, " ")));
    }
    g_ptr_array_add(tags, changes && strstr(changes, "to a note") ? g_strdup("notes=") : NULL);
    g_ptr_array_add(tags, NULL);
    return (GStrv)g_ptr_array_free(tags, false);
}

static void assert_converts(const char *file, xmlSchema *const *schemas)
{
    g_autoptr(fom_model) model = corpus_read(file);
    g_autoptr(GHashTable) declared = facts_of(model, true), all = facts_of(model, false);
    for (fom_edition edition = FOM_2010; edition <= FOM_2025; edition++) {
        g_autofree char *changes = NULL, *error = NULL, *text = fom_write_xml(model, edition, false, &changes, &error);
        REQUIRE(text);
        assert_valid(schemas[edition], text, file);
        g_autoptr(fom_model) again = fom_inspect(&(fom_source){file, text, strlen(text)}, 1, &error);
        REQUIRE(again);
        g_autoptr(GHashTable) declared_again = facts_of(again, true), all_again = facts_of(again, false);
        g_auto(GStrv) changed = tags_in(changes);
        assert_facts_within(declared, all_again, (const char *const *)changed, file);
        assert_facts_within(declared_again, all, (const char *const *)changed, file);
    }
}

TEST(every_file_converts_to_valid_xml_that_reads_back_but_for_the_reported_changes)
{
    g_autoptr(GPtrArray) files = corpus_table("expected.tsv");
    if (!files->len)
        return;
    xmlSchema *schemas[] = {[FOM_2010] = read_schema("DIF", FOM_2010), [FOM_2025] = read_schema("DIF", FOM_2025)};
    for (guint i = 0; i < files->len; i++) {
        char **row = files->pdata[i];
        if (!g_str_equal(row[1], "malformed"))
            assert_converts(row[0], schemas);
    }
    xmlSchemaFree(schemas[FOM_2010]);
    xmlSchemaFree(schemas[FOM_2025]);
}

TEST(a_complete_model_meets_the_strictest_schema)
{
    g_autofree char *folder = suite_shared_path("foms");
    if (!folder)
        return;
    g_autoptr(fom_model) model =
        corpus_read("space-fom/SISO_SpaceFOM_switches.xml space-fom/SISO_SpaceFOM_datatypes.xml "
                    "space-fom/SISO_SpaceFOM_management.xml space-fom/SISO_SpaceFOM_entity.xml");
    g_autofree char *changes = NULL, *error = NULL, *text = fom_write_xml(model, FOM_2010, true, &changes, &error);
    REQUIRE(text);
    xmlSchema *schema = read_schema("OMT", FOM_2010);
    assert_valid(schema, text, "the Space FOM");
    xmlSchemaFree(schema);
}

TEST(every_set_makes_a_valid_standalone_module)
{
    g_autoptr(GPtrArray) sets = corpus_table("sets.tsv");
    for (fom_edition edition = FOM_2010; sets->len && edition <= FOM_2025; edition++) {
        xmlSchema *schema = read_schema("FDD", edition);
        for (guint i = 0; i < sets->len; i++) {
            char **row = sets->pdata[i];
            /* The FDD schema of 2025 allows a class only one directed interaction. The standard's own sample has two.
             */
            if (edition == FOM_2025 && g_str_equal(row[0], "restaurant-2025"))
                continue;
            g_autoptr(fom_model) model = corpus_read(row[SET_MODULES]);
            g_autofree char *changes = NULL, *error = NULL,
                            *text = fom_write_xml(model, edition, true, &changes, &error);
            REQUIRE(text);
            assert_valid(schema, text, row[0]);
        }
        xmlSchemaFree(schema);
    }
}
