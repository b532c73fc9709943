#include "tests/support/suite.h"

#include <fedwarp/engine.h>
#include <glib.h>

union value {
    int64_t integer;
    double real;
    bool on;
    int choice;
};

static union value parsed(fw_option option, const char *text)
{
    union value value = {0};
    g_autofree char *error = NULL;
    CU_ASSERT(fw_option_set(&option, &value, text, &error));
    return value;
}

static void assert_refused(fw_option option, const char *text, const char *part)
{
    g_autofree char *error = NULL;
    CU_ASSERT(!fw_option_set(&option, &(union value){0}, text, &error));
    ASSERT_CONTAINS(error, part);
}

TEST(integers_are_exact)
{
    fw_option integer = {.type = FW_INTEGER};
    CU_ASSERT_EQUAL(parsed(integer, "9007199254740993").integer, 9007199254740993);
    CU_ASSERT_EQUAL(parsed(integer, " 1e6 ").integer, 1000000);
    CU_ASSERT_EQUAL(parsed(integer, "-010").integer, -10);
    static const char *const wrong[] = {"", "1.5", "12x", "1,000", "1e17", "9223372036854775808", "nan"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        assert_refused(integer, wrong[i], "is not a whole number");
}

TEST(reals_are_finite_and_in_range)
{
    fw_option share = {.type = FW_REAL, .max = 1};
    CU_ASSERT_EQUAL(parsed(share, ".25").real, 0.25);
    assert_refused(share, "0,25", "'0,25' is not a number");
    assert_refused(share, "inf", "is not a number");
    assert_refused(share, "1.5", "too large: the most is 1");
    assert_refused(share, "-1", "too small: the least is 0");
}

TEST(sizes_take_a_unit)
{
    fw_option size = {.type = FW_BYTES};
    CU_ASSERT_EQUAL(parsed(size, "4096").integer, 4096);
    CU_ASSERT_EQUAL(parsed(size, "512M").integer, 512 << 20);
    CU_ASSERT_EQUAL(parsed(size, "1.5 GiB").integer, INT64_C(3) << 29);
    CU_ASSERT_EQUAL(parsed(size, "64kb").integer, 64 << 10);
    assert_refused(size, "M", "is not a size");
    assert_refused(size, "5X", "is not a size");
    assert_refused(size, "-1K", "is not a size");
}

TEST(words_are_matched_in_any_case)
{
    CU_ASSERT(parsed((fw_option){.type = FW_SWITCH}, "Yes").on && !parsed((fw_option){.type = FW_SWITCH}, "off").on);
    fw_option colour = {.type = FW_CHOICE, .choices = "red|green"};
    CU_ASSERT_EQUAL(parsed(colour, "GREEN").choice, 1);
    assert_refused(colour, "blue", "'blue' is not one of red|green");
}

TEST(misspelt_names_get_a_suggestion)
{
    static const fw_option table[] = {{"state-bytes"}, {"lps"}, {0}};
    CU_ASSERT_PTR_EQUAL(fw_option_find(table, "state_bytes"), table);
    CU_ASSERT_PTR_NULL(fw_option_find(table, "lp"));
    ASSERT_TEXT(fw_option_suggest(table, "lsp"), "lps");
    ASSERT_TEXT(fw_option_suggest(table, "statebyte"), "state-bytes");
    CU_ASSERT_PTR_NULL(fw_option_suggest(table, "end"));
}

TEST(times_are_written_short_and_exact)
{
    ASSERT_TEXT(fw_time_to_text(FW_FLOAT64, fw_real(0.1)).text, "0.1");
    ASSERT_TEXT(fw_time_to_text(FW_FLOAT64, fw_real(0.1 + 0.2)).text, "0.30000000000000004");
    ASSERT_TEXT(fw_time_to_text(FW_INT64, fw_integer(INT64_MAX)).text, "9223372036854775807");
}
