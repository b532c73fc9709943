/* PHOLD, the usual benchmark for Time Warp: a fixed population of events hops between LPs. */
#include "workload.h"

static void start(fw_lp *lp)
{
    const struct workload *workload = lp->parameters;
    walker_start(lp->state, workload, lp->index);
    for (int64_t i = 0; i < workload->population; i++)
        fw_send(lp, lp->id, fw_after(lp, walker_delay(lp->state, workload)), 0, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    (void)arrival;
    struct hop hop = walker_hop(lp->state, lp->parameters, lp->id);
    fw_send(lp, hop.to, fw_after(lp, hop.delay), 0, NULL, 0);
}

static void finish(fw_lp *lp)
{
    walker_report(lp, lp->state);
}

static void setup(fw_setup *run, const void *options)
{
    struct workload *workload = fw_setup_allocate(run, sizeof *workload);
    *workload = *(const struct workload *)options;
    workload_prepare(run, workload);
    fw_lp_type type = {"LP", sizeof(struct walker) + workload_word_bytes(workload), start, event, finish};
    fw_setup_set_lookahead(run, fw_real(workload->lookahead));
    fw_add_lps(run, &type, "walker", workload->lps, workload);
}

static const fw_option options[] = {WORKLOAD_OPTIONS, {0}};

FW_MODEL(.name = "phold", .help = "The PHOLD benchmark: events hop between LPs at random.", .options = options,
         .options_size = sizeof(struct workload), .setup = setup, .end = "100");
