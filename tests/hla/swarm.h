/* Hundreds of federates, each with an instance in one region and a subscription in another. At each even time a
 * federate moves both as the plan says, and sends an update and an interaction for the next time. Then it compares what
 * it has got with the plan, by brute force, and fails the run if they differ. */
#ifndef TESTS_HLA_SWARM_H
#define TESTS_HLA_SWARM_H

#include "tests/support/cluster.h"

#include <fedwarp/hla.h>

enum { SWARM_LIMIT = 384, SWARM_DIMENSIONS = 3 };
#define SWARM_SPACE (UINT64_C(1) << 62)

enum side { UPDATING, SUBSCRIBING, SIDES };

struct swarm {
    int count, dimensions, steps;
    bool is_advised; /* of scope and relevance */
    bool forgets;    /* what goes out of scope */
    bool is_silent;  /* sends nothing */
    hla_range *plan; /* see swarm_box */
};

static inline hla_range *swarm_box(const struct swarm *swarm, int step, int federate, enum side side)
{
    return swarm->plan + (((size_t)step * (size_t)swarm->count + (size_t)federate) * SIDES + side) * SWARM_DIMENSIONS;
}

/* Release the plan with g_free(). */
void swarm_allocate_plan(struct swarm *swarm);

bool swarm_reaches(const struct swarm *swarm, int step, int sender, int receiver);

/* The swarm must outlast the trial. The result "messages" counts what is delivered. */
struct trial swarm_trial(const struct swarm *swarm);

#endif
