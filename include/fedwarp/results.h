/* Named results, combined over all LPs. Sums are exact, so their order does not matter. Part of <fedwarp/engine.h>. */
#ifndef FEDWARP_RESULTS_H
#define FEDWARP_RESULTS_H

#include <fedwarp/lp.h>

FW_API void fw_result_count(fw_lp *lp, const char *name, int64_t amount);
FW_API void fw_result_sum(fw_lp *lp, const char *name, double amount);
FW_API void fw_result_min(fw_lp *lp, const char *name, double value);
FW_API void fw_result_max(fw_lp *lp, const char *name, double value);

#endif
