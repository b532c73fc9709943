#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>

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
