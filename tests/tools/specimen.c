/* A model for studies and reports: it has results of every shape, and misbehaves on request. */
#include <fedwarp/engine.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum flaw { NONE, FAIL, UNSTEADY, NEEDS_RANKS, HANG };

struct options {
    int64_t lps;
    double level;
    int flaw;
    const char *name, *gate;
};

static void misbehave(fw_lp *lp, const struct options *options)
{
    if (options->flaw == FAIL)
        fw_fail(lp, "%s", options->name);
    if (options->flaw == UNSTEADY)
        fw_result_count(lp, "process", getpid());
    if (options->flaw == NEEDS_RANKS && !getenv("OMPI_COMM_WORLD_SIZE") && !getenv("PMI_RANK"))
        fw_fail(lp, "it does not fit on one rank");
}

static void start(fw_lp *lp)
{
    fw_send(lp, lp->id, fw_real(1), 0, NULL, 0);
}

/* One that is to hang goes on until the file `gate` exists. */
static void event(fw_lp *lp, const fw_event *arrival)
{
    (void)arrival;
    const struct options *options = lp->parameters;
    misbehave(lp, options);
    if (options->flaw == HANG && access(options->gate, F_OK) != 0) {
        usleep(20);
        fw_send(lp, lp->id, fw_after(lp, 1), 0, NULL, 0);
        return;
    }
    double value = fw_random_normal(lp, options->level, 1);
    fw_result_mean(lp, "value", value);
    fw_result_histogram(lp, options->name, value);
    fw_result_series(lp, "course", value);
    fw_result_table_add(lp, "table", options->name, value);
    fw_print(lp, "LP %u is done\n", lp->id);
}

static void setup(fw_setup *run, const void *values)
{
    const struct options *options = values;
    fw_add_lps(run, &(fw_lp_type){options->name, 0, start, event, .pinned = true}, "specimen", options->lps, options);
}

#define FIELD(name) offsetof(struct options, name)
static const fw_option options[] = {
    {"lps", FW_INTEGER, FIELD(lps), "4", "how many", .min = 1, .max = 1e6},
    {"level", FW_REAL, FIELD(level), "0", "the mean of the values"},
    {"flaw", FW_CHOICE, FIELD(flaw), "none", "which", .choices = "none|fail|unsteady|needs-ranks|hang"},
    {"name", FW_TEXT, FIELD(name), "spread", "of the type, a result and the failure"},
    {"gate", FW_TEXT, FIELD(gate), "gate", "the file that ends a hang"},
    {0},
};

FW_MODEL(.name = "specimen", .options = options, .options_size = sizeof(struct options), .setup = setup);
