/* Turns the results of all ranks into the figures and rows of the report. */
#include "engine/digest.h"
#include "engine/results/histogram.h"
#include "engine/results/result.h"
#include "engine/setup.h"

/* ---- Numbers ---- */

static void describe_count(fw_result *item, const struct result *result)
{
    MPFR_DECL_INIT(value, EXACT_BITS);
    exact_get(value, &result->tally.sum);
    item->real = mpfr_get_d(value, MPFR_RNDN);
    item->is_integer = mpfr_fits_slong_p(value, MPFR_RNDN);
    item->integer = item->is_integer ? mpfr_get_si(value, MPFR_RNDN) : 0;
}

static void set_to_time(mpfr_t value, fw_time_type type, fw_time time)
{
    struct dyadic exact = dyadic_of_time(type, time);
    mpfr_set_si_2exp(value, exact.mantissa, exact.exponent, MPFR_RNDN);
}

/* A change lasts from its time to the end. So the area under the level is end * sum(change) - sum(change * time), and
 * no LP has to remember when it last changed. */
static double mean_level(const struct result *result, const fw_report *report)
{
    if (report->reached.integer <= report->warm_up.integer)
        return NAN;
    MPFR_DECL_INIT(area, EXACT_BITS);
    MPFR_DECL_INIT(end, EXACT_BITS);
    MPFR_DECL_INIT(other, EXACT_BITS);
    set_to_time(end, report->time_type, report->reached);
    exact_get(area, &result->tally.sum);
    exact_get(other, &result->products);
    mpfr_fms(area, area, end, other, MPFR_RNDN);
    set_to_time(other, report->time_type, report->warm_up);
    mpfr_sub(other, end, other, MPFR_RNDN);
    mpfr_div(area, area, other, MPFR_RNDN);
    return mpfr_get_d(area, MPFR_RNDN);
}

/* ---- Results with rows ---- */

static void add_statistic(fw_result *item, const char *name, double value)
{
    item->statistics = g_renew(fw_statistic, item->statistics, item->statistic_count + 1);
    item->statistics[item->statistic_count++] = (fw_statistic){name, value};
}

static void add_tally(fw_result *item, const struct tally *tally)
{
    item->real = tally_mean(tally);
    add_statistic(item, "count", (double)tally->count);
    add_statistic(item, "mean", item->real);
    add_statistic(item, "min", tally->min);
    add_statistic(item, "max", tally->max);
}

/* Takes over `columns`. */
static void make_rows(fw_result *item, fw_result_shape shape, size_t count, char **columns)
{
    item->shape = shape;
    item->columns = columns;
    item->column_count = g_strv_length(columns);
    item->row_count = count;
    item->cells = g_new0(double, count * item->column_count);
}

/* The value of the nearest rank, rounded towards zero to the edge of its bin. */
static double percentile(const GArray *bins, const struct tally *tally, unsigned thousandths)
{
    __uint128_t below = 0;
    for (guint i = 0; i < bins->len; i++) {
        const struct keyed_cell *bin = &g_array_index(bins, struct keyed_cell, i);
        below += bin->cell.count;
        if (below * 1000 >= (__uint128_t)tally->count * thousandths)
            return CLAMP(bin_edge(bin->key + (bin->key < BIN_OF_ZERO)), tally->min, tally->max);
    }
    return NAN;
}

static void describe_histogram(fw_result *item, const struct result *result)
{
    static const struct {
        const char *name;
        unsigned thousandths;
    } percentiles[] = {{"p1", 10},   {"p5", 50},   {"p10", 100}, {"p25", 250}, {"p50", 500},
                       {"p75", 750}, {"p90", 900}, {"p95", 950}, {"p99", 990}, {"p99.9", 999}};
    g_autoptr(GArray) bins = sparse_list(&result->cells);
    add_tally(item, &result->tally);
    add_statistic(item, "deviation", tally_deviation(&result->tally, &result->products));
    for (size_t i = 0; i < G_N_ELEMENTS(percentiles); i++)
        add_statistic(item, percentiles[i].name, percentile(bins, &result->tally, percentiles[i].thousandths));

    make_rows(item, FW_HISTOGRAM, bins->len, g_strsplit("low high count", " ", -1));
    for (guint i = 0; i < bins->len; i++) {
        const struct keyed_cell *bin = &g_array_index(bins, struct keyed_cell, i);
        double row[] = {bin_edge(bin->key), bin_edge(bin->key + 1), (double)bin->cell.count};
        memcpy(item->cells + i * G_N_ELEMENTS(row), row, sizeof row);
    }
}

/* The rows run from the first interval that has a value to the last. */
static void describe_series(fw_result *item, const struct series *series)
{
    struct tally all = TALLY_EMPTY;
    size_t first = 0, count = 0;
    for (size_t i = 0; i < SERIES_POINTS; i++) {
        first = all.count ? first : i;
        count = series->points[i].count ? i + 1 - first : count;
        tally_merge(&all, &series->points[i]);
    }
    add_tally(item, &all);
    add_statistic(item, "interval", ldexp(1, series->exponent));
    tally_clear(&all);

    make_rows(item, FW_SERIES, count, g_strsplit("time count sum mean min max", " ", -1));
    for (size_t i = 0; i < count; i++) {
        const struct tally *point = &series->points[first + i];
        double start = ldexp((double)(first + i), series->exponent);
        double row[] = {start, (double)point->count, tally_sum(point), tally_mean(point), point->min, point->max};
        memcpy(item->cells + i * G_N_ELEMENTS(row), row, sizeof row);
    }
}

