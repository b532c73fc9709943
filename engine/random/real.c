/* Continuous distributions. None keeps a spare value between calls, since that would be state to roll back. */
#include "engine/random/random.h"

#include <math.h>

#define NEED_FINITE(name) RANDOM_NEED(isfinite(name), "a finite " #name, name)
#define NEED_NOT_NEGATIVE(name) RANDOM_NEED(isfinite(name) && (name) >= 0, "a finite " #name " of at least 0", name)
#define NEED_POSITIVE(name) RANDOM_NEED(isfinite(name) && (name) > 0, "a finite " #name " above 0", name)

static double standard_exponential(fw_lp *lp)
{
    return 0 - log(1 - random_unit(lp));
}

/* Box and Muller's method. */
static double standard_normal(fw_lp *lp)
{
    double radius = sqrt(2 * standard_exponential(lp));
    return radius * cos(2 * M_PI * random_unit(lp));
}

/* Marsaglia and Tsang's method, for a shape of at least 1. The test is expanded around 1, since its terms cancel there
 * and a large shape would magnify the error. */
static double standard_gamma(fw_lp *lp, double shape)
{
    double d = shape - 1.0 / 3, c = 1 / (3 * sqrt(d));
    for (;;) {
        double x = standard_normal(lp), y = c * x, u = 1 - random_unit(lp);
        if (y > -1 &&
            (u < 1 - 0.0331 * x * x * x * x || log(u) < x * x / 2 + d * (3 * (log1p(y) - y) - y * y * (3 + y))))
            return d * (1 + y) * (1 + y) * (1 + y);
    }
}

double fw_random_exponential(fw_lp *lp, double mean)
{
    NEED_NOT_NEGATIVE(mean);
    return mean * standard_exponential(lp);
}

double fw_random_normal(fw_lp *lp, double mean, double deviation)
{
    NEED_FINITE(mean);
    NEED_NOT_NEGATIVE(deviation);
    return mean + deviation * standard_normal(lp);
}

double fw_random_log_normal(fw_lp *lp, double mu, double sigma)
{
    NEED_FINITE(mu);
    NEED_NOT_NEGATIVE(sigma);
    return exp(mu + sigma * standard_normal(lp));
}

double fw_random_gamma(fw_lp *lp, double shape, double scale)
{
    NEED_POSITIVE(shape);
    NEED_POSITIVE(scale);
    if (shape >= 1)
        return scale * standard_gamma(lp, shape);
    double boosted = standard_gamma(lp, shape + 1);
    return scale * (boosted * exp(-standard_exponential(lp) / shape));
}

double fw_random_weibull(fw_lp *lp, double shape, double scale)
{
    NEED_POSITIVE(shape);
    NEED_POSITIVE(scale);
    return scale * pow(standard_exponential(lp), 1 / shape);
}

double fw_random_pareto(fw_lp *lp, double shape, double least)
{
    NEED_POSITIVE(shape);
    NEED_POSITIVE(least);
    return least * exp(standard_exponential(lp) / shape);
}
