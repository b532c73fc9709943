/* What the distributions share. */
#ifndef ENGINE_RANDOM_RANDOM_H
#define ENGINE_RANDOM_RANDOM_H

#include <fedwarp/engine.h>

/* 0 <= x < 1 */
static inline double random_unit(fw_lp *lp)
{
    return (double)(fw_random_bits(lp) >> 11) * 0x1p-53;
}

/* Fails the event unless `holds`. `what` is what the calling function needs. */
#define RANDOM_NEED(holds, what, value) \
    ((holds) ? (void)0 : fw_fail(lp, "%s needs " what ", not %.15g", __func__, (double)(value)))

#endif
