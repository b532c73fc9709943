/* Every bundled model that is event-driven, from 1 rank to 4 and from 4 to 3. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static const struct bundled {
    const char *name, *options;
    int first, second, end; /* the times of the two checkpoints, and the end */
} bundled[] = {
    {"airspace", "--federates 200", 20, 45, 70},
    {"cellular", "--side 6", 5, 10, 15},
    {"dragonfly", "--routers 2 --terminals 2 --global-links 1", 1000, 2000, 4000},
    {"hla-phold", "--lps 40", 5, 10, 15},
    {"hla-steps", "--federates 20", 5, 10, 15},
    {"jackson", "--stations 20 --warm-up 30", 20, 50, 100},
    {"logistics", "", 10, 40, 70},
    {"phold", "--lps 100 --state-bytes 1000", 5, 10, 15},
    {"sir", "--towns 20 --people 200", 2, 5, 30},
};

/* The recorder does not run alone. */
TEST(the_table_has_every_model)
{
    g_autoptr(ran) list = run_shell("$FEDWARP models | cut -d ' ' -f 1 | grep -vx recorder");
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(bundled); i++)
        g_string_append_printf(names, "%s\n", bundled[i].name);
    ASSERT_TEXT(list->output, names->str);
}

TEST(each_resumes_to_the_unbroken_run)
{
    for (const struct bundled *model = bundled; model < bundled + G_N_ELEMENTS(bundled); model++) {
        g_autoptr(ran) unbroken = run_fedwarp(0, "%s %s --end %d", model->name, model->options, model->end);
        g_autoptr(ran) resumed =
            run_shell("$FEDWARP run %s %s --end %d --output out --checkpoint saved --checkpoint-at %d && "
                      "$MPIRUN -n 4 $FEDWARP resume saved --checkpoint-at %d && "
                      "$MPIRUN -n 3 $FEDWARP resume saved --json record.json && cat out",
                      model->name, model->options, model->end, model->first, model->second);
        ASSERT_SAME_RUN(resumed, unbroken);
        CU_ASSERT(ran_number(resumed, "resumed_events") > 0);
        CU_ASSERT(ran_number(resumed, "resumed_events") < ran_number(unbroken, "committed_events"));
    }
}
