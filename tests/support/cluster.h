/* Many ranks in one process, on a network with hostile delays. A seed fixes who runs when and every delay, so a failure
 * can be repeated. Whenever a rank's GVT moves, it is checked against all that is pending or under way. */
#ifndef TESTS_CLUSTER_H
#define TESTS_CLUSTER_H

#include <fedwarp/run.h>

/* Faults to plant, to show that the tests can fail. */
enum fault { FAULT_NONE, FAULT_LOST_ANTI_MESSAGE, FAULT_EARLY_GVT, FAULT_MISSED_RESTORE };

/* With one of these, the network is not hostile but timed: the run's clock shows what it would take there. All but the
 * jitter are seconds. */
struct machine {
    double event;         /* to run one, or to undo it */
    double jitter;        /* the share by which a batch of events may take more or less */
    double latency;       /* between any two ranks */
    double message, byte; /* of the processor, at each end */
    double look;          /* at a round that is not over */
};

struct trial {
    const fw_model *model;
    const void *options;
    fw_settings settings;
    int ranks; /* 0 or 1 is the sequential run */
    uint32_t seed;
    enum fault fault;
    bool shuffles; /* LPs move often, and at random, whatever the load */
    int radix;     /* these two are the transport's, unless 0. Small ones make few ranks work as many do. */
    size_t stripe_bytes;
    const struct machine *machine;
};

struct outcome {
    fw_report *report; /* rank 0's */
    char *output;
    bool gvt_was_early;

    /* On a timed network, of the rank that had most: */
    size_t most_bytes; /* in events, the journal and buffers */
    uint64_t most_control_messages;
};

struct outcome trial_run(struct trial trial);
void outcome_free(struct outcome *outcome);

/* NULL if both committed the same, and GVT was never early. Otherwise what differs. */
const char *outcome_difference(const struct outcome *expected, const struct outcome *actual);

/* The result of that name; NaN if there is none. */
double outcome_result(const struct outcome *outcome, const char *name);

/* The trial on that many ranks, with a window, a batch, a way of saving, routes, a placement and perhaps shuffling that
 * the seed picks. */
struct trial trial_vary(struct trial trial, int ranks, uint32_t seed);

/* Returns the sequential outcome, and asserts that `times` varied trials on 2, 3 and 7 ranks have the same. If `total`
 * is not NULL, their rolled-back events and anti-messages are added to it. */
struct outcome trial_run_everywhere(struct trial trial, unsigned times, fw_figures *total);

#endif
