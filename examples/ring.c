/* Jobs go round a ring of stations. */
#include <fedwarp/engine.h>

struct options {
    int64_t stations;
};

struct station {
    int64_t visits;
};

static void pass_on(fw_lp *lp, int64_t job)
{
    const struct options *options = lp->parameters;
    fw_id next = (fw_id)((lp->id + 1) % options->stations);
    fw_send(lp, next, fw_after(lp, fw_random_exponential(lp, 1)), 0, &job, sizeof job);
}

static void start(fw_lp *lp)
{
    pass_on(lp, lp->id);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct station *self = lp->state;
    int64_t job = *(const int64_t *)arrival->data;
    if (++self->visits % 400 == 0 && lp->id == 0)
        fw_print(lp, "job %d is visitor %d, at time %.1f\n", (int)job, (int)self->visits, lp->now.real);
    fw_result_count(lp, "visits", 1);
    pass_on(lp, job);
}

static void setup(fw_setup *run, const void *options)
{
    fw_lp_type station = {"station", sizeof(struct station), start, event};
    fw_add_lps(run, &station, "ring", ((const struct options *)options)->stations, options);
}

static const fw_option options[] = {
    FW_OPTION(struct options, stations, "100", "stations in the ring", .min = 1, .max = 1e9),
    {0},
};

FW_MODEL(.name = "ring", .help = "Jobs go round a ring.", .options = options, .options_size = sizeof(struct options),
         .setup = setup, .end = "1000");
