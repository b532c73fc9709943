/* Random numbers. Each LP has a stream of its own, which depends only on the seed and the LP's id, and rolls back. A
 * parameter outside its range fails the event. Part of <fedwarp/engine.h>. */
#ifndef FEDWARP_RANDOM_H
#define FEDWARP_RANDOM_H

#include <fedwarp/lp.h>

FW_API uint64_t fw_random_bits(fw_lp *lp);

/* ---- Real numbers ---- */

FW_API double fw_random_uniform(fw_lp *lp, double low, double high); /* low <= x < high */
FW_API double fw_random_exponential(fw_lp *lp, double mean);
FW_API double fw_random_normal(fw_lp *lp, double mean, double deviation);
FW_API double fw_random_log_normal(fw_lp *lp, double mu, double sigma); /* the mean and deviation of its logarithm */
FW_API double fw_random_gamma(fw_lp *lp, double shape, double scale);   /* with the mean shape * scale */
FW_API double fw_random_weibull(fw_lp *lp, double shape, double scale);
FW_API double fw_random_pareto(fw_lp *lp, double shape, double least); /* least <= x */

/* ---- Whole numbers ---- */

/* The most that a mean or a number of trials may be, and the inverse of the least chance for fw_random_geometric. */
#define FW_RANDOM_LARGEST 1e15

FW_API int64_t fw_random_integer(fw_lp *lp, int64_t low, int64_t high); /* low <= n <= high */
FW_API int64_t fw_random_poisson(fw_lp *lp, double mean);
FW_API int64_t fw_random_binomial(fw_lp *lp, int64_t trials, double chance);
FW_API int64_t fw_random_geometric(fw_lp *lp, double chance); /* the failures before the first success */

/* ---- Empirical distributions ----
 *
 * Make one at set-up, and keep it in the parameters. The arrays are copied. `weights` has `count` numbers that are not
 * negative, of any sum above 0; NULL makes them equal. On failure the set-up has failed, and the result is NULL. */

typedef struct fw_empirical fw_empirical;
struct fw_setup;

/* Draws one of `count` values. */
FW_API const fw_empirical *fw_empirical_of_values(struct fw_setup *setup, const double *values, const double *weights,
                                                  size_t count);

/* Draws one of `count` bins, and then uniformly within it. `edges` has `count + 1` numbers that do not fall. */
FW_API const fw_empirical *fw_empirical_of_bins(struct fw_setup *setup, const double *edges, const double *weights,
                                                size_t count);

FW_API double fw_random_empirical(fw_lp *lp, const fw_empirical *distribution);

#endif
