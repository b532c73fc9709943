/* Weak scaling: PHOLD with default settings on a simulated machine, with the same load for each rank. */
#ifndef TESTS_WEAK_SCALING_H
#define TESTS_WEAK_SCALING_H

#include "models/workload.h"
#include "tests/support/cluster.h"

/* Those of docs/performance.md. The load's LPs are one rank's. */
extern const struct machine weak_machine;
extern const struct workload weak_load;

struct weak_figures {
    double rate;                      /* of one rank's committed events, in a simulated second */
    double undone;                    /* events, for each that commits */
    double bytes;                     /* of the largest rank */
    double control_messages, batches; /* of the busiest rank, for each event that a rank commits */
    uint64_t digest;
};

/* One rank gives the sequential run, of which only the digest means anything. */
struct weak_figures weak_run(const struct machine *machine, struct workload load, int ranks, const char *end);

#endif
