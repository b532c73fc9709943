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
}

TEST(the_manual_names_every_service)
{
    assert_quoted("include/fedwarp/hla.h", "FW_API hla_status (\\w+)", "docs/hla.md");
    assert_quoted("include/fedwarp/hla_ownership.h", "FW_API hla_status (\\w+)", "docs/hla-ownership.md");
}

TEST(the_example_compiles_and_prints_what_the_manual_shows)
{
    g_autoptr(ran) built =
        run_shell("cd '%s' && '%s' -shared -fPIC -Iinclude -Wall -Wextra -Werror examples/tanks.c -o '%s'",
                  FEDWARP_SOURCE, C_COMPILER, TANKS_PLUGIN);
    ASSERT_TEXT(built->errors, "");
    g_autoptr(ran) alone = run_fedwarp(0, "'%s'", TANKS_PLUGIN), together = run_fedwarp(2, "'%s'", TANKS_PLUGIN);
    ASSERT_SAME_RUN(together, alone);
    g_autofree char *manual = read_source("docs/hla.md"), *shown = g_strdup_printf("```text\n%s```", alone->output);
    ASSERT_CONTAINS(manual, shown);
}
