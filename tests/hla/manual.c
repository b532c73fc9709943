/* The pages on federates, against the examples that they quote and the headers that they describe. */
#include "tests/support/manual.h"
#include "tests/support/suite.h"

TEST(the_manual_names_every_service)
{
    assert_quoted("include/fedwarp/hla.h", "FW_API hla_status (\\w+)", "docs/hla.md");
    assert_quoted("include/fedwarp/hla_ownership.h", "FW_API hla_status (\\w+)", "docs/hla-ownership.md");
}

TEST(the_examples_are_as_the_manual_shows)
{
    assert_example("docs/hla.md", "examples/tanks.c");
    assert_example("docs/main-loop-federates.md", "examples/race.c");
}
