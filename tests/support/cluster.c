#include "tests/support/cluster.h"

#include "tests/support/network.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

struct outcome trial_run(struct trial trial)
{
    int file = memfd_create("output", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    if (!trial.settings.output_file)
        trial.settings.output_file = path;
    struct outcome outcome = {0};
    if (trial.ranks > 1)
        network_run(trial, &outcome);
    else
        outcome.report = fw_run(trial.model, trial.options, &trial.settings, MPI_COMM_NULL);
    const char *written = trial.settings.output_file;
    g_file_get_contents(g_file_test(written, G_FILE_TEST_IS_REGULAR) ? written : path, &outcome.output, NULL, NULL);
    close(file);
    return outcome;
}

void outcome_free(struct outcome *outcome)
{
    fw_report_free(outcome->report);
    g_free(outcome->output);
}

const char *outcome_difference(const struct outcome *expected, const struct outcome *actual)
{
    const fw_report *a = expected->report, *b = actual->report;
    return actual->gvt_was_early                                       ? "GVT was early"
           : a->status != b->status || g_strcmp0(a->reason, b->reason) ? "the status or its reason differs"
           : strcmp(expected->output, actual->output) != 0             ? "the output differs"
           : a->total.committed_events != b->total.committed_events    ? "the number of events differs"
           : a->digest != b->digest                                    ? "the digest differs"
           : a->reached.integer != b->reached.integer                  ? "the time reached differs"
                                                                       : NULL;
}

double outcome_result(const struct outcome *outcome, const char *name)
{
    for (size_t i = 0; i < outcome->report->result_count; i++)
        if (strcmp(outcome->report->results[i].name, name) == 0)
            return outcome->report->results[i].real;
    return NAN;
}

struct trial trial_vary(struct trial trial, int ranks, uint32_t seed)
{
    static const int64_t windows[] = {0, 0, 1, 5, 40, 100000}, batches[] = {0, 1, 2, 7, 60},
                         intervals[] = {0, 0, 1, 2, 9};
    uint32_t mixed = seed * 2654435761U >> 8;
    trial.ranks = ranks;
    trial.seed = seed;
    trial.settings.window = windows[mixed % G_N_ELEMENTS(windows)];
    trial.settings.batch = batches[mixed / 16 % G_N_ELEMENTS(batches)];
    trial.settings.snapshot_interval = intervals[mixed / 256 % G_N_ELEMENTS(intervals)];
    trial.settings.gvt_interval = mixed / 65536 % 8 ? 0 : 25;
    trial.radix = 1 << (1 + seed * 2246822519U / 256 % 5 % 4);
    trial.stripe_bytes = seed * 3266489917U / 256 % 3 ? 64 : 0;
    if (!trial.settings.placement && seed * 668265263U / 256 % 3 == 0)
        trial.settings.placement = FW_PLACE_ROUND_ROBIN;
    trial.shuffles = mixed / 4096 % 3 == 0;
    return trial;
}
