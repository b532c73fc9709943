/* Jobs hop at random among nodes, each of which serves one at a time. */
#include <fedwarp/engine.h>

#include <math.h>

struct options {
    int64_t nodes;
    double service;
};

static const fw_option option_table[] = {
    FW_OPTION(struct options, nodes, "10000", "how many nodes", .min = 1, .max = 1e9),
    FW_OPTION(struct options, service, "1", "mean time of a service", .min = 1e-6, .max = 1e6),
    {0},
};

/* All that changes. It starts as zeros, and fedwarp rolls it back. */
struct node {
    double free_at;
};

enum { JOB_ARRIVES };

static void node_start(fw_lp *lp)
{
    fw_send(lp, lp->id, lp->now, JOB_ARRIVES, NULL, 0);
}

static void node_event(fw_lp *lp, const fw_event *event)
{
    (void)event; /* it has the kind, the sender and the data */
    struct node *self = lp->state;
    const struct options *options = lp->parameters;
    double begins = fmax(self->free_at, lp->now.real);
    self->free_at = begins + fw_random_exponential(lp, options->service);
    fw_result_mean(lp, "wait", begins - lp->now.real);

    fw_id next = (fw_id)fw_random_integer(lp, 0, options->nodes - 1);
    fw_send(lp, next, fw_real(self->free_at), JOB_ARRIVES, NULL, 0);
}

static void setup(fw_setup *run, const void *options)
{
    fw_lp_type node = {.name = "node", .state_size = sizeof(struct node), .start = node_start, .event = node_event};
    fw_add_lps(run, &node, "node", ((const struct options *)options)->nodes, options);
}

FW_MODEL(.name = "@NAME@", .help = "Jobs hop among nodes.", .options = option_table,
         .options_size = sizeof(struct options), .setup = setup, .end = "1000");
