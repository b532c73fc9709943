/* Values tallied in equal intervals of time. The interval is the least power of two at which the latest value fits, so
 * it needs no end time, and doubling it only joins neighbours: the outcome does not depend on the order. */
#ifndef ENGINE_RESULTS_SERIES_H
#define ENGINE_RESULTS_SERIES_H

#include "engine/results/tally.h"

enum { SERIES_BITS = 9, SERIES_POINTS = 1 << SERIES_BITS };

struct series {
    int exponent; /* of the interval */
    struct tally points[SERIES_POINTS];
};

struct series *series_new(fw_time_type time_type);
void series_free(struct series *series);

/* The tally of the interval that holds `time`. */
struct tally *series_at(struct series *series, struct dyadic time);

#define SERIES_FORMAT "(ia(x" TALLY_FORMAT "))"
GVariant *series_pack(const struct series *series);
void series_merge_packed(struct series *series, GVariant *packed);

#endif
