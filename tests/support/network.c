#include "tests/support/network.h"

#include "engine/run.h"

#include <stdlib.h>

/* A run that takes more turns than this is taken to hang. */
static const uint64_t most_turns = 400000000;

enum { STACK_BYTES = 256 << 10 };

static struct node *node_of(struct transport *transport)
{
    return (struct node *)transport;
}

/* Mostly short, and now and then very long. */
static uint64_t delay(struct network *network)
{
    double share = g_rand_double(network->random);
    return (uint64_t)(network->longest_delay * share * share * share * share);
}

static void give_way(struct node *node)
{
    inspect_gvt(node);
    plant_in_rank(node);
    if (g_rand_int_range(node->network->random, 0, 16) == 0)
        node->sleeps_until = node->network->now + delay(node->network);
    fiber_give_way(&node->fiber);
}

static void *reserve(struct transport *transport G_GNUC_UNUSED, size_t size)
{
    return ((struct parcel *)g_malloc(sizeof(struct parcel) + size))->bytes;
}

static int compare_parcels(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED)
{
    const struct parcel *a = left, *b = right;
    return (a->due != b->due ? a->due < b->due : a->number < b->number) ? -1 : 1;
}

static void send(struct transport *transport, int to, void *buffer, size_t size)
{
    struct network *network = node_of(transport)->network;
    struct node *receiver = &network->nodes[to];
    struct parcel *parcel = (struct parcel *)buffer - 1;
    uint64_t due = network->now + delay(network), *last_due = &receiver->last_due[transport->rank];
    parcel->due = *last_due = MAX(due, *last_due);
    parcel->size = size;
    plant_in_parcel(network, parcel);
    parcel->number = network->parcels_sent++;
    g_sequence_insert_sorted(receiver->parcels, parcel, compare_parcels, NULL);
}

static const void *receive(struct transport *transport, size_t *size)
{
    struct node *node = node_of(transport);
    g_clear_pointer(&node->lent, g_free);
    GSequenceIter *next = g_sequence_get_begin_iter(node->parcels);
    if (g_sequence_iter_is_end(next) || ((struct parcel *)g_sequence_get(next))->due > node->network->now)
        return NULL;
    node->lent = g_sequence_get(next);
    g_sequence_remove(next);
    *size = node->lent->size;
    return node->lent->bytes;
}

static void vote(struct transport *transport, const struct ballot *ballot)
{
    struct node *node = node_of(transport);
    struct network *network = node->network;
    size_t round = node->votes++ % 2;
    if (network->votes[round]++ % (uint64_t)transport->ranks == 0)
        network->totals[round] = *ballot;
    else
        ballot_combine(&network->totals[round], ballot);
    /* A rank that is over its limit has everything cancelled, whether or not it would take a small model so far. */
    if (network->trial.settings.memory_limit && transport->rank == 0 && g_rand_int_range(network->random, 0, 30) == 0)
        network->totals[round].alarms |= ALARM_MEMORY;
    plant_review(network, &network->totals[round], transport->rank);
    node->tally_due = UINT64_MAX;
}

static bool tally(struct transport *transport, struct ballot *total)
{
    struct node *node = node_of(transport);
    struct network *network = node->network;
    node->rank = (struct rank *)((char *)total - offsetof(struct rank, ballot));
    give_way(node);
    size_t round = (node->votes - 1) % 2;
    if (node->tally_due == UINT64_MAX && network->votes[round] % (uint64_t)transport->ranks == 0)
        node->tally_due = network->now + delay(network) / 2;
    if (network->now < node->tally_due)
        return false;
    *total = network->totals[round];
    plant_in_total(network, total);
    return true;
}

static GBytes *wait_for(struct node *node, GQueue *queue)
{
    while (g_queue_is_empty(queue))
        fiber_give_way(&node->fiber);
    return g_queue_pop_head(queue);
}

static GPtrArray *gather(struct transport *transport, GBytes *part)
{
    struct node *node = node_of(transport);
    node->rank = NULL; /* it may be about to end */
    g_queue_push_tail(&node->gathered, g_bytes_ref(part));
    if (transport->rank != 0)
        return NULL;
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int from = 0; from < transport->ranks; from++)
        g_ptr_array_add(parts, wait_for(node, &node->network->nodes[from].gathered));
    return parts;
}

