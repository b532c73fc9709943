/* PHOLD with work in each event. A hot spot, which may move, gets a share of the events. */
#include <fedwarp/engine.h>

struct options {
    int64_t lps, work;
    double hot_share, hot_width, drift;
};

static void hop(fw_lp *lp)
{
    const struct options *options = lp->parameters;
    double place = fw_random_uniform(lp, 0, 1);
    if (fw_random_uniform(lp, 0, 1) < options->hot_share)
        place = place * options->hot_width + options->drift * lp->now.real;
    fw_id to = (fw_id)((int64_t)(place * (double)options->lps) % options->lps);
    fw_send(lp, to, fw_after(lp, 0.1 + fw_random_exponential(lp, 1)), 0, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *arrival __attribute__((unused)))
{
    uint64_t *hash = lp->state;
    for (int64_t i = 0; i < ((const struct options *)lp->parameters)->work; i++)
        *hash = (*hash ^ *hash >> 29) * 0x9fb21c651e98df25 + 1;
    hop(lp);
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "hashes", (int64_t)(*(uint64_t *)lp->state >> 32));
}

static void setup(fw_setup *run, const void *options)
{
    fw_add_lps(run, &(fw_lp_type){"node", sizeof(uint64_t), hop, event, finish}, "nodes",
               ((const struct options *)options)->lps, options);
}

#define FIELD(name) offsetof(struct options, name)

static const fw_option options[] = {
    {"lps", FW_INTEGER, FIELD(lps), "4096", "how many"},
    {"work", FW_INTEGER, FIELD(work), "0", "rounds of hashing in each event"},
    {"hot-share", FW_REAL, FIELD(hot_share), "0", "of the events, that go to the hot spot"},
    {"hot-width", FW_REAL, FIELD(hot_width), "0.5", "the share of the LPs that it covers"},
    {"drift", FW_REAL, FIELD(drift), "0", "how far it moves in a unit of time"},
    {0},
};

FW_MODEL(.name = "lopsided", .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "30");
