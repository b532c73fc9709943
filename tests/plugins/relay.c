/* A baton goes round the LPs, and checks that it does so in causal order. Meanwhile each LP has a timer for later. */
#include <fedwarp/engine.h>

enum mistake { NONE, PAST, NOBODY };
enum { BATON, LATER };

struct options {
    int64_t lps, hops, stride, print_every;
    double delay;
    int mistake;
};

struct runner {
    int64_t last_hop;
    fw_timer timeout;
};

static void start(fw_lp *lp)
{
    fw_send(lp, lp->id, fw_real(1.5), LATER, NULL, 0);
    if (lp->id == 0)
        fw_send(lp, 0, fw_real(1), BATON, &(int64_t){1}, sizeof(int64_t));
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    const struct options *options = lp->parameters;
    struct runner *self = lp->state;
    if (arrival->kind != BATON)
        return;
    int64_t hop = *(const int64_t *)arrival->data;
    if (hop <= self->last_hop)
        fw_fail(lp, "out of order");
    self->last_hop = hop;
    fw_timer_cancel(lp, &self->timeout);
    self->timeout = fw_timer_set(lp, fw_after(lp, 1e12), LATER, NULL, 0);
    fw_result_count(lp, "hops", 1);
    if (hop % options->print_every == 0)
        fw_print(lp, "hop %ld at LP %u\n", (long)hop, lp->id);

    fw_id next = (fw_id)((lp->id + options->stride) % options->lps);
    if (hop++ < options->hops)
        fw_send(lp, next, fw_after(lp, options->delay), BATON, &hop, sizeof hop);
    else if (options->mistake != NONE)
        fw_send(lp, options->mistake == NOBODY ? 99 : next, fw_after(lp, options->mistake == PAST ? -1 : 0), 0, NULL,
                0);
}

static void setup(fw_setup *run, const void *options)
{
    fw_lp_type type = {"runner", sizeof(struct runner), start, event};
    fw_add_lps(run, &type, "team", ((const struct options *)options)->lps, options);
}

static const fw_option options[] = {
    {"lps", FW_INTEGER, offsetof(struct options, lps), "10", "runners"},
    {"hops", FW_INTEGER, offsetof(struct options, hops), "100", "hops in all"},
    {"stride", FW_INTEGER, offsetof(struct options, stride), "3", "how far the baton goes"},
    {"print-every", FW_INTEGER, offsetof(struct options, print_every), "25", "hops between lines"},
    {"delay", FW_REAL, offsetof(struct options, delay), "1", "of a hop"},
    {"mistake", FW_CHOICE, offsetof(struct options, mistake), "none", "at the last hop", .choices = "none|past|nobody"},
    {0},
};

FW_MODEL(.name = "relay", .help = "A relay race.", .options = options, .options_size = sizeof(struct options),
         .setup = setup, .end = "1e9");
