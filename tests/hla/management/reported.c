/* Random federations, with every call and callback reported. */
#include "tests/hla/improviser.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <jansson.h>

static void (*improvise)(fw_lp *lp, const char *callback);

static void improvise_reported(fw_lp *lp, const char *callback)
{
    if (is(callback, "start")) {
        HLA_CHECK(lp, hla_set_send_service_reports_to_file_switch(lp, true));
        HLA_CHECK(lp, hla_set_service_reporting_switch(lp, true));
    }
    improvise(lp, callback);
}

/* Returns the output without the reports, and adds their services to the set. */
static char *sort_out(const char *output, GHashTable *services)
{
    GString *rest = g_string_new(NULL);
    for (size_t length; *output; output += length) {
        length = strcspn(output, "\n") + 1;
        json_t *report =
            *output == '{' ? json_loadb(output, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL) : NULL;
        if (report)
            g_hash_table_add(services, g_strdup(json_string_value(json_object_get(report, "service"))));
        else
            g_string_append_len(rest, output, (gssize)length);
        json_decref(report);
    }
    return g_string_free(rest, false);
}

TEST(reports_are_json_and_the_same_everywhere_and_change_nothing)
{
    enum { SEEDS = 25 };
    g_autoptr(GHashTable) services = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        suite_set_context("with seed %u", seed);
        struct company company;
        struct trial trial = improvised_trial(seed, &company);
        struct outcome plain = trial_run(trial);
        improvise = company.direct;
        company.direct = improvise_reported;
        trial.seed = seed;
        struct outcome reported = trial_run_everywhere(trial, 1, NULL);
        g_autofree char *rest = sort_out(reported.output, services);
        ASSERT_TEXT(rest, plain.output);
        outcome_free(&plain);
        outcome_free(&reported);
    }
    CU_ASSERT(g_hash_table_size(services) > 80);
}
