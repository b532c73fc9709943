/* One result, or one column of a table, for the files that collect and report it. */
#ifndef ENGINE_RESULTS_RESULT_H
#define ENGINE_RESULTS_RESULT_H

#include "engine/results/results.h"
#include "engine/results/series.h"
#include "engine/results/sparse.h"

/* From RESULT_LEVEL on, values must be finite. */
enum result_kind {
    RESULT_COUNT,
    RESULT_SUM,
    RESULT_MEAN,
    RESULT_MIN,
    RESULT_MAX,
    RESULT_LEVEL,
    RESULT_HISTOGRAM,
    RESULT_SERIES,
    RESULT_TABLE,
};

struct result_key {
    enum result_kind kind;
    const char *name;
    const char *column; /* empty but for a table */
};

struct result {
    struct result_key key;
    fw_time_type time_type;
    bool committed; /* speculation can name a result that the run never has */
    struct tally tally;
    struct exact products; /* a histogram's squares; a level's changes times their times */
    struct sparse cells;   /* a histogram's bins; a column's cells by LP */
    struct series *series;
};

/* The name of the call that reports that kind. */
const char *result_call(enum result_kind kind);

/* Adds the result if it is new. */
struct result *results_find(struct results *results, fw_time_type time_type, const struct result_key *key);

static inline bool result_key_equal(const struct result_key *a, const struct result_key *b)
{
    return a->kind == b->kind && strcmp(a->name, b->name) == 0 &&
           (a->kind != RESULT_TABLE || strcmp(a->column, b->column) == 0);
}

#endif
