/* The pages on federates, against the examples that they quote. */
#include "tests/support/manual.h"
#include "tests/support/suite.h"

TEST(the_examples_are_as_the_manual_shows)
{
    assert_example("docs/hla.md", "examples/tanks.c");
    assert_example("docs/main-loop-federates.md", "examples/race.c");
}
