/* The calls with which a model reports, and what they do when they commit. */
#include "engine/rank.h"
#include "engine/results/histogram.h"
#include "engine/results/result.h"
#include "engine/setup.h"

const char *result_call(enum result_kind kind)
{
    static const char *const calls[] = {[RESULT_COUNT] = "fw_result_count",
                                        [RESULT_SUM] = "fw_result_sum",
                                        [RESULT_MEAN] = "fw_result_mean",
                                        [RESULT_MIN] = "fw_result_min",
                                        [RESULT_MAX] = "fw_result_max",
                                        [RESULT_LEVEL] = "fw_result_level_add",
                                        [RESULT_HISTOGRAM] = "fw_result_histogram",
                                        [RESULT_SERIES] = "fw_result_series",
                                        [RESULT_TABLE] = "fw_result_table_add"};
    return calls[kind];
}

/* A cell that is in use holds its zero as -0, which has a bit set. */
static void add_to_cell(union cell *cell, double amount)
{
    cell->real += amount;
    if (!cell->count)
        cell->real = -0.0;
}

void result_commit(struct result *result, const struct sample *sample)
{
    result->committed = true;
    if (sample->is_left_out)
        return;
    switch (result->key.kind) {
    case RESULT_COUNT:
        exact_add(&result->tally.sum, (struct dyadic){sample->integer, 0});
        return;
    case RESULT_SERIES:
        tally_add(series_at(result->series, dyadic_of_time(result->time_type, sample->time)), sample->real);
        return;
    case RESULT_TABLE:
        add_to_cell(sparse_at(&result->cells, sample->lp), sample->real);
        return;
    case RESULT_LEVEL:
        exact_add_product(&result->products, dyadic_of(sample->real), dyadic_of_time(result->time_type, sample->time));
        break;
    case RESULT_HISTOGRAM:
        exact_add_product(&result->products, dyadic_of(sample->real), dyadic_of(sample->real));
        sparse_at(&result->cells, bin_of(sample->real))->count++;
        break;
    default:
        break;
    }
    tally_add(&result->tally, sample->real);
}

static inline struct result *find(struct rank *rank, const struct result_key *key)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    uint64_t mixed = ((uintptr_t)key->name + 3 * (uintptr_t)key->column) * golden_ratio;
    struct result **recent = &rank->results.recent[mixed >> (64 - RECENT_RESULT_BITS)];
    if (!*recent || !result_key_equal(&(*recent)->key, key))
        *recent = results_find(&rank->results, rank->view.time_type, key);
    return *recent;
}

/* A level that changes during the warm-up does so, for its mean, when the warm-up ends. */
static inline void report(fw_lp *lp, struct result_key key, struct sample sample)
{
    struct rank *rank = rank_of(lp);
    if (!key.name || !key.column)
        fw_fail(lp, "%s needs a name, not NULL", result_call(key.kind));
    if (rank->replaying)
        return;
    int64_t warm_up = rank->setup->warm_up;
    sample.lp = lp->id;
    sample.time.integer = MAX(lp->now.integer, warm_up);
    sample.is_left_out = lp->now.integer < warm_up && key.kind != RESULT_LEVEL && rank->phase != PHASE_FINISH;

    struct result *result = find(rank, &key);
    struct result_entry *entry = rank_log(rank, ENTRY_RESULT, sizeof *entry);
    if (entry) {
        entry->result = result;
        entry->sample = sample;
    } else {
        result_commit(result, &sample);
    }
}

static void report_real(fw_lp *lp, enum result_kind kind, const char *name, const char *column, double value)
{
    if (kind >= RESULT_LEVEL && !isfinite(value) && name)
        fw_fail(lp, "%s needs a finite number for '%s', not %g", result_call(kind), name, value);
    report(lp, (struct result_key){kind, name, column}, (struct sample){.real = value + 0.0}); /* makes -0 into 0 */
}

void fw_result_count(fw_lp *lp, const char *name, int64_t amount)
{
    report(lp, (struct result_key){RESULT_COUNT, name, ""}, (struct sample){.integer = amount});
}

void fw_result_sum(fw_lp *lp, const char *name, double amount)
{
    report_real(lp, RESULT_SUM, name, "", amount);
}

void fw_result_mean(fw_lp *lp, const char *name, double value)
{
    report_real(lp, RESULT_MEAN, name, "", value);
}

void fw_result_min(fw_lp *lp, const char *name, double value)
{
    report_real(lp, RESULT_MIN, name, "", value);
}

void fw_result_max(fw_lp *lp, const char *name, double value)
{
    report_real(lp, RESULT_MAX, name, "", value);
}

void fw_result_level_add(fw_lp *lp, const char *name, double change)
{
    report_real(lp, RESULT_LEVEL, name, "", change);
}

void fw_result_histogram(fw_lp *lp, const char *name, double value)
{
    report_real(lp, RESULT_HISTOGRAM, name, "", value);
}

void fw_result_series(fw_lp *lp, const char *name, double value)
{
    report_real(lp, RESULT_SERIES, name, "", value);
}

void fw_result_table_add(fw_lp *lp, const char *table, const char *column, double amount)
{
    report_real(lp, RESULT_TABLE, table, column, amount);
}
