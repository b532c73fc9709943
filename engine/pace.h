/* Pacing a run to the wall clock. No event runs before it is due on its own rank's clock. */
#ifndef ENGINE_PACE_H
#define ENGINE_PACE_H

#include "gvt/position.h"

struct rank;

/* Output is written this many rounds after GVT has passed it. */
enum { ROUNDS_TO_WRITE = 4 };

struct pace {
    double scale; /* units of time in a second; 0 if the run is not paced */
    double origin_seconds;
    int64_t origin_time;
    struct position gvt; /* and for how many rounds it has stood there: */
    unsigned still_rounds;
};

/* Makes that time due now. */
void pace_begin(struct rank *rank, int64_t time);

/* The earliest time that is not due; INT64_MAX if the run is not paced. */
int64_t pace_horizon(const struct rank *rank);

/* Whether the run has an end time, which is not due. */
bool pace_is_early(const struct rank *rank);

/* Call after a round. Sleeps for a while if nothing is due on any rank. */
void pace_rest(struct rank *rank);

#endif
