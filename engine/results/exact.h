/* Sums with no rounding, which therefore do not depend on the order of their terms. A term costs one integer addition,
 * where MPFR would walk over thousands of bits; MPFR does the arithmetic that is left at the end. */
#ifndef ENGINE_RESULTS_EXACT_H
#define ENGINE_RESULTS_EXACT_H

#include <fedwarp/lp.h>
#include <float.h>
#include <glib.h>
#include <mpfr.h>
#include <string.h>

/* Enough for the square of a sum of 2^64 doubles of any sizes. */
enum { EXACT_BITS = 2 * (DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG + 64) };

/* mantissa * 2^exponent */
struct dyadic {
    int64_t mantissa;
    int exponent;
};

/* `value` must be finite. */
static inline struct dyadic dyadic_of(double value)
{
    const int64_t hidden_bit = INT64_C(1) << (DBL_MANT_DIG - 1);
    int64_t bits = fw_real(value).integer;
    int biased = (int)((bits & INT64_MAX) / hidden_bit);
    int64_t mantissa = (bits & (hidden_bit - 1)) | (biased ? hidden_bit : 0);
    return (struct dyadic){bits < 0 ? -mantissa : mantissa, MAX(biased, 1) - 1 + DBL_MIN_EXP - DBL_MANT_DIG};
}

static inline struct dyadic dyadic_of_time(fw_time_type type, fw_time time)
{
    return type == FW_INT64 ? (struct dyadic){time.integer, 0} : dyadic_of(time.real);
}

/* Limb i counts units of 2^(EXACT_STRIDE * (first + i)). Limbs overlap, so nothing is carried: a term fills at most 78
 * of a limb's 127 bits, which leaves room for 2^49 of the largest. All zero is the empty sum. */
enum { EXACT_STRIDE_BITS = 4, EXACT_STRIDE = 1 << EXACT_STRIDE_BITS };

struct exact {
    __int128_t *limbs;
    int first, count;
};

void exact_widen(struct exact *sum, int place);

static inline __int128_t *exact_limb(struct exact *sum, int place)
{
    if (G_UNLIKELY(place < sum->first || place >= sum->first + sum->count))
        exact_widen(sum, place);
    return &sum->limbs[place - sum->first];
}

static inline void exact_add(struct exact *sum, struct dyadic term)
{
    if (term.mantissa)
        *exact_limb(sum, term.exponent >> EXACT_STRIDE_BITS) +=
            (__int128_t)term.mantissa * (1 << (term.exponent & (EXACT_STRIDE - 1)));
}

void exact_add_product(struct exact *sum, struct dyadic a, struct dyadic b);
void exact_merge(struct exact *sum, const struct exact *other);
void exact_clear(struct exact *sum);

/* `value` needs EXACT_BITS. */
void exact_get(mpfr_t value, const struct exact *sum);

/* As in all `pack` calls, the reference is floating. */
#define EXACT_FORMAT "(iay)"
GVariant *exact_pack(const struct exact *sum);
void exact_merge_packed(struct exact *sum, GVariant *packed);

#endif