/* `rows` has a keyed_cell for each LP. */
static char **name_lps(const GArray *rows, const struct lp_set *set)
{
    char **names = g_new0(char *, rows->len + 1);
    for (guint i = 0; i < rows->len; i++) {
        fw_id id = (fw_id)g_array_index(rows, struct keyed_cell, i).key;
        while (id - set->first >= set->count)
            set++;
        names[i] = g_strdup_printf("%s[%u]", set->name, id - set->first);
    }
    return names;
}

static void describe_table(fw_result *item, const struct result *const *columns, size_t count, const fw_setup *setup)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    char **names = g_new0(char *, count + 1);
    struct sparse present = {0};
    for (size_t column = 0; column < count; column++) {
        names[column] = g_strdup(columns[column]->key.column);
        GArray *list = sparse_list(&columns[column]->cells);
        g_ptr_array_add(lists, list);
        for (guint i = 0; i < list->len; i++)
            sparse_at(&present, (uint32_t)g_array_index(list, struct keyed_cell, i).key)->count = 1;
    }
    g_autoptr(GArray) rows = sparse_list(&present);
    sparse_clear(&present);

    make_rows(item, FW_TABLE, rows->len, names);
    item->lps = name_lps(rows, setup->sets.items);
    for (size_t column = 0; column < count; column++) {
        const GArray *list = lists->pdata[column];
        for (guint row = 0, next = 0; next < list->len; row++)
            if (g_array_index(rows, struct keyed_cell, row).key == g_array_index(list, struct keyed_cell, next).key)
                item->cells[row * count + column] = g_array_index(list, struct keyed_cell, next++).cell.real + 0.0;
    }
}

/* ---- All results ---- */

/* `parts` are a table's columns, or one result. */
static fw_result describe(const struct result *const *parts, size_t count, const fw_setup *setup,
                          const fw_report *report)
{
    const struct result *result = *parts;
    enum result_kind kind = result->key.kind;
    fw_result item = {.name = g_strdup(result->key.name)};
    if (kind == RESULT_COUNT)
        describe_count(&item, result);
    else if (kind == RESULT_HISTOGRAM)
        describe_histogram(&item, result);
    else if (kind == RESULT_SERIES)
        describe_series(&item, result->series);
    else if (kind == RESULT_TABLE)
        describe_table(&item, parts, count, setup);
    else
        item.real = kind == RESULT_SUM    ? tally_sum(&result->tally)
                    : kind == RESULT_MEAN ? tally_mean(&result->tally)
                    : kind == RESULT_MIN  ? result->tally.min
                    : kind == RESULT_MAX  ? result->tally.max
                                          : mean_level(result, report);
    return item;
}

/* A NaN's sign and payload depend on how it came about. */
static uint64_t digest_real(uint64_t digest, double value)
{
    return digest_add(digest, &(double){isnan(value) ? NAN : value}, sizeof value);
}

static uint64_t digest_names(uint64_t digest, char *const *names)
{
    for (; names && *names; names++)
        digest = digest_add(digest, *names, strlen(*names));
    return digest;
}

static uint64_t digest_result(uint64_t digest, const fw_result *item)
{
    digest = digest_real(digest_add(digest, item->name, strlen(item->name)) + (uint64_t)item->integer, item->real);
    for (size_t i = 0; i < item->statistic_count; i++)
        digest = digest_real(digest, item->statistics[i].value);
    for (size_t i = 0; i < item->row_count * item->column_count; i++)
        digest = digest_real(digest, item->cells[i]);
    return digest_names(digest_names(digest, item->columns), item->lps);
}

static int compare_results(gconstpointer left, gconstpointer right)
{
    const struct result_key *a = &(*(struct result *const *)left)->key, *b = &(*(struct result *const *)right)->key;
    int order = strcmp(a->name, b->name);
    return order ? order : a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->column, b->column);
}

bool results_report(const struct results *results, const fw_setup *setup, fw_report *report, char **error)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    GHashTableIter all;
    gpointer result;
    for (g_hash_table_iter_init(&all, results->all); g_hash_table_iter_next(&all, NULL, &result);)
        if (((const struct result *)result)->committed)
            g_ptr_array_add(sorted, result);
    g_ptr_array_sort(sorted, compare_results);

    const struct result *const *parts = (const struct result *const *)sorted->pdata;
    report->results = g_new(fw_result, sorted->len);
    for (guint first = 0, next; first < sorted->len; first = next) {
        const struct result_key *key = &parts[first]->key;
        size_t count = 0;
        for (next = first; next < sorted->len && strcmp(parts[next]->key.name, key->name) == 0; next++) {
            count += parts[next]->key.kind == key->kind;
            if (parts[next]->key.kind != key->kind && !*error)
                *error = g_strdup_printf("the result '%s' was given to both %s and %s", key->name,
                                         result_call(key->kind), result_call(parts[next]->key.kind));
        }
        fw_result *item = &report->results[report->result_count++];
        *item = describe(parts + first, count, setup, report);
        report->digest = digest_result(report->digest, item);
    }
    return !*error;
}

void results_free_report(fw_report *report)
{
    for (size_t i = 0; i < report->result_count; i++) {
        fw_result *item = &report->results[i];
        g_free(item->name);
        g_free(item->statistics);
        g_strfreev(item->columns);
        g_strfreev(item->lps);
        g_free(item->cells);
    }
    g_free(report->results);
}
