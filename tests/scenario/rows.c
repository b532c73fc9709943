/* CSV files as spreadsheets save them. */
#include "tests/scenario/support.h"

#define SCENARIO "lps: {plugin: probes, type: shower, rows: r.csv, parameters: {mean-rate: 9}}"

static void assert_rows(const char *text, const char *expected)
{
    scratch_write("r.csv", text, -1);
    struct outcome outcome = scenario_run(SCENARIO);
    ASSERT_TEXT(outcome.output, expected);
    outcome_free(&outcome);
}

static void assert_rows_refused(const char *text, const char *message)
{
    scratch_write("r.csv", text, -1);
    assert_refused(SCENARIO, message);
}

TEST(all_dialects_mean_the_same)
{
    static const char *const texts[] = {
        "size,mean-rate,label\n3,1.5,caf\u00E9\n4,,\n",
        "\uFEFFsize,mean-rate,label\r\n3,1.5,caf\u00E9\r\n4,,",
        "size;mean-rate;label\r3;1.5;caf\u00E9\r4;;\r",
        "size\tmean-rate\tlabel\n3\t1.5\tcaf\u00E9\n4\t\t\n",
        "\uFEFF\"# a, b\";\"size\";\"mean_rate\";\"label\"\nx;\"3\";\"1.5\";\"caf\u00E9\"\ny;\"4\";\"\";\"\"\n",
        "\n,,,\n Label , Mean Rate ,SIZE,\n\ncaf\u00E9 , 1.5 , 3.0,\n,,,\n  \n,,4\n\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_rows(texts[i], "0.0 3 1.5 [caf\u00E9]\n1.1 4 9 [none]\n");
}

TEST(text_stays_as_it_is)
{
    assert_rows("label,size\n\" a,\"\"b\"\"\nc\",2\n007;%s,3", "0.0 2 9 [ a,\"b\"\nc]\n1.1 3 9 [007;%s]\n");
}

TEST(mistakes_name_their_line)
{
    assert_rows_refused("", "s.yaml:1: r.csv needs a row that names the columns, and then a row for each LP");
    assert_rows_refused("size\n\n", "r.csv:1: r.csv needs a row that names the columns");
    assert_rows_refused("My study\nsize\n1\n", "r.csv:1: 'My study' is unknown in the first row, which names param");
    assert_rows_refused("\nlabel,szie\n", "r.csv:2: 'szie' is unknown in the first row, which names parameters of "
                                          "shower (or notes, after a #); did you mean 'size'?");
    assert_rows_refused("# by me\nsize\n1\n", "r.csv:1: the first row must name the columns");
    assert_rows_refused("# name,size\na,1\nTotal,1\n", "r.csv:3: this row of totals would become an LP");
    assert_rows_refused("size,Size\n1,2\n", "r.csv:1: two columns are named 'size'");
    assert_rows_refused("size,label\r\n1,\"a\r\nb\"\r\n\r\nx,c\r\n", "r.csv:5: size: 'x' is not a whole number");
    assert_rows_refused("size;mean-rate\n1;1,5\n", "r.csv:2: mean-rate: '1,5' is not a number; write numbers with a "
                                                   "decimal point");
    assert_rows_refused("mean-rate\n1,5\n", "r.csv:2: '5' is in column 2, which the first row does not name");
    assert_rows_refused("size,label\n1,a\n2", "r.csv:3: this row has only 1 of the first row's 2 fields");
    assert_rows_refused("size,label\n1,6\" pipe\n", "r.csv:2: a quote is out of place");
    assert_rows_refused("size,label\n1,\"a\n2,b\n", "r.csv:2: a quote in this row is never closed");
    assert_rows_refused("size\n1\n13\n", "r.csv:3: 13 is unlucky");
    assert_rows_refused("label\na\ncaf\xE9\n", "r.csv:3: this is not UTF-8 text");
    assert_rows_refused("label\na\n\xE9t\xE9\n", "r.csv:3: this is not UTF-8 text");
    scratch_write("r.csv", "s\0i\0z\0e\0", 8);
    assert_file_refused("r.csv:1: this is not UTF-8 text");
}

TEST(limits_are_kept)
{
    g_autofree char *wide = g_strnfill(20000, ',');
    assert_rows_refused(wide, "r.csv:1: this row has more than 16384 fields");

    g_autoptr(GString) text = g_string_new("size\n");
    for (int i = 0; i < 50000; i++)
        g_string_append_printf(text, "%d\n", 100 + i);
    scratch_write("r.csv", text->str, -1);
    struct outcome outcome = scenario_run(SCENARIO);
    CU_ASSERT(g_str_has_suffix(outcome.output, "\n49999.49999 50099 9 [none]\n"));
    outcome_free(&outcome);
    assert_refused("lps: {plugin: probes, type: huge, rows: r.csv}", "s.yaml:1: r.csv has 50001 lines, whose param");
}
