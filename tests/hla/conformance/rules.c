#include "tests/hla/conformance/conformance.h"

#include <glib.h>

void conform(struct play play, const char *file, int line)
{
    /* A script's seeds follow from its line. */
    enum { TRIES = 20, LINES_APART = 1000 };
    bool was_rolled_back = false;
    for (int i = 0; i < TRIES && !was_rolled_back; i++)
        was_rolled_back = script_play(play, file, line + i * LINES_APART).rolled_back_events > 0;
    CU_assertImplementation(was_rolled_back, (unsigned)line, "it was rolled back", file, "", false);
}
