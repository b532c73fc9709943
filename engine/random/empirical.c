/* Distributions that are given as data. */
#include "engine/random/random.h"

#include <math.h>
#include <string.h>

struct fw_empirical {
    size_t count;
    bool has_bins;
    double *values;  /* or edges */
    double shares[]; /* of the weight, up to and with each; the last is 1 */
};

/* Returns the sum of the weights. */
static double check_data(fw_setup *setup, const double *values, const double *weights, size_t count, bool has_bins)
{
    double total = 0;
    for (size_t i = 0; count && i < count + has_bins; i++) {
        if (!isfinite(values[i]))
            fw_setup_fail(setup, "number %zu of an empirical distribution is %g, which is not finite", i, values[i]);
        else if (has_bins && i > 0 && !(values[i] >= values[i - 1] && isfinite(values[i] - values[i - 1])))
            fw_setup_fail(setup, "edge %zu of an empirical distribution is %g, which cannot follow %g", i, values[i],
                          values[i - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        if (weights && !(weights[i] >= 0))
            fw_setup_fail(setup, "weight %zu of an empirical distribution is %g; the least is 0", i, weights[i]);
        total += weights ? weights[i] : 1;
    }
    if (!(total > 0 && isfinite(total)))
        fw_setup_fail(setup, "the weights of an empirical distribution need a finite sum above 0, not %g", total);
    return total;
}

static const fw_empirical *create(fw_setup *setup, const double *values, const double *weights, size_t count,
                                  bool has_bins)
{
    double total = check_data(setup, values, weights, count, has_bins), sum = 0;
    if (fw_setup_has_failed(setup))
        return NULL;
    fw_empirical *made = fw_setup_allocate(setup, sizeof *made + (2 * count + has_bins) * sizeof(double));
    *made = (fw_empirical){count, has_bins, made->shares + count};
    memcpy(made->values, values, (count + has_bins) * sizeof(double));
    for (size_t i = 0; i < count; i++) {
        sum += weights ? weights[i] : 1;
        made->shares[i] = sum / total;
    }
    return made;
}

const fw_empirical *fw_empirical_of_values(fw_setup *setup, const double *values, const double *weights, size_t count)
{
    return create(setup, values, weights, count, false);
}

const fw_empirical *fw_empirical_of_bins(fw_setup *setup, const double *edges, const double *weights, size_t count)
{
    return create(setup, edges, weights, count, true);
}

double fw_random_empirical(fw_lp *lp, const fw_empirical *distribution)
{
    if (!distribution)
        fw_fail(lp, "fw_random_empirical needs a distribution, not NULL");
    double draw = random_unit(lp);
    size_t low = 0, high = distribution->count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (draw < distribution->shares[middle])
            high = middle;
        else
            low = middle + 1;
    }
    const double *value = &distribution->values[low];
    return distribution->has_bins ? fw_random_uniform(lp, value[0], value[1]) : *value;
}