static GBytes *broadcast(struct transport *transport, int from, GBytes *bytes)
{
    struct node *node = node_of(transport);
    for (int to = 0; transport->rank == from && to < transport->ranks; to++)
        g_queue_push_tail(&node->network->nodes[to].broadcasts, g_bytes_ref(bytes));
    return wait_for(node, &node->broadcasts);
}

static uint64_t reduce(struct transport *transport, enum reduction reduction, uint64_t value)
{
    g_autoptr(GBytes) own = g_bytes_new(&value, sizeof value);
    g_autoptr(GPtrArray) parts = gather(transport, own);
    for (guint i = 1; parts && i < parts->len; i++) {
        uint64_t other = *(const uint64_t *)g_bytes_get_data(parts->pdata[i], NULL);
        value = reduction == REDUCE_SUM ? value + other : MAX(value, other);
    }
    g_autoptr(GBytes) total = g_bytes_new(&value, sizeof value), shared = broadcast(transport, 0, total);
    return *(const uint64_t *)g_bytes_get_data(shared, NULL);
}

static void idle(struct transport *transport G_GNUC_UNUSED, unsigned times G_GNUC_UNUSED)
{
}

static double seconds(struct transport *transport)
{
    struct node *node = node_of(transport);
    return 1e-6 * (double)node->network->now + 1e-8 * (double)++node->clock_readings;
}

/* Unless the run is paced, a sleep is cut short, to save turns. */
static void sleep_for(struct transport *transport, double time)
{
    struct node *node = node_of(transport);
    node->sleeps_until =
        node->network->now + (uint64_t)(1e6 * time) / (node->network->trial.settings.real_time > 0 ? 1 : 50) + 1;
    fiber_give_way(&node->fiber);
}

static void run_node(void *argument)
{
    struct node *node = argument;
    const struct trial *trial = &node->network->trial;
    node->report = run_on(&node->transport, trial->model, trial->options, &trial->settings);
}

static void take_turns(struct network *network)
{
    int ranks = network->trial.ranks;
    for (int running = ranks; running > 0; network->now++) {
        int first = g_rand_int_range(network->random, 0, ranks);
        for (int i = 0; i < ranks; i++) {
            struct node *node = &network->nodes[(first + i) % ranks];
            if (!node->report && node->sleeps_until <= network->now)
                running -= !fiber_resume(&node->fiber);
        }
        if (network->now * (uint64_t)ranks > most_turns)
            g_error("the run on %d ranks with seed %u hangs", ranks, network->trial.seed);
    }
}

fw_report *network_run(struct trial trial, bool *gvt_was_early)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(trial.seed);
    struct node *nodes = g_new0(struct node, trial.ranks);
    struct network network = {trial, random, nodes, .longest_delay = 1U << g_rand_int_range(random, 1, 7)};
    for (int rank = 0; rank < trial.ranks; rank++) {
        nodes[rank] = (struct node){.transport = {rank, trial.ranks, reserve, send, receive, vote, tally, gather,
                                                  broadcast, reduce, idle, seconds, sleep_for},
                                    .network = &network,
                                    .parcels = g_sequence_new(NULL),
                                    .last_due = g_new0(uint64_t, trial.ranks),
                                    .fiber.stack = {g_malloc(STACK_BYTES), STACK_BYTES}};
        fiber_prepare(&nodes[rank].fiber, run_node, &nodes[rank]);
    }
    take_turns(&network);

    fw_report *report = nodes[0].report;
    for (struct node *node = nodes; node < nodes + trial.ranks; node++) {
        if (!report || !node->report || !g_sequence_is_empty(node->parcels) || node->report->status != report->status)
            g_error("with seed %u, a rank has unread letters or another status", trial.seed);
        if (node != nodes)
            fw_report_free(node->report);
        g_free(node->fiber.stack.start);
        g_sequence_free(node->parcels);
        g_free(node->last_due);
        g_free(node->lent);
    }
    g_free(nodes);
    *gvt_was_early = network.gvt_was_early;
    return report;
}
