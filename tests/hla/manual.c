/* docs/hla.md, against the example that it quotes and the header that it describes. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static char *read_source(const char *relative)
{
    g_autofree char *path = g_build_filename(FEDWARP_SOURCE, relative, NULL);
    char *text = NULL;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* Asserts that `pattern` matches in the one file, and that the other has each text that its group captures. */
static void assert_quoted(const char *from, const char *pattern, const char *in)
{
    g_autofree char *quoting = read_source(from), *quoted = read_source(in);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, quoting, G_REGEX_DOTALL, 0);
    CU_ASSERT(g_strv_length(parts) > 1);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        ASSERT_CONTAINS(quoted, parts[i]);
}

TEST(the_manual_quotes_the_example_as_it_is)
{
    assert_quoted("docs/hla.md", "```c\n(.*?)```", "examples/tanks.c");
    assert_quoted("docs/main-loop-federates.md", "```c\n(.*?)```", "examples/race.c");
}

TEST(the_manual_names_every_service)
{
    assert_quoted("include/fedwarp/hla.h", "FW_API hla_status (\\w+)", "docs/hla.md");
    assert_quoted("include/fedwarp/hla_ownership.h", "FW_API hla_status (\\w+)", "docs/hla-ownership.md");
}

static void assert_example_prints_as_shown(const char *name, const char *page)
{
    g_autofree char *plugin = g_strdup_printf("%s/tests/hla/%s.so", FEDWARP_BUILD, name);
    g_autoptr(ran) built =
        run_shell("cd '%s' && '%s' -shared -fPIC -Iinclude -Wall -Wextra -Werror examples/%s.c -o '%s'", FEDWARP_SOURCE,
                  C_COMPILER, name, plugin);
    ASSERT_TEXT(built->errors, "");
    g_autoptr(ran) alone = run_fedwarp(0, "'%s'", plugin), together = run_fedwarp(2, "'%s'", plugin);
    ASSERT_SAME_RUN(together, alone);
    g_autofree char *manual = read_source(page), *shown = g_strdup_printf("```text\n%s```", alone->output);
    ASSERT_CONTAINS(manual, shown);
}

TEST(the_examples_compile_and_print_what_the_manual_shows)
{
    assert_example_prints_as_shown("tanks", "docs/hla.md");
    assert_example_prints_as_shown("race", "docs/main-loop-federates.md");
}
