/* The weather for finding faults. A tick is a turn for every rank, which gives way whenever it looks at a GVT round. */
#include "tests/support/network.h"

/* A run that takes more turns than this is taken to hang. */
static const uint64_t most_turns = 400000000;

struct station {
    struct position checked; /* its GVT when that was last checked */
    uint64_t *last_due;      /* by sender */
    uint64_t votes, tally_due, clock_readings;
    uint64_t sleeps_until;
};

struct climate {
    uint64_t now;
    uint32_t longest_delay;
    struct ballot totals[2]; /* by the parity of the round */
    uint64_t votes[2];
    struct station *stations;
};

static struct climate *climate_of(const struct node *node)
{
    return node->network->climate;
}

static struct station *station_of(const struct node *node)
{
    return &climate_of(node)->stations[node->transport.rank];
}

static uint64_t now(struct node *node)
{
    return climate_of(node)->now;
}

static bool happens(const struct node *node, int one_in)
{
    return g_rand_int_range(node->network->random, 0, one_in) == 0;
}

/* Mostly short, and now and then very long. */
static uint64_t delay(const struct node *node)
{
    double share = g_rand_double(node->network->random);
    return (uint64_t)(climate_of(node)->longest_delay * share * share * share * share);
}

static void give_way(struct node *node)
{
    struct station *station = station_of(node);
    if (!position_equal(&station->checked, &node->rank->gvt.value)) {
        station->checked = node->rank->gvt.value;
        node->network->outcome->gvt_was_early |= gvt_is_early(node->network, &station->checked);
    }
    plant_in_rank(node);
    if (happens(node, 16))
        station->sleeps_until = now(node) + delay(node);
    node->transport.is_congested = happens(node, 64);
    fiber_give_way(&node->fiber);
}

static uint64_t dispatch(struct node *node, int to, struct parcel *parcel)
{
    uint64_t due = now(node) + delay(node), *last_due = &climate_of(node)->stations[to].last_due[node->transport.rank];
    plant_in_parcel(node->network, parcel);
    return *last_due = MAX(due, *last_due);
}

static uint64_t relay(struct node *node G_GNUC_UNUSED, size_t size G_GNUC_UNUSED, unsigned hops G_GNUC_UNUSED)
{
    return 0;
}

static void note_arrival(struct node *node G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
}

static void wait(struct node *node)
{
    fiber_give_way(&node->fiber);
}

static void vote(struct transport *transport, const struct ballot *ballot)
{
    struct node *node = node_of(transport);
    struct climate *climate = climate_of(node);
    size_t round = station_of(node)->votes++ % 2;
    if (climate->votes[round]++ % (uint64_t)transport->ranks == 0)
        climate->totals[round] = *ballot;
    else
        ballot_combine(&climate->totals[round], ballot);
    /* A rank that is over its limit has everything cancelled, whether or not it would take a small model so far. */
    if (node->network->trial.settings.memory_limit && transport->rank == 0 && happens(node, 30))
        climate->totals[round].alarms |= ALARM_MEMORY;
    plant_review(node->network, &climate->totals[round], transport->rank);
    station_of(node)->tally_due = UINT64_MAX;
}

static bool tally(struct transport *transport, struct ballot *total)
{
    struct node *node = node_of(transport);
    struct station *station = station_of(node);
    node_find_rank(node, total);
    give_way(node);
    size_t round = (station->votes - 1) % 2;
    if (station->tally_due == UINT64_MAX && climate_of(node)->votes[round] % (uint64_t)transport->ranks == 0)
        station->tally_due = now(node) + delay(node) / 2;
    if (now(node) < station->tally_due)
        return false;
    *total = climate_of(node)->totals[round];
    plant_in_total(node->network, total);
    return true;
}

static void idle(struct transport *transport G_GNUC_UNUSED, unsigned times G_GNUC_UNUSED)
{
}

static double seconds(struct transport *transport)
{
    struct node *node = node_of(transport);
    return 1e-6 * (double)now(node) + 1e-8 * (double)++station_of(node)->clock_readings;
}

/* Unless the run is paced, a sleep is cut short, to save turns. */
static void sleep_for(struct transport *transport, double time)
{
    struct node *node = node_of(transport);
    station_of(node)->sleeps_until =
        now(node) + (uint64_t)(1e6 * time) / (node->network->trial.settings.real_time > 0 ? 1 : 50) + 1;
    fiber_give_way(&node->fiber);
}

static void run(struct network *network)
{
    int ranks = network->trial.ranks;
    struct station *stations = g_new0(struct station, ranks);
    uint64_t *last_dues = g_new0(uint64_t, (size_t)ranks * (size_t)ranks);
    struct climate climate = {.longest_delay = 1U << g_rand_int_range(network->random, 1, 7), .stations = stations};
    network->climate = &climate;
    for (int rank = 0; rank < ranks; rank++)
        stations[rank].last_due = last_dues + (size_t)rank * (size_t)ranks;
    for (int running = ranks; running > 0; climate.now++) {
        int first = g_rand_int_range(network->random, 0, ranks);
        for (int i = 0; i < ranks; i++) {
            struct node *node = &network->nodes[(first + i) % ranks];
            if (!node->report && station_of(node)->sleeps_until <= climate.now)
                running -= !fiber_resume(&node->fiber);
        }
        if (climate.now * (uint64_t)ranks > most_turns)
            g_error("the run on %d ranks with seed %u hangs", ranks, network->trial.seed);
    }
    network->climate = NULL;
    g_free(last_dues);
    g_free(stations);
}

const struct weather hostile_weather = {
    {.vote = vote, .tally = tally, .idle = idle, .seconds = seconds, .sleep = sleep_for},
    run,
    now,
    dispatch,
    relay,
    note_arrival,
    wait};
