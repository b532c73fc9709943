/* Random numbers. Each LP has a stream of its own, which depends only on the seed and the LP's id, and rolls back.
 * Part of <fedwarp/engine.h>. */
#ifndef FEDWARP_RANDOM_H
#define FEDWARP_RANDOM_H

#include <fedwarp/lp.h>

FW_API uint64_t fw_random_bits(fw_lp *lp);
FW_API double fw_random_uniform(fw_lp *lp, double low, double high);    /* low <= x < high */
FW_API int64_t fw_random_integer(fw_lp *lp, int64_t low, int64_t high); /* low <= n <= high */
FW_API double fw_random_exponential(fw_lp *lp, double mean);

#endif
