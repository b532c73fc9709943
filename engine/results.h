/* Named results. Every way of combining them is exact, so the order of commits and the number of ranks do not matter.
 */
#ifndef ENGINE_RESULTS_H
#define ENGINE_RESULTS_H

#include <fedwarp/run.h>
#include <glib.h>

enum result_kind { RESULT_COUNT, RESULT_SUM, RESULT_MIN, RESULT_MAX, RESULT_KINDS };

struct result;

union amount {
    int64_t integer;
    double real;
};

struct results {
    GHashTable *by_name[RESULT_KINDS];
};

void results_init(struct results *results);
void results_destroy(struct results *results);
void result_commit(struct result *result, union amount amount);

/* A floating reference, of RESULTS_FORMAT. */
#define RESULTS_FORMAT "a(yss)"
GVariant *results_pack(const struct results *results);
void results_merge(struct results *results, GVariant *packed);

/* Fills in the report's results, and fails if one name was used in two ways. */
bool results_report(const struct results *results, fw_report *report, char **error);

#endif
