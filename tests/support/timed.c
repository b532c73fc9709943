/* The weather for predicting speed. A tick is a picosecond on a rank's own clock, which advances by the machine's price
 * for all that the rank does. The rank whose clock is earliest runs, until it could miss what another is yet to send.
 */
#include "engine/budget.h"
#include "tests/support/network.h"

static const double ticks_in_second = 1e12;

/* A vote goes up a binomial tree and its total comes down, and a rank passes either on only when it looks. */
struct slip {
    uint64_t round, due;
    struct ballot ballot;
};

struct station {
    uint64_t clock;
    uint64_t charged; /* events, run or undone */
    uint64_t votes, control_messages;
    int step; /* the distance to the child whose vote is awaited */
    struct slip up, down;
    struct ballot total;
    size_t waiting_bytes; /* in the parcels for it */
    size_t most_bytes;
};

struct climate {
    struct station *stations;
    uint64_t horizon; /* of the node that is running */
};

static struct station *station_at(const struct node *node, int rank)
{
    return &((struct climate *)node->network->climate)->stations[rank];
}

static struct station *station_of(const struct node *node)
{
    return station_at(node, node->transport.rank);
}

static const struct machine *machine_of(const struct node *node)
{
    return node->network->trial.machine;
}

static uint64_t ticks(double seconds)
{
    return (uint64_t)(seconds * ticks_in_second);
}

static uint64_t charge(struct node *node, double seconds)
{
    struct station *station = station_of(node);
    const struct rank *rank = node->rank;
    uint64_t events =
        rank ? rank->executed + rank->figures.rolled_back_events + rank->figures.replayed_events : station->charged;
    if (events > station->charged) {
        double jitter = machine_of(node)->jitter;
        seconds += (double)(events - station->charged) * machine_of(node)->event *
                   g_rand_double_range(node->network->random, 1 - jitter, 1 + jitter);
        station->charged = events;
    }
    return station->clock += ticks(seconds);
}

static uint64_t now(struct node *node)
{
    if (charge(node, 0) >= ((struct climate *)node->network->climate)->horizon)
        fiber_give_way(&node->fiber);
    return station_of(node)->clock;
}

static double price_of(const struct node *node, size_t size)
{
    return machine_of(node)->message + machine_of(node)->byte * (double)size;
}

static uint64_t transmit(struct node *node, size_t size)
{
    return charge(node, price_of(node, size)) + ticks(machine_of(node)->latency);
}

static size_t buffer_bytes(const struct parcel *parcel)
{
    return MAX(parcel->size, BATCH_BYTES);
}

static uint64_t dispatch(struct node *node, int to, struct parcel *parcel)
{
    station_at(node, to)->waiting_bytes += buffer_bytes(parcel);
    return transmit(node, parcel->size);
}

static uint64_t relay(struct node *node, size_t size, unsigned hops)
{
    station_of(node)->control_messages += hops;
    return transmit(node, size) + (hops - 1) * ticks(2 * price_of(node, size) + machine_of(node)->latency);
}

static void note_arrival(struct node *node, size_t size)
{
    if (node->lent) /* and not a collective step, since those follow an empty look */
        station_of(node)->waiting_bytes -= buffer_bytes(node->lent);
    charge(node, price_of(node, size));
}

static void sleep_for(struct transport *transport, double seconds)
{
    charge(node_of(transport), seconds);
    now(node_of(transport));
}

/* Looking more often than this would only take longer to simulate. */
static void wait(struct node *node)
{
    sleep_for(&node->transport, machine_of(node)->latency / 2);
}

static void idle(struct transport *transport, unsigned times G_GNUC_UNUSED)
{
    wait(node_of(transport));
}

static double seconds(struct transport *transport)
{
    return (double)charge(node_of(transport), 0) / ticks_in_second;
}

/* ---- Rounds ---- */

static void note_memory(struct node *node)
{
    const struct rank *rank = node->rank;
    struct station *station = station_of(node);
    size_t bytes = sizeof *rank + budget_live_bytes(rank) + station->waiting_bytes;
    for (const struct outbox *outbox = rank->mail.oldest; outbox; outbox = outbox->next)
        bytes += (size_t)(outbox->limit - outbox->batch);
    station->most_bytes = MAX(station->most_bytes, bytes);
}

static void vote(struct transport *transport, const struct ballot *ballot)
{
    struct station *station = station_of(node_of(transport));
    station->total = *ballot;
    station->votes++;
    station->step = 1;
}

static void send_slip(struct node *node, struct slip *slip)
{
    struct station *station = station_of(node);
    *slip = (struct slip){station->votes, relay(node, sizeof station->total, 1), station->total};
}

static bool receive_slip(struct node *node, const struct slip *slip)
{
    uint64_t clock = now(node);
    bool is_there = slip->round == station_of(node)->votes && slip->due <= clock;
    charge(node, is_there ? price_of(node, sizeof slip->ballot) : machine_of(node)->look);
    return is_there;
}

static bool tally(struct transport *transport, struct ballot *total)
{
    struct node *node = node_of(transport);
    struct station *station = station_of(node);
    node_find_rank(node, total);
    int rank = transport->rank, reach = rank ? rank & -rank : transport->ranks;
    for (; station->step < reach && rank + station->step < transport->ranks; station->step *= 2) {
        const struct slip *slip = &station_at(node, rank + station->step)->up;
        if (!receive_slip(node, slip))
            return false;
        ballot_combine(&station->total, &slip->ballot);
    }
    if (rank && station->up.round != station->votes)
        send_slip(node, &station->up);
    if (rank && !receive_slip(node, &station->down))
        return false;
    *total = station->total = rank ? station->down.ballot : station->total;
    for (int step = station->step / 2; step > 0; step /= 2)
        send_slip(node, &station_at(node, rank + step)->down);
    note_memory(node);
    return true;
}

/* ---- The run ---- */

static int compare_clocks(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED)
{
    uint64_t a = station_of(left)->clock, b = station_of(right)->clock;
    return (a != b ? a < b : left < right) ? -1 : 1;
}

static void run(struct network *network)
{
    int ranks = network->trial.ranks;
    g_autofree struct station *stations = g_new0(struct station, ranks);
    g_autoptr(GSequence) by_clock = g_sequence_new(NULL);
    struct climate climate = {stations};
    network->climate = &climate;
    for (struct node *node = network->nodes; node < network->nodes + ranks; node++)
        g_sequence_append(by_clock, node);
    while (!g_sequence_is_empty(by_clock)) {
        GSequenceIter *first = g_sequence_get_begin_iter(by_clock), *second = g_sequence_iter_next(first);
        climate.horizon = g_sequence_iter_is_end(second)
                              ? UINT64_MAX
                              : station_of(g_sequence_get(second))->clock + ticks(network->trial.machine->latency);
        if (fiber_resume(&((struct node *)g_sequence_get(first))->fiber))
            g_sequence_sort_changed(first, compare_clocks, NULL);
        else
            g_sequence_remove(first);
    }
    for (const struct station *station = stations; station < stations + ranks; station++) {
        network->outcome->most_bytes = MAX(network->outcome->most_bytes, station->most_bytes);
        network->outcome->most_control_messages =
            MAX(network->outcome->most_control_messages, station->control_messages);
    }
    network->climate = NULL;
}

const struct weather timed_weather = {
    {.vote = vote, .tally = tally, .idle = idle, .seconds = seconds, .sleep = sleep_for},
    run,
    now,
    dispatch,
    relay,
    note_arrival,
    wait};
