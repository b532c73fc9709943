/* An open Jackson network. Jobs come to each station from outside, wait their turn at its one server, and then go on to
 * any station or leave. By Jackson's theorem each station behaves as an M/M/1 queue, with load / (1 - load) jobs. */
#include <fedwarp/engine.h>

enum kind { FROM_OUTSIDE, FROM_STATION, DONE };

struct network {
    int64_t stations;
    double load, onward;
};

/* Jobs are served in order, so a job's departure is known when it arrives, and no list of them is needed. */
struct station {
    double free_at;
};

static void await_job(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    double rate = network->load * (1 - network->onward);
    fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, 1 / rate)), FROM_OUTSIDE, NULL, 0);
}

/* A job is the time at which it entered the network. */
static void serve(fw_lp *lp, double entered)
{
    struct station *self = lp->state;
    const struct network *network = lp->parameters;
    self->free_at = (self->free_at > lp->now.real ? self->free_at : lp->now.real) + fw_random_exponential(lp, 1);
    bool goes_on = fw_random_uniform(lp, 0, 1) < network->onward;
    fw_id next = goes_on ? (fw_id)fw_random_integer(lp, 0, network->stations - 1) : lp->id;
    fw_send(lp, next, fw_real(self->free_at), goes_on ? FROM_STATION : DONE, &entered, sizeof entered);
}

static void event(fw_lp *lp, const fw_event *job)
{
    double share = 1.0 / (double)((const struct network *)lp->parameters)->stations;
    if (job->kind == FROM_OUTSIDE) {
        fw_result_level_add(lp, "jobs_at_a_station", share);
        serve(lp, lp->now.real);
        await_job(lp);
    } else if (job->kind == FROM_STATION) {
        serve(lp, *(const double *)job->data);
    } else {
        fw_result_level_add(lp, "jobs_at_a_station", -share);
        fw_result_histogram(lp, "time_in_network", lp->now.real - *(const double *)job->data);
    }
}

static void setup(fw_setup *run, const void *options)
{
    struct network *network = fw_setup_allocate(run, sizeof *network);
    *network = *(const struct network *)options;
    fw_add_lps(run, &(fw_lp_type){"station", sizeof(struct station), await_job, event}, "station", network->stations,
               network);
}

#define FIELD(name) offsetof(struct network, name)
static const fw_option options[] = {
    {"stations", FW_INTEGER, FIELD(stations), "256", "number of stations", .min = 1, .max = 4e9},
    {"load", FW_REAL, FIELD(load), "0.8", "share of the time that a server is busy", .min = 1e-6, .max = 10},
    {"onward", FW_REAL, FIELD(onward), "0.5", "chance that a job goes on to another station", .max = 0.9999},
    {0},
};

FW_MODEL(.name = "jackson",
         .help = "An open Jackson network of M/M/1 queues.\n"
                 "The unit of time is the mean service time. At load 0.8 theory gives 4 jobs at a station.",
         .options = options, .options_size = sizeof(struct network), .setup = setup, .end = "10000", .warm_up = "500");
