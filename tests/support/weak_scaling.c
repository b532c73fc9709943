#include "tests/support/weak_scaling.h"

#include <glib.h>

extern const fw_model fw_this_model;

const struct machine weak_machine = {
    .event = 40e-9, .jitter = 0.1, .latency = 2e-6, .message = 250e-9, .byte = 0.2e-9, .look = 50e-9};
const struct workload weak_load = {.lps = 1024, .population = 16, .remote = 0.1, .lookahead = 0.1, .mean = 0.9};

struct weak_figures weak_run(const struct machine *machine, struct workload load, int ranks, const char *end)
{
    load.lps *= ranks;
    struct outcome outcome = trial_run((struct trial){&fw_this_model, &load, {.end = end}, ranks, .machine = machine});
    const fw_report *report = outcome.report;
    if (report->status != FW_COMPLETED)
        g_error("on %d ranks: %s", ranks, report->reason);
    double events = (double)report->total.committed_events / ranks, batches = 0;
    for (int rank = 0; rank < ranks; rank++)
        batches = MAX(batches, (double)report->ranks[rank].batches_sent);
    struct weak_figures figures = {events / report->run_seconds,
                                   (double)report->total.rolled_back_events / (double)report->total.committed_events,
                                   (double)outcome.most_bytes,
                                   (double)outcome.most_control_messages / events,
                                   batches / events,
                                   report->digest};
    outcome_free(&outcome);
    return figures;
}
