/* Queues in a row. Nothing ever reaches the source, so nothing but the engine holds it back. */
#include <fedwarp/engine.h>

enum { ARRIVAL, DEPARTURE };

struct options {
    int64_t stations;
};

struct station {
    int64_t waiting;
};

static void start(fw_lp *lp)
{
    if (lp->id == 0)
        fw_send(lp, 0, fw_real(0), DEPARTURE, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct station *self = lp->state;
    bool is_source = lp->id == 0, is_last = lp->id == ((const struct options *)lp->parameters)->stations;
    if (arrival->kind == DEPARTURE && !is_last)
        fw_send(lp, lp->id + 1, lp->now, ARRIVAL, NULL, 0);
    self->waiting += arrival->kind == ARRIVAL ? 1 : -1;
    if (is_source || (arrival->kind == ARRIVAL ? self->waiting == 1 : self->waiting > 0))
        fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, is_source ? 1 : 0.8)), DEPARTURE, NULL, 0);
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "waiting", lp->id ? ((const struct station *)lp->state)->waiting : 0);
}

static void setup(fw_setup *run, const void *options)
{
    fw_lp_type type = {"station", sizeof(struct station), start, event, finish};
    fw_add_lps(run, &type, "line", 1 + ((const struct options *)options)->stations, options);
}

static const fw_option options[] = {
    {"stations", FW_INTEGER, offsetof(struct options, stations), "15", "after the source", .min = 1, .max = 1e6},
    {0},
};

FW_MODEL(.name = "tandem", .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "1e5");
