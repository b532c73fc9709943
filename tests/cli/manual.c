#include "tests/support/manual.h"
#include "tests/support/suite.h"

TEST(the_first_model_is_as_the_manual_shows)
{
    assert_example("docs/models.md", "examples/ring.c");
}

TEST(the_manual_names_every_option_and_figure)
{
    assert_quoted("cli/arguments.c", "\\{\"([a-z-]+)\", FW_", "docs/running.md");
    assert_quoted("include/fedwarp/run.h", "    X\\((?:microseconds)?(\\w+),", "docs/running.md");
}
