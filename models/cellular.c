/* A cellular network on a torus. A new call that finds every channel of its cell busy is lost. A caller who moves asks
 * the next cell for a channel, and keeps the old one if there is none. The network is then a reversible Markov chain,
 * so Erlang's B formula gives the chance of both refusals exactly, however fast the callers move. */
#include <fedwarp/engine.h>

enum kind { NEW_CALL, HANG_UP, MOVE, ASK_FOR_CHANNEL, GRANTED, REFUSED };

enum { WAYS = 4 };

struct network {
    int64_t side, channels;
    double erlangs, mobility;
};

struct cell {
    int64_t busy;
};

static void await_call(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, 1 / network->erlangs)), NEW_CALL, NULL, 0);
}

/* A call ends at the rate 1 and moves at the rate `mobility`. Neither has a memory, so a call needs no state. */
static void carry_call(fw_lp *lp)
{
    double rate = 1 + ((const struct network *)lp->parameters)->mobility;
    enum kind next = fw_random_uniform(lp, 0, rate) < 1 ? HANG_UP : MOVE;
    fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, 1 / rate)), next, NULL, 0);
}

static bool admit(fw_lp *lp, const char *refusals)
{
    struct cell *self = lp->state;
    bool has_room = self->busy < ((const struct network *)lp->parameters)->channels;
    fw_result_mean(lp, refusals, !has_room);
    if (has_room) {
        self->busy++;
        carry_call(lp);
    }
    return has_room;
}

static fw_id neighbour(const struct network *network, fw_id cell, int64_t way)
{
    int64_t side = network->side, place[2] = {cell % side, cell / side};
    place[way / 2] += way % 2 ? 1 : side - 1;
    return (fw_id)(place[0] % side + place[1] % side * side);
}

static void event(fw_lp *lp, const fw_event *news)
{
    switch ((enum kind)news->kind) {
    case NEW_CALL:
        admit(lp, "blocking");
        await_call(lp);
        break;
    case MOVE:
        fw_send(lp, neighbour(lp->parameters, lp->id, fw_random_integer(lp, 0, WAYS - 1)), lp->now, ASK_FOR_CHANNEL,
                NULL, 0);
        break;
    case ASK_FOR_CHANNEL:
        fw_send(lp, news->sender, lp->now, admit(lp, "handover_blocking") ? GRANTED : REFUSED, NULL, 0);
        break;
    case REFUSED:
        carry_call(lp);
        break;
    case GRANTED:
    case HANG_UP:
        ((struct cell *)lp->state)->busy--;
        break;
    }
}

static void setup(fw_setup *run, const void *options)
{
    struct network *network = fw_setup_allocate(run, sizeof *network);
    *network = *(const struct network *)options;
    fw_add_lps(run, &(fw_lp_type){"cell", sizeof(struct cell), await_call, event}, "cell",
               network->side * network->side, network);
    for (fw_id cell = 0; fw_setup_wants_links(run) && cell < network->side * network->side; cell++)
        for (int64_t way = 0; way < WAYS; way++)
            fw_setup_link(run, cell, neighbour(network, cell, way), 1);
}

#define FIELD(name) offsetof(struct network, name)
static const fw_option options[] = {
    {"side", FW_INTEGER, FIELD(side), "32", "cells along each side of the torus", .min = 2, .max = 60000},
    {"channels", FW_INTEGER, FIELD(channels), "10", "channels of a cell", .min = 1, .max = 1e9},
    {"erlangs", FW_REAL, FIELD(erlangs), "7", "new calls at a cell in a unit of time", .min = 1e-6, .max = 1e9},
    {"mobility", FW_REAL, FIELD(mobility), "0.5", "moves of a caller in a unit of time", .max = 1e6},
    {0},
};

FW_MODEL(.name = "cellular",
         .help = "A cellular network with blocked calls and hand-overs.\n"
                 "The unit of time is the mean length of a call. For 10 channels and 7 erlangs theory blocks 0.078741.",
         .options = options, .options_size = sizeof(struct network), .setup = setup, .end = "200", .warm_up = "10");
