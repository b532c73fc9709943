/* Each distribution against its cumulative distribution function (CDF), from a fixed seed. */
#include "tests/engine/small_model.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

enum { DRAWS = 100000, CELLS = 100 };
enum family {
    UNIFORM,
    EXPONENTIAL,
    NORMAL,
    LOG_NORMAL,
    GAMMA,
    WEIBULL,
    PARETO,
    BINS,
    INTEGER,
    POISSON,
    BINOMIAL,
    GEOMETRIC,
    VALUES, /* these give whole numbers */
};

struct law {
    enum family family;
    double a, b;
};

static struct law law;
static double drawn[DRAWS];
static const double points[] = {1, 2, 5, 6, 10}, weights[] = {3, 0, 1, 4};

static const void *prepare(fw_setup *setup)
{
    return (law.family == BINS ? fw_empirical_of_bins : fw_empirical_of_values)(setup, points, weights, 4);
}

static double draw(fw_lp *lp)
{
    static double (*const real[])(fw_lp *, double, double) = {
        [UNIFORM] = fw_random_uniform, [NORMAL] = fw_random_normal,   [LOG_NORMAL] = fw_random_log_normal,
        [GAMMA] = fw_random_gamma,     [WEIBULL] = fw_random_weibull, [PARETO] = fw_random_pareto};
    switch (law.family) {
    case EXPONENTIAL:
        return fw_random_exponential(lp, law.a);
    case INTEGER:
        return (double)fw_random_integer(lp, (int64_t)law.a, (int64_t)law.b);
    case POISSON:
        return (double)fw_random_poisson(lp, law.a);
    case BINOMIAL:
        return (double)fw_random_binomial(lp, (int64_t)law.a, law.b);
    case GEOMETRIC:
        return (double)fw_random_geometric(lp, law.a);
    case BINS:
    case VALUES:
        return fw_random_empirical(lp, lp->parameters);
    default:
        return real[law.family](lp, law.a, law.b);
    }
}

static void draw_all(fw_lp *lp)
{
    for (int i = 0; i < DRAWS; i++)
        drawn[i] = draw(lp);
}

static const struct small_model drawer = {1, {.start = draw_all}};

static double normal_cdf(double x, double mean, double deviation)
{
    return erfc((mean - x) / deviation / M_SQRT2) / 2;
}

/* With a variance above this, the normal CDF is nearer to the true one than these tests can see. */
static const double as_good_as_normal = 1e8;

static double gamma_cdf(double shape, double x)
{
    if (shape > as_good_as_normal)
        return normal_cdf(x, shape, sqrt(shape));
    double sum = 0, term = 1;
    for (int k = 1; term > sum * 1e-12; k++) {
        sum += term;
        term *= x / (shape + k);
    }
    return sum * exp(shape * log(x) - x - lgamma(shape + 1));
}

static double count_cdf(struct law of, double most)
{
    bool poisson = of.family == POISSON;
    double mean = poisson ? of.a : of.a * of.b, variance = poisson ? mean : mean * (1 - of.b), sum = 0;
    if (variance > as_good_as_normal)
        return normal_cdf(most + 0.5, mean, sqrt(variance));
    for (int k = (int)fmax(0, mean - 8 * sqrt(variance) - 8); k <= most; k++)
        sum += exp((poisson ? k * log(mean) - mean
                            : lgamma(of.a + 1) - lgamma(of.a - k + 1) + k * log(of.b) + (of.a - k) * log1p(-of.b)) -
                   lgamma(k + 1));
    return sum;
}

static double empirical_cdf(bool has_bins, double x)
{
    double sum = 0;
    for (int i = 0; i < 4 && x >= points[i]; i++)
        sum += weights[i] / 8 * (has_bins ? fmin(1, (x - points[i]) / (points[i + 1] - points[i])) : 1);
    return sum;
}

