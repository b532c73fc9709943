/* Quiet, and then one LP sends to very many. One of those is the next to do so. */
#include <fedwarp/engine.h>

enum kind { NEWS, BURST };
enum { EVERYONE = 1 };

struct storm {
    int64_t lps, fan_out;
    double spread;
    bool multicast;
};

static void start(fw_lp *lp)
{
    if (((const struct storm *)lp->parameters)->multicast)
        fw_group_join(lp, EVERYONE);
    if (lp->index == 0)
        fw_send(lp, lp->id, fw_after(lp, 0.5), BURST, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    const struct storm *storm = lp->parameters;
    ++*(int64_t *)lp->state;
    if (arrival->kind == NEWS)
        return;
    if (storm->multicast)
        fw_multicast(lp, EVERYONE, fw_after(lp, storm->spread), NEWS, NULL, 0);
    else
        for (int64_t i = 0; i < storm->fan_out; i++)
            fw_send(lp, (fw_id)(i % storm->lps), fw_after(lp, fw_random_uniform(lp, 0, storm->spread)), NEWS, NULL, 0);
    fw_send(lp, (fw_id)fw_random_integer(lp, 0, storm->lps - 1), fw_after(lp, 1), BURST, NULL, 0);
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "events", *(const int64_t *)lp->state);
}

static void setup(fw_setup *run, const void *options)
{
    struct storm *storm = fw_setup_allocate(run, sizeof *storm);
    *storm = *(const struct storm *)options;
    fw_add_lps(run, &(fw_lp_type){"listener", sizeof(int64_t), start, event, finish}, "listener", storm->lps, storm);
}

#define FIELD(name) offsetof(struct storm, name)
static const fw_option options[] = {
    {"lps", FW_INTEGER, FIELD(lps), "10000", "number of LPs", .min = 1, .max = 4e9},
    {"fan-out", FW_INTEGER, FIELD(fan_out), "10000", "events in a burst, to one LP after another", .max = 1e9},
    {"multicast", FW_SWITCH, FIELD(multicast), "off", "make a burst one multicast to all"},
    {"spread", FW_REAL, FIELD(spread), "0", "time over which a burst arrives; there is one in each unit", .max = 1e9},
    {0},
};

FW_MODEL(.name = "bursts", .help = "One LP at a time sends to very many.", .options = options,
         .options_size = sizeof(struct storm), .setup = setup, .end = "100");
