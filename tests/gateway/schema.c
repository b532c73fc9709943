/* The tables of calls and callbacks, against the standard's fields. */
#include "gateway/calls.h"
#include "gateway/session.h"
#include "tests/support/suite.h"

enum { KIND, MESSAGE, NAME, NUMBER, TYPE, WIRE, REPEATED, COLUMNS };

/* The first pattern that matches a type gives its letters. */
static const char *const letters_of_types[][2] = {
    {"ObjectInstanceHandle", "H"},
    {"RegionHandle", "H"},
    {"MessageRetractionHandle", "R"},
    {"*Handle", "h"},
    {"LogicalTime*", "t"},
    {"bool", "f"},
    {"uint32", "n"},
    {"double", "d"},
    {"string", "s"},
    {"bytes", "b"},
    {"RegionHandleSet", "A"},
    {"*HandleSet", "a"},
    {"*ValueMap", "v"},
    {"*PairList", "p"},
    {"RangeBounds", "r"},
    {"FomModule", "m"},
    {"FomModuleSet", "M"},
    {"*Configuration*", "c"},
    {"Credentials", "k"},
    {"JoinResult", "j"},
    {"TimeQueryReturn", "q"},
    {"MessageRetractionReturn", "x"},
    {"ConveyedRegionSet", "o"},
    {"*InformationSet", "P"},
    {"*SaveStatusPairArray", "w"},
    {"*RestoreStatusArray", "W"},
    {"*", "e"},
};

static char *letters_of(const GPtrArray *rows, const char *message)
{
    GString *letters = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        if (!g_str_equal(row[MESSAGE], message))
            continue;
        size_t type = 0;
        while (!g_pattern_match_simple(letters_of_types[type][0], row[TYPE]))
            type++;
        g_string_append(letters, *row[REPEATED] == '1' ? "S" : letters_of_types[type][1]);
        CU_ASSERT_EQUAL(g_ascii_strtoull(row[NUMBER], NULL, 10), letters->len);
    }
    return g_string_free(letters, false);
}

TEST(every_message_has_the_standards_fields)
{
    g_autofree char *path = suite_shared_path("hla/fedpro-fields.tsv"), *text = NULL;
    if (!path)
        return;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "field\t"))
            g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));

    size_t checked = 0;
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        uint32_t number = (uint32_t)g_ascii_strtoull(row[NUMBER], NULL, 10);
        const char *ours = g_str_equal(row[MESSAGE], "CallRequest")                  ? call_type(number)->arguments
                           : g_str_equal(row[MESSAGE], "CallResponse") && number > 1 ? call_type(number - 1)->result
                           : g_str_equal(row[MESSAGE], "CallbackRequest")            ? callback_letters(number)
                                                                                     : NULL;
        g_autofree char *theirs = ours ? letters_of(rows, row[TYPE]) : NULL;
        if (ours)
            ASSERT_TEXT(ours, theirs);
        checked += ours != NULL;
    }
    CU_ASSERT_EQUAL(checked, 2 * 178 + 62);
}
