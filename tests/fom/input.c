/* Files as people save them, malformed ones, and the limits. */
#include "tests/fom/support.h"

#include <string.h>

static void assert_saved_as(const char *original, const char *edited, const char *encoding)
{
    gsize size;
    g_autofree char *bytes = g_convert(edited, -1, encoding, "UTF-8", NULL, &size, NULL), *error = NULL;
    REQUIRE(bytes);
    g_autoptr(fom_model) expected = LOAD(original), model = fom_load(&(fom_source){"saved", bytes, size}, 1, &error);
    ASSERT_TEXT(model ? encoding : error, encoding);
    if (model)
        assert_same_facts(model, expected);
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    REQUIRE(g_regex_match(regex, text, 0, NULL));
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void assert_edit_changes_nothing(const char *file, const char *pattern, const char *replacement,
                                        const char *encoding)
{
    g_autofree char *edited = replaced(sample(file), pattern, replacement);
    assert_saved_as(sample(file), edited, encoding);
}

TEST(byte_order_marks_utf16_and_line_ends)
{
    for (const char *const *file = TEXTS("fleet.fed", "fleet.omt", "fleet-2000.xml"); *file; file++) {
        for (const char *const *encoding = TEXTS("UTF-8", "UTF-16LE", "UTF-16BE"); *encoding; encoding++)
            assert_edit_changes_nothing(*file, "^", "\xef\xbb\xbf", *encoding);
        assert_edit_changes_nothing(*file, "\n", "\r\n", "UTF-8");
        assert_edit_changes_nothing(*file, "\n", "\r", "UTF-8");
    }
}

TEST(declared_encodings_and_names_in_any_script)
{
    const char *const cases[][2] = {
        {"ISO-8859-1", "Fähre"}, {"GB2312", "油轮"}, {"UTF-16", "ناقلة"}, {"windows-1256", "ناقلة"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *named = replaced(sample("fleet-2010.xml"), "Tanker|Anything", cases[i][1]);
        g_autofree char *declared = replaced(named, "UTF-8", cases[i][0]);
        assert_saved_as(named, declared, cases[i][0]);
    }
    g_autoptr(fom_model) model = LOAD("(FED (objects (class 油轮 (attribute ناقلة reliable receive))))");
    CU_ASSERT(member_of(model, FOM_OBJECT, "油轮", "ناقلة")->index == 1);
}

TEST(namespaces_blanks_case_and_markup)
{
    const char *const edits[][2] = {
        {" xmlns=\"[^\"]*\"", ""},
        {"http://standards.ieee.org/IEEE1516-2010", "urn:ours"},
        {"<(/?)(\\w)", "<\\1hla:\\2"},
        {"<name>(\\w+)<", "<name>\n\t\\1\xc2\xa0 <"},
        {">(TimeStamp|HLAbestEffort|PublishSubscribe|HLAobjectRoot|Excluded|HLAfixedRecord)<", ">\\U\\1\\E<"},
        {"<(/?)(objectClass|dataType|name|simpleDataTypes)\\b", "<\\1\\U\\2\\E"},
        {"Tanker", "Tan<!-- a comment --><![CDATA[k]]>&#101;r"},
        {"<objectModel", "<!DOCTYPE objectModel SYSTEM \"absent.dtd\">\\0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        assert_edit_changes_nothing("fleet-2010.xml", edits[i][0], edits[i][1], "UTF-8");
    assert_edit_changes_nothing("fleet.omt", "\\((\\w+)", "( \\L\\1\\E", "UTF-8");
    assert_edit_changes_nothing("fleet.fed", ";;", ";; caf\xc3\xa9", "ISO-8859-1");
}

TEST(no_entity_or_dtd_is_opened)
{
    /* The file exists, and would give the class a name. */
    ASSERT_REFUSED("a.xml:2: the entity \"outside\" is not expanded",
                   "<!DOCTYPE objectModel [<!ENTITY outside SYSTEM '" FOM_TEST_DATA
                   "/fleet.fed'>]>\n" MODULE(OBJECTS(CLASS("&outside;", ""))));
    /* Read as a DTD, it would be malformed. */
    g_autoptr(fom_model) model =
        LOAD("<!DOCTYPE objectModel SYSTEM '" FOM_TEST_DATA "/fleet.fed'>"
             "<objectModel><objects><objectClass name='A' semantics='&lt;&amp;'/></objects></objectModel>");
    ASSERT_TEXT(fom_text(fom_column(fom_find_class(model, FOM_OBJECT, "A")->entry, "semantics")), "<&");
}

TEST(a_malformed_file_gets_its_line_and_the_cause)
{
    const char *const cases[][2] = {
        {"", "a.xml: the file is empty"},
        {"ships", "a.xml:1: malformed XML: Start tag expected"},
        {"\n<html/>", "a.xml:2: this is no object model: it starts with <html>"},
        {"<objectModel>\n<objects>", "a.xml:2: malformed XML: Premature end of data in tag objects"},
        {"<objectModel>\n\n<notes>caf\xe9 noir</notes></objectModel>",
         "a.xml:3: malformed XML: Input is not proper UTF-8"},
        {"<?xml version='1.0' encoding='GB2312'?>\n<objectModel>\n\xff\xff</objectModel>",
         "a.xml:3: the text is not in the encoding"},
        {"<?xml version='1.0' encoding='Morse'?><objectModel/>", "a.xml:1: malformed XML: Unsupported encoding Morse"},
        {"(FED\n(objects\n(class A)", "a.xml:2: the \"(objects\" here is never closed"},
        {"(FED)\n)", "a.xml:2: this \")\" closes nothing"},
        {"(FED (objects))\n(interactions)", "a.xml:2: \"interactions\" stands outside"},
        {"(FED\r(Federation \"open))", "a.xml:2: the \" here is never closed"},
        {"(FED\n(objects (class caf\xe9)))", "a.xml:2: a name is not in UTF-8"},
        {";; nothing", "a.xml:1: this is no object model"},
        {"(ObjectModel\n(Class (ID 1) (Name A) (SuperClass 7)))", "a.xml:2: no class has the ID 7"},
        {"(ObjectModel (Class (ID 1) (Name A))\n(Class (ID 1) (Name B)))", "a.xml:2: a second class has the ID 1"},
        {"(ObjectModel\n(Class (ID 1) (Name A) (SuperClass 2)) (Class (ID 2) (Name B) (SuperClass 1)))",
         "a.xml:2: the superclasses of this class form a cycle"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        ASSERT_REFUSED(cases[i][1], cases[i][0]);
}

/* In `middle`, each # stands for a count from 0, and each @ for the next. */
static char *repeated(const char *start, const char *middle, int count, const char *end)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++) {
        for (const char *at = middle; *at; at++) {
            if (*at == '#' || *at == '@')
                g_string_append_printf(text, "%d", i + (*at == '@'));
            else
                g_string_append_c(text, *at);
        }
    }
    return g_string_free(g_string_append(text, end), false);
}

TEST(input_past_a_limit_is_refused)
{
    const struct {
        const char *start, *middle;
        int count;
        const char *end, *message;
    } cases[] = {
        {"<objectModel>", "<a>", 100000, "", "elements nest deeper than the limit of 200"},
        {"", "(", 100000, "", "parentheses nest deeper than the limit of 200"},
        {"(FED (objects (class ", "n", 1025, ")))", "a name is longer than the limit of 1024 bytes"},
        {"<objectModel", " a#=''", 100000, "/>", "more attributes than the limit of 1000"},
        {"<!DOCTYPE a [<!ATTLIST a", " a# (x|y) 'x'", 20000, ">]><objectModel/>",
         "more default values than the limit of 32"},
        {"<objectModel><objects notes='", "n ", 3000, "'/></objectModel>", "notes is longer than the limit of 4096"},
        {"(ObjectModel", "(Class (ID #) (Name C) (SuperClass @))", 300, "(Class (ID 300) (Name C)))", "limit of 200"},
        {"<objectModel><dataTypes>", "<simpleData name='T#' representation='T@'/>", 100000,
         "</dataTypes></objectModel>", "datatypes nest deeper than the limit of 200"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = repeated(cases[i].start, cases[i].middle, cases[i].count, cases[i].end);
        ASSERT_REFUSED(cases[i].message, text);
    }
    g_autofree char *error = NULL, *zeros = g_malloc0(FOM_MAX_MODULE_BYTES + 1);
    CU_ASSERT(!fom_load(&(fom_source){"big", zeros, FOM_MAX_MODULE_BYTES + 1}, 1, &error));
    ASSERT_TEXT(error, "big: the file is larger than the limit of 256 MiB");
}

TEST(classes_load_up_to_the_limit_of_nesting)
{
    g_autofree char *opened = repeated("(FED (objects", "(class C", FOM_MAX_NESTING - 2, "");
    g_autofree char *text = repeated(opened, ")", FOM_MAX_NESTING, ""),
                    *path = repeated("C", ".C", FOM_MAX_NESTING - 3, "");
    g_autoptr(fom_model) model = LOAD(text);
    CU_ASSERT(fom_find_class(model, FOM_OBJECT, path) != NULL);
}
