/* Named results, combined over all LPs. A result needs only its name, which is copied, and must always be given to the
 * same call. Results do not depend on the order of commits, so they are the same to the bit on any number of ranks.
 *
 * What is reported before the warm-up time is left out, except from a finish callback. Part of <fedwarp/engine.h>. */
#ifndef FEDWARP_RESULTS_H
#define FEDWARP_RESULTS_H

#include <fedwarp/lp.h>

FW_API void fw_result_count(fw_lp *lp, const char *name, int64_t amount);
FW_API void fw_result_sum(fw_lp *lp, const char *name, double amount);
FW_API void fw_result_mean(fw_lp *lp, const char *name, double value);

/* These pass over NaN. */
FW_API void fw_result_min(fw_lp *lp, const char *name, double value);
FW_API void fw_result_max(fw_lp *lp, const char *name, double value);

/* For the calls below, a number that is not finite fails the event. */

/* Changes a level, such as the number of jobs that wait. It starts at 0, and any LP may raise or lower it, during the
 * warm-up too. The result is its time-weighted mean from the warm-up time to the end. */
FW_API void fw_result_level_add(fw_lp *lp, const char *name, double change);

/* The values' mean, deviation, extremes, percentiles and bins. */
FW_API void fw_result_histogram(fw_lp *lp, const char *name, double value);

/* The values' count, sum, mean and extremes in each of at most 512 equal intervals of time. */
FW_API void fw_result_series(fw_lp *lp, const char *name, double value);

/* Adds to a cell in this LP's row of a table. Cells start at 0. */
FW_API void fw_result_table_add(fw_lp *lp, const char *table, const char *column, double amount);

/* ---- As a run's report has them ---- */

typedef enum fw_result_shape { FW_NUMBER, FW_HISTOGRAM, FW_SERIES, FW_TABLE } fw_result_shape;

typedef struct fw_statistic {
    const char *name;
    double value;
} fw_statistic;

/* What is undefined, such as the mean of no values, is NaN. */
typedef struct fw_result {
    char *name;
    fw_result_shape shape;
    bool is_integer;
    int64_t integer;
    double real; /* for a histogram or a series, the mean of its values */

    /* The rest is empty for a number. */
    size_t statistic_count;
    fw_statistic *statistics;
    size_t row_count, column_count;
    char **columns;
    char **lps;    /* for a table, the name of each row's LP; otherwise NULL */
    double *cells; /* row after row */
} fw_result;

#endif
