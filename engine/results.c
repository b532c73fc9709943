#include "engine/results.h"

#include "engine/rank.h"

#include <float.h>
#include <mpfr.h>

/* Enough to add 2^64 doubles of any sizes without rounding. */
enum { EXACT_BITS = DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG + 64 };

static const char *const calls[RESULT_KINDS] = {"fw_result_count", "fw_result_sum", "fw_result_min", "fw_result_max"};

struct result {
    enum result_kind kind;
    bool committed; /* speculation can name a result that the run never has */
    int64_t count;  /* still to be added to the value */
    mpfr_t value;
};

static void free_result(gpointer pointer)
{
    struct result *result = pointer;
    mpfr_clear(result->value);
    g_free(result);
}

void results_init(struct results *results)
{
    for (int kind = 0; kind < RESULT_KINDS; kind++)
        results->by_name[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_result);
}

void results_destroy(struct results *results)
{
    for (int kind = 0; kind < RESULT_KINDS; kind++)
        g_hash_table_destroy(results->by_name[kind]);
}

static struct result *result_named(struct results *results, enum result_kind kind, const char *name)
{
    struct result *result = g_hash_table_lookup(results->by_name[kind], name);
    if (!result) {
        result = g_new0(struct result, 1);
        result->kind = kind;
        mpfr_init2(result->value, EXACT_BITS); /* NaN, which mpfr_min and mpfr_max pass over */
        if (kind == RESULT_COUNT || kind == RESULT_SUM)
            mpfr_set_zero(result->value, 1);
        g_hash_table_insert(results->by_name[kind], g_strdup(name), result);
    }
    return result;
}

static void combine(struct result *result, mpfr_t value)
{
    (result->kind == RESULT_MIN   ? mpfr_min
     : result->kind == RESULT_MAX ? mpfr_max
                                  : mpfr_add)(result->value, result->value, value, MPFR_RNDN);
    result->committed = true;
}

static void carry_count(struct result *result)
{
    if (result->count)
        mpfr_add_si(result->value, result->value, result->count, MPFR_RNDN);
    result->count = 0;
}

void result_commit(struct result *result, union amount amount)
{
    if (result->kind == RESULT_COUNT) {
        if (__builtin_add_overflow_p(result->count, amount.integer, result->count))
            carry_count(result);
        result->count += amount.integer;
        result->committed = true;
        return;
    }
    MPFR_DECL_INIT(value, DBL_MANT_DIG);
    mpfr_set_d(value, amount.real, MPFR_RNDN);
    combine(result, value);
}

static void report(fw_lp *lp, enum result_kind kind, const char *name, union amount amount)
{
    struct rank *rank = rank_of(lp);
    if (rank->replaying)
        return;
    struct result *result = result_named(&rank->results, kind, name);
    struct result_entry *entry = rank_log(rank, ENTRY_RESULT, sizeof *entry);
    if (entry) {
        entry->result = result;
        entry->amount = amount;
    } else {
        result_commit(result, amount);
    }
}

void fw_result_count(fw_lp *lp, const char *name, int64_t amount)
{
    report(lp, RESULT_COUNT, name, (union amount){.integer = amount});
}

void fw_result_sum(fw_lp *lp, const char *name, double amount)
{
    report(lp, RESULT_SUM, name, (union amount){.real = amount});
}

void fw_result_min(fw_lp *lp, const char *name, double value)
{
    report(lp, RESULT_MIN, name, (union amount){.real = value});
}

void fw_result_max(fw_lp *lp, const char *name, double value)
{
    report(lp, RESULT_MAX, name, (union amount){.real = value});
}

GVariant *results_pack(const struct results *results)
{
    GVariantBuilder packed;
    g_variant_builder_init(&packed, G_VARIANT_TYPE(RESULTS_FORMAT));
    for (int kind = 0; kind < RESULT_KINDS; kind++) {
        GHashTableIter all;
        gpointer name, pointer;
        for (g_hash_table_iter_init(&all, results->by_name[kind]); g_hash_table_iter_next(&all, &name, &pointer);) {
            struct result *result = pointer;
            if (!result->committed)
                continue;
            carry_count(result);
            char *exact;
            mpfr_asprintf(&exact, "%Ra", result->value);
            g_autofree char *text = g_utf8_make_valid(name, -1);
            g_variant_builder_add(&packed, "(yss)", kind, text, exact);
            mpfr_free_str(exact);
        }
    }
    return g_variant_builder_end(&packed);
}

void results_merge(struct results *results, GVariant *packed)
{
    MPFR_DECL_INIT(value, EXACT_BITS);
    GVariantIter all;
    guchar kind;
    const char *name, *exact;
    for (g_variant_iter_init(&all, packed); g_variant_iter_next(&all, "(y&s&s)", &kind, &name, &exact);) {
        mpfr_set_str(value, exact, 0, MPFR_RNDN);
        combine(result_named(results, kind, name), value);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const fw_result *)a)->name, ((const fw_result *)b)->name);
}

bool results_report(const struct results *results, fw_report *report, char **error)
{
    GArray *list = g_array_new(false, false, sizeof(fw_result));
    for (int kind = 0; kind < RESULT_KINDS; kind++) {
        GHashTableIter all;
        gpointer name, pointer;
        for (g_hash_table_iter_init(&all, results->by_name[kind]); g_hash_table_iter_next(&all, &name, &pointer);) {
            for (int other = 0; other < kind && !*error; other++)
                if (g_hash_table_contains(results->by_name[other], name))
                    *error = g_strdup_printf("the result '%s' was given to both %s and %s", (const char *)name,
                                             calls[other], calls[kind]);
            struct result *result = pointer;
            fw_result item = {.name = g_strdup(name), .real = mpfr_get_d(result->value, MPFR_RNDN)};
            item.is_integer = kind == RESULT_COUNT && mpfr_fits_slong_p(result->value, MPFR_RNDN);
            item.integer = item.is_integer ? mpfr_get_si(result->value, MPFR_RNDN) : 0;
            g_array_append_val(list, item);
        }
    }
    g_array_sort(list, compare_names);
    report->result_count = list->len;
    report->results = (fw_result *)g_array_free(list, false);
    return !*error;
}
