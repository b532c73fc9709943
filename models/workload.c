#include "workload.h"

void workload_prepare(fw_setup *setup, struct workload *workload)
{
    workload->seed = fw_setup_seed(setup);
    if (workload->lookahead == 0 && workload->mean == 0)
        fw_setup_fail(setup, "--lookahead and --mean are both 0, so time would never advance");
}

size_t workload_word_bytes(const struct workload *workload)
{
    return ((size_t)workload->state_bytes + 7) / 8 * 8;
}

void walker_report(fw_lp *lp, const struct walker *walker)
{
    fw_result_count(lp, "events", (int64_t)walker->handled);
    fw_result_count(lp, "checksum", (int64_t)((lp->index + UINT64_C(1)) * walker->handled));
}
