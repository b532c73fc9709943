/* Discrete distributions. A Poisson or binomial number counts the random points below a bound. For a large mean, the
 * point expected at the bound is drawn directly, which leaves about the square root of the mean to count. So the time
 * grows as log log mean, and nothing is approximated. */
#include "engine/random/random.h"

#include <math.h>

/* Up to this mean, walking through the probabilities is faster than splitting. */
static const double small_mean = 40;

/* Inverts a distribution in which p(k + 1) = p(k) * (a - b * k) / (k + 1). Rounding may leave the sum of all p just
 * short of the draw; then it draws again. */
static int64_t invert(fw_lp *lp, double first, double a, double b)
{
    for (;;) {
        double rest = random_unit(lp), p = first;
        for (int64_t k = 0; p > 0; k++) {
            if (rest < p)
                return k;
            rest -= p;
            p *= (a - b * (double)k) / (double)(k + 1);
        }
    }
}

static int64_t binomial(fw_lp *lp, int64_t trials, double chance)
{
    double n = (double)trials;
    if (chance > 0.5)
        return trials - binomial(lp, trials, 1 - chance);
    if (n * chance <= small_mean) {
        double odds = chance / (1 - chance);
        return invert(lp, exp(n * log1p(-chance)), n * odds, odds);
    }
    int64_t place = (int64_t)(n * chance);
    double below = fw_random_gamma(lp, (double)place, 1);
    double point = below / (below + fw_random_gamma(lp, (double)(trials + 1 - place), 1));
    return point < chance ? place + binomial(lp, trials - place, (chance - point) / (1 - point))
                          : binomial(lp, place - 1, chance / point);
}

int64_t fw_random_binomial(fw_lp *lp, int64_t trials, double chance)
{
    RANDOM_NEED(trials >= 0 && (double)trials <= FW_RANDOM_LARGEST, "from 0 to 1e15 trials", trials);
    RANDOM_NEED(chance >= 0 && chance <= 1, "a chance from 0 to 1", chance);
    return binomial(lp, trials, chance);
}

int64_t fw_random_poisson(fw_lp *lp, double mean)
{
    RANDOM_NEED(mean >= 0 && mean <= FW_RANDOM_LARGEST, "a mean from 0 to 1e15", mean);
    if (mean <= small_mean)
        return invert(lp, exp(-mean), mean, 0);
    int64_t place = (int64_t)mean;
    double point = fw_random_gamma(lp, (double)place, 1);
    return point < mean ? place + fw_random_poisson(lp, mean - point) : binomial(lp, place - 1, mean / point);
}

int64_t fw_random_geometric(fw_lp *lp, double chance)
{
    RANDOM_NEED(chance >= 1 / FW_RANDOM_LARGEST && chance <= 1, "a chance from 1e-15 to 1", chance);
    return (int64_t)(fw_random_exponential(lp, 1) / -log1p(-chance));
}
