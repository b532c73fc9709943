#include "tests/support/manual.h"

#include "tests/support/command.h"
#include "tests/support/suite.h"

static char *read_source(const char *relative)
{
    g_autofree char *path = g_build_filename(FEDWARP_SOURCE, relative, NULL);
    char *text = NULL;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

void assert_quoted(const char *from, const char *pattern, const char *in)
{
    g_autofree char *quoting = read_source(from), *quoted = read_source(in);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, quoting, G_REGEX_DOTALL, 0);
    CU_ASSERT(g_strv_length(parts) > 1);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        ASSERT_CONTAINS(quoted, parts[i]);
}

static ran *build_and_run(const char *example, const char *launcher)
{
    return run_shell("'%s' -shared -fPIC -O2 -Wall -Werror -I'%s/include' '%s/%s' -o example.so &&\n"
                     "%s \"$FEDWARP\" run ./example.so --json record.json",
                     C_COMPILER, FEDWARP_SOURCE, FEDWARP_SOURCE, example, launcher);
}

void assert_example(const char *page, const char *example)
{
    assert_quoted(page, "```c\n(.*?)```", example);
    g_autoptr(ran) alone = build_and_run(example, ""), together = build_and_run(example, "$MPIRUN -n 2");
    ASSERT_SAME_RUN(together, alone);
    g_autofree char *text = read_source(page), *shown = g_strdup_printf("```text\n%s```", alone->output);
    ASSERT_CONTAINS(text, shown);
}
