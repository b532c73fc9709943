/* PHOLD with the things that real models add: work, hot LPs, wild delays, large payloads and output. */
#include <fedwarp/engine.h>
#include <inttypes.h>
#include <math.h>

struct load {
    int64_t lps, population, hot_lps, work, payload, lines;
    double remote, lookahead, hot_share, drift, decades, first_half;
    const void *bytes;
};

struct worker {
    uint64_t mixture;
};

static double delay(fw_lp *lp, const struct load *load)
{
    return load->lookahead +
           (load->decades ? pow(10, fw_random_uniform(lp, -load->decades, 0)) : fw_random_exponential(lp, 1));
}

static fw_id destination(fw_lp *lp, const struct load *load)
{
    double draw = fw_random_uniform(lp, 0, 1);
    if (draw < load->hot_share)
        return (fw_id)(((int64_t)(load->drift * lp->now.real) + fw_random_integer(lp, 0, load->hot_lps - 1)) %
                       load->lps);
    return draw < load->hot_share + load->remote ? (fw_id)fw_random_integer(lp, 0, load->lps - 1) : lp->id;
}

static void start(fw_lp *lp)
{
    const struct load *load = lp->parameters;
    for (int64_t i = 0; i < load->population; i++)
        fw_send(lp, lp->id, fw_after(lp, delay(lp, load)), 0, load->bytes, load->payload);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct worker *self = lp->state;
    const struct load *load = lp->parameters;
    double share = lp->index < load->lps / 2 ? load->first_half : 1 - load->first_half;
    uint64_t mixture = self->mixture + arrival->sender + 1;
    for (int64_t round = (int64_t)(2 * share * (double)load->work); round > 0; round--)
        mixture = (mixture ^ mixture >> 29) * 0xbf58476d1ce4e5b9;
    self->mixture = mixture;
    for (int64_t i = 0; i < load->lines; i++)
        fw_print(lp, "%.6f: %u has heard from %u, and now holds %016" PRIx64 "\n", lp->now.real, lp->id,
                 arrival->sender, mixture);
    fw_id to = destination(lp, load);
    fw_send(lp, to, fw_after(lp, delay(lp, load)), 0, arrival->data, arrival->size);
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "checksum", (uint16_t)((const struct worker *)lp->state)->mixture);
}

static void setup(fw_setup *run, const void *options)
{
    struct load *load = fw_setup_allocate(run, sizeof *load);
    *load = *(const struct load *)options;
    load->bytes = fw_setup_allocate(run, load->payload);
    fw_setup_set_lookahead(run, fw_real(load->lookahead));
    fw_add_lps(run, &(fw_lp_type){"worker", sizeof(struct worker), start, event, finish}, "worker", load->lps, load);
}

#define FIELD(name) offsetof(struct load, name)
static const fw_option options[] = {
    {"lps", FW_INTEGER, FIELD(lps), "1024", "number of LPs", .min = 1, .max = 4e9},
    {"population", FW_INTEGER, FIELD(population), "16", "events that each LP starts with", .max = 1e9},
    {"remote", FW_REAL, FIELD(remote), "0.25", "chance of a hop to an LP drawn from all", .max = 1},
    {"lookahead", FW_REAL, FIELD(lookahead), "0", "least delay of a hop", .max = INFINITY},
    {"decades", FW_REAL, FIELD(decades), "0", "powers of ten that further delays span; 0 for exponential", .max = 300},
    {"hot-share", FW_REAL, FIELD(hot_share), "0", "chance of a hop to a hot LP", .max = 1},
    {"hot-lps", FW_INTEGER, FIELD(hot_lps), "4", "how many neighbouring LPs are hot", .min = 1, .max = 4e9},
    {"drift", FW_REAL, FIELD(drift), "0", "LPs that the hot spot passes in a unit of time", .max = 1e6},
    {"work", FW_INTEGER, FIELD(work), "0", "mean rounds of arithmetic in an event", .max = 1e12},
    {"first-half", FW_REAL, FIELD(first_half), "0.5", "share of that work in the first half of the LPs", .max = 1},
    {"payload", FW_BYTES, FIELD(payload), "0", "size of an event", .max = FW_MAX_PAYLOAD},
    {"lines", FW_INTEGER, FIELD(lines), "0", "lines that an event prints", .max = 1e6},
    {0},
};

FW_MODEL(.name = "uneven", .help = "PHOLD with work, hot LPs, wild delays, large payloads or output.",
         .options = options, .options_size = sizeof(struct load), .setup = setup, .end = "100");
