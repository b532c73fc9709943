/* Hundreds of bees. A bee is an instance in one region, and a subscription in another; a federate keeps one or many. At
 * each even time a federate moves the regions as the plan says, and sends an update and an interaction from each bee
 * for the next time. Then it compares what it has got with the plan, by brute force, and fails the run if they differ.
 */
#ifndef TESTS_HLA_SWARM_H
#define TESTS_HLA_SWARM_H

#include "tests/support/cluster.h"

#include <fedwarp/hla.h>

enum { SWARM_LIMIT = 384, SWARM_DIMENSIONS = 3 };
#define SWARM_SPACE (UINT64_C(1) << 62)

enum side { UPDATING, SUBSCRIBING, SIDES };

struct swarm {
    int count, dimensions, steps;
    int hive;        /* how many bees each federate keeps; it divides `count` */
    bool dawdles;    /* federates move after different numbers of events at that time */
    bool is_advised; /* of scope and relevance */
    bool forgets;    /* what goes out of scope */
    hla_range *plan; /* see swarm_box */
};

static inline hla_range *swarm_box(const struct swarm *swarm, int step, int bee, enum side side)
{
    return swarm->plan + (((size_t)step * (size_t)swarm->count + (size_t)bee) * SIDES + side) * SWARM_DIMENSIONS;
}

enum shape { TINY, UNIFORM, CLUSTERED, SOME_HUGE, SHAPES };

struct layout {
    enum shape shape;
    bool is_in_order; /* of the bees' numbers, along the first dimension */
    double moving;    /* the share of the regions that move at each step */
};

/* Release the plan with g_free(). */
void swarm_draw_plan(struct swarm *swarm, struct layout layout, uint32_t seed);

bool swarm_reaches(const struct swarm *swarm, int step, int bee, int federate);

/* At that step or before. Both sides move at once, so one's new region may meet the other's old one. */
bool swarm_may_have_met(const struct swarm *swarm, int last_step, int bee, int federate);

/* The swarm must outlast the trial. The result "messages" counts what is delivered. */
struct trial swarm_trial(const struct swarm *swarm);

#endif