static double cdf(struct law of, double x)
{
    switch (of.family) {
    case UNIFORM:
        return (x - of.a) / (of.b - of.a);
    case EXPONENTIAL:
        return 1 - exp(-x / of.a);
    case NORMAL:
        return normal_cdf(x, of.a, of.b);
    case LOG_NORMAL:
        return normal_cdf(log(x), of.a, of.b);
    case GAMMA:
        return gamma_cdf(of.a, x / of.b);
    case WEIBULL:
        return 1 - exp(-pow(x / of.b, of.a));
    case PARETO:
        return 1 - pow(of.b / x, of.a);
    case INTEGER:
        return (x - of.a + 1) / (of.b - of.a + 1);
    case GEOMETRIC:
        return 1 - exp((x + 1) * log1p(-of.a));
    case POISSON:
    case BINOMIAL:
        return count_cdf(of, x);
    default:
        return empirical_cdf(of.family == BINS, x);
    }
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Pearson's test, with cells that end at the sample's percentiles and further out in its tails. The bound is five
 * deviations of the statistic above its mean. */
static bool fits(struct law drawn_from, struct law expected)
{
    static uint64_t seed;
    law = drawn_from;
    struct trial trial = small_trial(&(struct small_model){1, {.start = draw_all}, .prepare = prepare});
    trial.settings.seed = ++seed;
    assert_ends(trial, NULL);
    qsort(drawn, DRAWS, sizeof *drawn, compare_doubles);
    double statistic = 0, share_before = 0;
    int cells = 0;
    for (int from = 0, to; from < DRAWS; from = to, cells++) {
        int tail = MIN(from, (DRAWS - from) / 2);
        for (to = MIN(DRAWS, from + CLAMP(tail, 50, DRAWS / CELLS)); to < DRAWS && drawn[to] == drawn[to - 1];)
            to++;
        double share = to == DRAWS ? 1 : cdf(expected, drawn[to - 1]), due = (share - share_before) * DRAWS;
        statistic += due > 0 ? pow(to - from - due, 2) / due : INFINITY;
        share_before = share;
    }
    return cells > 1 && statistic < cells + 5 * sqrt(2.0 * cells);
}

TEST(draws_follow_their_distributions)
{
    static const struct law laws[] = {{UNIFORM, -3, 8},
                                      {EXPONENTIAL, 2.5},
                                      {NORMAL, -4, 3},
                                      {LOG_NORMAL, 1, 0.7},
                                      {GAMMA, 0.05, 2},
                                      {GAMMA, 0.9, 1},
                                      {GAMMA, 1, 3},
                                      {GAMMA, 7.5, 0.1},
                                      {GAMMA, 900, 1},
                                      {GAMMA, 1e18, 1},
                                      {WEIBULL, 0.5, 2},
                                      {WEIBULL, 3, 10},
                                      {PARETO, 1.2, 5},
                                      {BINS},
                                      {VALUES},
                                      {INTEGER, -2, 3},
                                      {INTEGER, -6e18, 6e18},
                                      {POISSON, 0.02},
                                      {POISSON, 4},
                                      {POISSON, 40},
                                      {POISSON, 40.5},
                                      {POISSON, 3000},
                                      {POISSON, 1e6},
                                      {POISSON, 1e15},
                                      {BINOMIAL, 1, 0.3},
                                      {BINOMIAL, 20, 0.9},
                                      {BINOMIAL, 80, 0.5},
                                      {BINOMIAL, 83, 0.5},
                                      {BINOMIAL, 5000, 0.7},
                                      {BINOMIAL, 1e9, 1e-8},
                                      {BINOMIAL, 1e9, 1e-7},
                                      {BINOMIAL, 1e15, 0.25},
                                      {GEOMETRIC, 0.8},
                                      {GEOMETRIC, 0.01},
                                      {GEOMETRIC, 1e-15}};
    for (size_t i = 0; i < G_N_ELEMENTS(laws); i++) {
        bool right = fits(laws[i], laws[i]);
        if (!right)
            printf("\nfamily %d with %g and %g does not fit", laws[i].family, laws[i].a, laws[i].b);
        CU_ASSERT(right);
    }
}

TEST(a_slightly_wrong_distribution_does_not_fit)
{
    CU_ASSERT(!fits((struct law){NORMAL, 0, 1}, (struct law){NORMAL, 0, 1.04}));
    CU_ASSERT(!fits((struct law){GAMMA, 2, 1}, (struct law){GAMMA, 2.08, 1}));
    CU_ASSERT(!fits((struct law){POISSON, 100}, (struct law){POISSON, 100.5}));
    CU_ASSERT(!fits((struct law){BINOMIAL, 200, 0.5}, (struct law){BINOMIAL, 201, 0.5}));
}

TEST(successive_draws_are_uncorrelated)
{
    law = (struct law){NORMAL, 0, 1};
    assert_ends(small_trial(&drawer), NULL);
    for (int lag = 1; lag <= 8; lag++) {
        double sum = 0;
        for (int i = lag; i < DRAWS; i++)
            sum += drawn[i] * drawn[i - lag];
        CU_ASSERT(fabs(sum) < 4 * sqrt(DRAWS));
    }
}

TEST(the_ends_of_a_range_give_one_value)
{
    static const struct {
        struct law law;
        double value;
    } cases[] = {{{UNIFORM, 2, 2}, 2},     {{EXPONENTIAL, 0}, 0},       {{NORMAL, 3, 0}, 3},
                 {{INTEGER, 7, 7}, 7},     {{POISSON, 0}, 0},           {{BINOMIAL, 0, 0.5}, 0},
                 {{BINOMIAL, 1e15, 0}, 0}, {{BINOMIAL, 1e15, 1}, 1e15}, {{GEOMETRIC, 1}, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        law = cases[i].law;
        assert_ends(small_trial(&drawer), NULL);
        CU_ASSERT(drawn[0] == cases[i].value &&
                  memcmp((char *)drawn, (char *)(drawn + 1), sizeof drawn - sizeof *drawn) == 0);
    }
}

TEST(bad_parameters_fail_the_event)
{
    static const struct {
        struct law law;
        const char *message;
    } cases[] = {{{UNIFORM, 2, 1}, "node[0] (LP 0) at time 0: fw_random_uniform needs low <= high"},
                 {{EXPONENTIAL, -1}, "fw_random_exponential needs a finite mean of at least 0, not -1"},
                 {{NORMAL, NAN, 1}, "fw_random_normal needs a finite mean, not nan"},
                 {{LOG_NORMAL, 0, -2}, "fw_random_log_normal needs a finite sigma of at least 0, not -2"},
                 {{GAMMA, 0, 1}, "fw_random_gamma needs a finite shape above 0, not 0"},
                 {{WEIBULL, 1, INFINITY}, "fw_random_weibull needs a finite scale above 0, not inf"},
                 {{PARETO, 1, 0}, "fw_random_pareto needs a finite least above 0, not 0"},
                 {{INTEGER, 1, 0}, "fw_random_integer needs low <= high, not 1 and 0"},
                 {{POISSON, 1e16}, "fw_random_poisson needs a mean from 0 to 1e15, not 1e+16"},
                 {{BINOMIAL, -1, 0.5}, "fw_random_binomial needs from 0 to 1e15 trials, not -1"},
                 {{BINOMIAL, 1, 50}, "fw_random_binomial needs a chance from 0 to 1, not 50"},
                 {{GEOMETRIC, 0}, "fw_random_geometric needs a chance from 1e-15 to 1, not 0"},
                 {{VALUES}, "fw_random_empirical needs a distribution"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        law = cases[i].law;
        assert_ends(small_trial(&drawer), cases[i].message);
    }
}

static const struct bad_bin {
    double edges[2], weight;
    const char *message;
} * bad_bin;

static const void *prepare_bad_bin(fw_setup *setup)
{
    return fw_empirical_of_bins(setup, bad_bin->edges, &bad_bin->weight, 1);
}

TEST(bad_data_fail_the_setup)
{
    static const struct bad_bin cases[] = {
        {{0, NAN}, 1, "number 1 of an empirical distribution is nan"},
        {{3, 2}, 1, "edge 1 of an empirical distribution is 2, which cannot follow 3"},
        {{0, 1}, -1, "weight 0 of an empirical distribution is -1"},
        {{0, 1}, 0, "need a finite sum above 0, not 0"}};
    for (bad_bin = cases; bad_bin < cases + G_N_ELEMENTS(cases); bad_bin++)
        assert_ends(small_trial(&(struct small_model){.prepare = prepare_bad_bin}), bad_bin->message);
}

static void hop(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    fw_print(lp, "%a\n", fw_random_gamma(lp, 0.5, 1));
    fw_print(lp, "%" G_GINT64_FORMAT "\n", fw_random_poisson(lp, 1e4));
    fw_id to = (fw_id)fw_random_binomial(lp, 7, 0.5);
    fw_send(lp, to, fw_after(lp, fw_random_weibull(lp, 2, 1)), 0, NULL, 0);
}

static void start_hopping(fw_lp *lp)
{
    hop(lp, NULL);
}

TEST(streams_roll_back_and_follow_the_seed)
{
    const struct small_model hoppers = {8, {.start = start_hopping, .event = hop}, .end = "50"};
    struct trial trial = small_trial(&hoppers);
    fw_figures total = {0};
    struct outcome first = trial_run_everywhere(trial, 12, &total);
    trial.settings.seed = 1;
    struct outcome second = trial_run(trial);
    CU_ASSERT(total.rolled_back_events > 0 && strcmp(first.output, second.output) != 0);
    outcome_free(&first);
    outcome_free(&second);
}
