/* Types of LP that show what a scenario gave them. */
#include <fedwarp/scenario.h>

struct parameters {
    int64_t size, doubled;
    double rate;
    const char *label;
};

static void prepare(fw_setup *setup, void *parameters)
{
    struct parameters *own = parameters;
    own->doubled = 2 * own->size;
    if (own->size == 13)
        fw_setup_fail(setup, "13 is unlucky");
}

static void show(fw_lp *lp)
{
    const struct parameters *own = lp->parameters;
    fw_print(lp, "%u.%u %lld %g [%s]\n", lp->id, lp->index, (long long)own->doubled / 2, own->rate, own->label);
}

static void greet_first(fw_lp *lp)
{
    fw_send(lp, 0, fw_after(lp, 2), 0, NULL, 0);
    fw_result_sum(lp, "draws", fw_random_uniform(lp, 0, 1));
}

static const fw_option options[] = {
    {"size", FW_INTEGER, offsetof(struct parameters, size), "1", .max = 1e9},
    {"mean-rate", FW_REAL, offsetof(struct parameters, rate), "0.5"},
    {"label", FW_TEXT, offsetof(struct parameters, label), "none"},
    {0},
};

static const fw_scenario_type shower = {{"shower", .start = show}, sizeof(struct parameters), options, prepare};
static const fw_scenario_type greeter = {{"greeter", .start = greet_first}, .takes_either_time_type = true};
static const fw_scenario_type whole = {{"whole", .pinned = true}, .time_type = FW_INT64};
static const fw_scenario_type sizeless = {{"sizeless"}, .options = options};
static const fw_scenario_type huge = {{"huge"}, 1 << 20, options};

FW_LP_TYPES(&shower, &greeter, &whole, &sizeless, &huge);
