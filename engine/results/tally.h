/* The count, extremes and exact sum of some values. */
#ifndef ENGINE_RESULTS_TALLY_H
#define ENGINE_RESULTS_TALLY_H

#include "engine/results/exact.h"

#include <math.h>

struct tally {
    uint64_t count;
    double min, max;   /* NaN until there is a value that is not */
    double not_finite; /* the sum of the values that `sum` cannot hold */
    struct exact sum;
};

#define TALLY_EMPTY ((struct tally){.min = NAN, .max = NAN})

/* `value` must not be -0, which would make an extreme depend on the order. */
static inline void tally_add(struct tally *tally, double value)
{
    tally->count++;
    if (value < tally->min || isnan(tally->min))
        tally->min = value;
    if (value > tally->max || isnan(tally->max))
        tally->max = value;
    if (isfinite(value))
        exact_add(&tally->sum, dyadic_of(value));
    else
        tally->not_finite += value;
}

void tally_merge(struct tally *tally, const struct tally *other);
void tally_clear(struct tally *tally);

double tally_sum(const struct tally *tally);
double tally_mean(const struct tally *tally);

/* The sample standard deviation, given the sum of the values' squares. */
double tally_deviation(const struct tally *tally, const struct exact *squares);

#define TALLY_FORMAT "(tddd" EXACT_FORMAT ")"
GVariant *tally_pack(const struct tally *tally);
void tally_merge_packed(struct tally *tally, GVariant *packed);

#endif
