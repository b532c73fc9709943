#include "tests/support/cluster.h"

#include "tests/support/network.h"
#include "tests/support/suite.h"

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
    outcome.report = trial.ranks > 1 ? network_run(trial, &outcome.gvt_was_early)
                                     : fw_run(trial.model, trial.options, &trial.settings, MPI_COMM_NULL);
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
    trial.shuffles = mixed / 4096 % 3 == 0;
    return trial;
}

struct outcome trial_run_everywhere(struct trial trial, unsigned times, fw_figures *total)
{
    static const int rank_counts[] = {2, 3, 7};
    trial.ranks = 1;
    struct outcome sequential = trial_run(trial);
    for (unsigned i = 0; i < times; i++) {
        struct trial varied = trial_vary(trial, rank_counts[i % G_N_ELEMENTS(rank_counts)], trial.seed + i);
        struct outcome parallel = trial_run(varied);
        const char *difference = outcome_difference(&sequential, &parallel);
        if (difference)
            printf("\non %d ranks with seed %u, %s (%s)\n", varied.ranks, varied.seed, difference,
                   parallel.report->reason ? parallel.report->reason : "completed");
        CU_ASSERT_PTR_NULL(difference);
        ASSERT_TEXT(parallel.output, sequential.output);
        if (total) {
            total->rolled_back_events += parallel.report->total.rolled_back_events;
            total->anti_messages += parallel.report->total.anti_messages;
        }
        outcome_free(&parallel);
    }
    return sequential;
}
