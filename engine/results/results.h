/* Named results, as a rank collects them. Every way of combining them is exact, or takes only one LP's values in the
 * order of its events. So the order of commits and the number of ranks do not matter. */
#ifndef ENGINE_RESULTS_RESULTS_H
#define ENGINE_RESULTS_RESULTS_H

#include <fedwarp/run.h>
#include <glib.h>

struct result;

/* What one call reports. */
struct sample {
    union {
        int64_t integer;
        double real;
    };
    fw_time time;
    fw_id lp;
    bool is_left_out; /* it only shows that the result exists */
};

enum { RECENT_RESULT_BITS = 8 };

struct results {
    GHashTable *all;
    struct result *recent[1 << RECENT_RESULT_BITS]; /* by the address of the name, which is mostly a literal */
};

void results_init(struct results *results);
void results_destroy(struct results *results);
void result_commit(struct result *result, const struct sample *sample);

/* A floating reference, of RESULTS_FORMAT. */
#define RESULTS_FORMAT "av"
GVariant *results_pack(const struct results *results);
void results_merge(struct results *results, fw_time_type time_type, GVariant *packed);

/* Takes up what some rank had packed before a checkpoint. A table's cells go where their LP is, since their sums are
 * not exact; the rest goes to one heir. */
void results_adopt(struct results *results, fw_time_type time_type, GVariant *packed, bool is_heir,
                   bool (*is_here)(fw_id lp, void *context), void *context);

/* Takes the tables' cells of those LPs out, and packs them. */
GVariant *results_take_cells(struct results *results, const fw_id *ids, size_t count);

/* Fills in the report's results as of the time reached, and adds them to its digest. Fails if one name was used in two
 * ways. */
bool results_report(const struct results *results, const fw_setup *setup, fw_report *report, char **error);
void results_free_report(fw_report *report);

#endif
