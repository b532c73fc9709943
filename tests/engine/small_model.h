/* A model of one type of LP, for tests that spell out what must happen. */
#ifndef TESTS_SMALL_MODEL_H
#define TESTS_SMALL_MODEL_H

#include "tests/support/cluster.h"
#include "tests/support/suite.h"

struct small_model {
    int64_t lps;
    fw_lp_type type; /* its name may be left out */
    const void *parameters;
    const char *end;
    fw_time_type time_type;
    fw_time lookahead;
    const void *(*prepare)(fw_setup *setup); /* if not NULL, it makes the parameters */
};

static inline void small_model_setup(fw_setup *setup, const void *options)
{
    const struct small_model *small = options;
    fw_lp_type type = small->type;
    type.name = "LP";
    fw_setup_set_lookahead(setup, small->lookahead);
    fw_add_lps(setup, &type, "node", small->lps, small->prepare ? small->prepare(setup) : small->parameters);
}

static inline struct trial small_trial(const struct small_model *small)
{
    static const fw_model models[] = {{.name = "small", .setup = small_model_setup, .time_type = FW_FLOAT64},
                                      {.name = "small", .setup = small_model_setup, .time_type = FW_INT64}};
    return (struct trial){.model = &models[small->time_type], .options = small, .settings.end = small->end};
}

/* Asserts that the run completes if `failure` is NULL, and otherwise fails for a reason that contains it. */
static inline void assert_ends(struct trial trial, const char *failure)
{
    struct outcome outcome = trial_run(trial);
    ASSERT_CONTAINS(outcome.report->reason ? outcome.report->reason : "no failure", failure ? failure : "no failure");
    outcome_free(&outcome);
}

#endif
