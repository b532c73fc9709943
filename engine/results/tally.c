#include "engine/results/tally.h"

void tally_merge(struct tally *tally, const struct tally *other)
{
    tally->count += other->count;
    tally->min = fmin(tally->min, other->min);
    tally->max = fmax(tally->max, other->max);
    tally->not_finite += other->not_finite;
    exact_merge(&tally->sum, &other->sum);
}

void tally_clear(struct tally *tally)
{
    exact_clear(&tally->sum);
    *tally = TALLY_EMPTY;
}

static double sum_over(const struct tally *tally, uint64_t divisor)
{
    MPFR_DECL_INIT(value, EXACT_BITS);
    exact_get(value, &tally->sum);
    mpfr_add_d(value, value, tally->not_finite, MPFR_RNDN);
    mpfr_div_ui(value, value, divisor, MPFR_RNDN);
    return mpfr_nan_p(value) ? NAN : mpfr_get_d(value, MPFR_RNDN);
}

double tally_sum(const struct tally *tally)
{
    return sum_over(tally, 1);
}

double tally_mean(const struct tally *tally)
{
    return sum_over(tally, tally->count);
}

/* The textbook formula, which cancels badly in doubles, is safe here. */
double tally_deviation(const struct tally *tally, const struct exact *squares)
{
    if (tally->count < 2)
        return NAN;
    MPFR_DECL_INIT(sum, EXACT_BITS);
    MPFR_DECL_INIT(value, EXACT_BITS);
    exact_get(sum, &tally->sum);
    exact_get(value, squares);
    mpfr_sqr(sum, sum, MPFR_RNDN);
    mpfr_mul_ui(value, value, tally->count, MPFR_RNDN);
    mpfr_sub(value, value, sum, MPFR_RNDN);
    mpfr_div_ui(value, value, tally->count, MPFR_RNDN);
    mpfr_div_ui(value, value, tally->count - 1, MPFR_RNDN);
    mpfr_sqrt(value, value, MPFR_RNDN);
    return mpfr_get_d(value, MPFR_RNDN);
}

GVariant *tally_pack(const struct tally *tally)
{
    return g_variant_new("(tddd@*)", tally->count, tally->min, tally->max, tally->not_finite, exact_pack(&tally->sum));
}

void tally_merge_packed(struct tally *tally, GVariant *packed)
{
    struct tally other = TALLY_EMPTY;
    g_autoptr(GVariant) sum = NULL;
    g_variant_get(packed, "(tddd@*)", &other.count, &other.min, &other.max, &other.not_finite, &sum);
    tally_merge(tally, &other);
    exact_merge_packed(&tally->sum, sum);
}
