/* A histogram's bins need no range: a value's bin is its sign, its exponent and the first bits of its mantissa. */
#ifndef ENGINE_RESULTS_HISTOGRAM_H
#define ENGINE_RESULTS_HISTOGRAM_H

#include <fedwarp/lp.h>
#include <float.h>

/* 128 bins for each doubling, so a bin is less than 0.8% wide, and whole numbers up to 256 are told apart. */
enum { BIN_SHIFT = DBL_MANT_DIG - 1 - 7, BIN_OF_ZERO = 1 << (63 - BIN_SHIFT) };

/* Bins are numbered in the order of their values. */
static inline uint32_t bin_of(double value)
{
    uint32_t magnitude = (uint32_t)((fw_real(value).integer & INT64_MAX) >> BIN_SHIFT);
    return value < 0 ? BIN_OF_ZERO - 1 - magnitude : BIN_OF_ZERO + magnitude;
}

/* The lower edge. A bin includes the one of its edges that is nearer to zero. */
static inline double bin_edge(uint64_t bin)
{
    return bin < BIN_OF_ZERO ? -fw_integer((int64_t)(BIN_OF_ZERO - bin) << BIN_SHIFT).real
                             : fw_integer((int64_t)(bin - BIN_OF_ZERO) << BIN_SHIFT).real;
}

#endif
