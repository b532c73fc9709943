/* The manual's table of services against the headers, the library, the standard's list and the tests; and the tests
 * against the list of rules. */
#include "hla/management/service_names.h"
#include "tests/support/suite.h"

#include <dlfcn.h>
#include <glib.h>
#include <glob.h>

/* All the files that match, end to end. */
static char *read_all(const char *pattern)
{
    GString *all = g_string_new(NULL);
    glob_t paths;
    REQUIRE(glob(pattern, GLOB_BRACE, NULL, &paths) == 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        g_autofree char *text = NULL;
        REQUIRE(g_file_get_contents(paths.gl_pathv[i], &text, NULL, NULL));
        g_string_append(all, text);
    }
    globfree(&paths);
    return g_string_free(all, false);
}

/* What `pattern` finds, each as `form` says, with \1 for its first group. */
static GHashTable *find_all(const char *text, const char *pattern, const char *form)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_hash_table_add(found, g_match_info_expand_references(match, form, NULL));
    }
    REQUIRE(g_hash_table_size(found) > 0);
    return found;
}

static GHashTable *find_in(const char *files, const char *pattern, const char *form)
{
    g_autofree char *text = read_all(files);
    return find_all(text, pattern, form);
}

static void assert_each(GHashTable *items, const char *complaint, GHashTable *among)
{
    g_autoptr(GString) lacking = g_string_new(NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, items);
    for (void *item; g_hash_table_iter_next(&each, &item, NULL);)
        if (!g_hash_table_contains(among, item))
            g_string_append_printf(lacking, "%s %s\n", (const char *)item, complaint);
    ASSERT_TEXT(lacking->str, "");
}

#define PAGE FEDWARP_SOURCE "/docs/hla-services.md"
#define SERVICE "FW_API hla_status\\s+(\\w+)"

/* In <fedwarp/hla.h>, and the headers that it includes. */
static GHashTable *find_in_headers(const char *pattern)
{
    g_autoptr(GHashTable) parts =
        find_in(FEDWARP_SOURCE "/include/fedwarp/hla*.h", "^#include <fedwarp/(hla_.*)>", "\\1");
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(parts, NULL);
    g_autofree char *list = g_strjoinv(",", names);
    g_autofree char *files = g_strconcat(FEDWARP_SOURCE "/include/fedwarp/{hla.h,", list, "}", NULL);
    return find_in(files, pattern, "\\1");
}

static GHashTable *declared_names(void)
{
    return find_in_headers("(?|" SERVICE "|^    void \\(\\*(\\w+)\\)|^    \\w+_callback \\*(\\w+);)");
}

TEST(the_table_has_what_the_headers_declare)
{
    g_autoptr(GHashTable) declared = declared_names();
    g_autoptr(GHashTable) listed = find_in(PAGE, "[|,] `(\\w+)`(?=, `| \\|)", "\\1");
    assert_each(declared, "is not in docs/hla-services.md", listed);
    assert_each(listed, "is not declared", declared);
}

TEST(the_library_exports_every_service)
{
    g_autoptr(GHashTable) services = find_in_headers(SERVICE);
    void *library = dlopen(FEDWARP_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    REQUIRE(library);
    g_autoptr(GList) names = g_hash_table_get_keys(services);
    for (const GList *name = names; name; name = name->next)
        ASSERT_TEXT(dlsym(library, name->data) ? name->data : "not exported", name->data);
    dlclose(library);
}

static gboolean is_for_a_switch(void *name, void *value, void *context)
{
    (void)value, (void)context;
    return g_str_has_suffix(name, "_switch");
}

/* Macros make the names of the switches' services, both in the library and in the tests' table of them. */
static GHashTable *names_spelled_out(void)
{
    GHashTable *names = declared_names();
    g_hash_table_foreach_remove(names, is_for_a_switch, NULL);
    return names;
}

TEST(the_tests_use_every_name)
{
    g_autoptr(GHashTable) switches = find_in_headers("hla_get_(\\w+?)(?:_advisory)?_switch");
    g_autoptr(GHashTable) commanded =
        find_in(FEDWARP_SOURCE "/tests/hla/commands_switches.c", "[A-Z]\\((\\w+)\\)}", "\\1");
    assert_each(switches, "is in no test", commanded);

    g_autoptr(GHashTable) declared = names_spelled_out();
    g_autoptr(GHashTable) used =
        find_in(FEDWARP_SOURCE "/tests/hla/{,*/}*.c", "(?|\\b(hla_\\w+)|(?:\\.|->)(\\w+) =)", "\\1");
    assert_each(declared, "is in no test", used);
}

/* Evoking is not reported, since callbacks run inside it. */
TEST(every_service_and_callback_can_be_reported)
{
    g_autoptr(GHashTable) declared = names_spelled_out();
    g_autoptr(GHashTable) watched = find_in(FEDWARP_SOURCE "/hla/{,*/}*.c", "\\b(?:WATCH|X|ENTRY)\\((\\w+)", "\\1");
    static const char *const others[] = {
        "prepare", "start", "finish", "main_loop", "hla_evoke_callback", "hla_evoke_multiple_callbacks"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        g_hash_table_remove(declared, others[i]);
    assert_each(declared, "has no WATCH line, or is not in witness.c", watched);
}

TEST(service_reports_use_the_tables_names_and_groups)
{
    static const char *const groups[] = {"federation", "declaration", "object", "ownership", "time", "DDM", "support"};
    g_autoptr(GHashTable) rows = find_in(PAGE, "^\\| (\\w+) \\| (\\w+) \\|[ 0-9]+\\| (`.*`) \\|$", "\\1 \\u\\2 \\3");
    g_autoptr(GList) texts = g_hash_table_get_keys(rows);
    for (const GList *row = texts; row; row = row->next) {
        g_auto(GStrv) parts = g_strsplit(row->data, "`", -1);
        for (guint i = 1; i < g_strv_length(parts); i += 2) {
            struct service_name name = service_name(parts[i]);
            g_autofree char *reported = g_strdup_printf("%s %s ", groups[name.group], name.text);
            ASSERT_TEXT(reported, parts[0]);
        }
    }
}

TEST(the_table_has_the_standards_services_and_no_others)
{
    g_autofree char *list = suite_shared_path("hla/services.tsv");
    if (!list)
        return;
    g_autoptr(GHashTable) standard =
        find_in(list, "^(?:2010\\+2025|(\\d+))\\t.*?\\t.*?\\t(\\w+)\\t(\\w+)\\t(?:(f)ederate_to_rti|rti_to_federate)()",
                "\\2 \\3 \\1 \\4");
    g_autofree char *page = read_all(PAGE);
    g_autoptr(GString) marked = g_string_new(page);
    g_string_replace(marked, "| `hla_", "| f`hla_", 0);
    g_autoptr(GHashTable) listed =
        find_all(marked->str, "^\\| (\\w+) \\| (\\w+) \\| (\\d*) ?\\| (f?)`", "\\L\\1\\E \\2 \\3 \\4");
    assert_each(standard, "is not in docs/hla-services.md", listed);
    assert_each(listed, "is not in the standard", standard);
}

TEST(every_numbered_rule_has_a_test)
{
    g_autofree char *semantics = suite_shared_path("hla/semantics.md");
    if (!semantics)
        return;
    g_autoptr(GHashTable) rules = find_in(semantics, "^- ([TDWSQ]\\d+)\\.", "\\l\\1");
    g_autoptr(GHashTable) tested = find_in(FEDWARP_SOURCE "/tests/hla/conformance/*.c", "^TEST\\(([a-z]\\d+)_", "\\1");
    assert_each(rules, "has no test", tested);
}
