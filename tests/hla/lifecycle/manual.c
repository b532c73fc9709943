/* The pages on a federation's life and on saving, against the headers that they describe. */
#include "tests/support/manual.h"
#include "tests/support/suite.h"

TEST(the_manual_names_every_service)
{
    assert_quoted("include/fedwarp/hla_lifecycle.h", "FW_API \\w+ (\\w+)", "docs/hla-lifecycle.md");
    assert_quoted("include/fedwarp/hla_saving.h", "FW_API \\w+ (\\w+)", "docs/hla-saving.md");
}

TEST(the_code_for_saving_is_that_of_the_traders)
{
    assert_quoted("docs/hla-saving.md", "(?s)```c\n(.*?\n)(?:\n|```)", "tests/hla/lifecycle/traders.c");
}
