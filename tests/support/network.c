#include "tests/support/network.h"

#include "engine/collective.h"
#include "engine/run.h"

enum { STACK_BYTES = 256 << 10 };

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
    struct parcel *parcel = (struct parcel *)buffer - 1;
    parcel->size = size;
    parcel->number = network->parcels_sent++;
    parcel->due = network->weather->dispatch(node_of(transport), to, parcel);
    g_sequence_insert_sorted(network->nodes[to].parcels, parcel, compare_parcels, NULL);
}

static const void *receive(struct transport *transport, size_t *size)
{
    struct node *node = node_of(transport);
    g_clear_pointer(&node->lent, g_free);
    uint64_t now = node->network->weather->now(node);
    GSequenceIter *next = g_sequence_get_begin_iter(node->parcels);
    if (g_sequence_iter_is_end(next) || ((struct parcel *)g_sequence_get(next))->due > now)
        return NULL;
    node->lent = g_sequence_get(next);
    g_sequence_remove(next);
    *size = node->lent->size;
    node->network->weather->note_arrival(node, *size);
    return node->lent->bytes;
}

/* ---- Collective steps ---- */

struct note {
    int from;
    uint64_t due;
    GBytes *bytes;
};

static void leave_note(GQueue *queue, struct note note)
{
    g_bytes_ref(note.bytes);
    g_queue_push_tail(queue, g_memdup2(&note, sizeof note));
}

static int is_not_from(gconstpointer note, gconstpointer from)
{
    return ((const struct note *)note)->from != GPOINTER_TO_INT(from);
}

static GBytes *wait_for(struct node *node, GQueue *queue, int from)
{
    const struct weather *weather = node->network->weather;
    GList *found;
    while (!(found = g_queue_find_custom(queue, GINT_TO_POINTER(from), is_not_from)) ||
           ((struct note *)found->data)->due > weather->now(node))
        weather->wait(node);
    g_autofree struct note *note = found->data;
    g_queue_delete_link(queue, found);
    weather->note_arrival(node, g_bytes_get_size(note->bytes));
    return note->bytes;
}

static void hand(struct transport *transport, int to, GBytes *bytes)
{
    struct node *node = node_of(transport);
    uint64_t due = node->network->weather->relay(node, g_bytes_get_size(bytes), 1);
    node->rank = NULL; /* it may be about to end */
    leave_note(&node->network->nodes[to].handed, (struct note){transport->rank, due, bytes});
}

static GBytes *take(struct transport *transport, int from)
{
    node_of(transport)->rank = NULL;
    return wait_for(node_of(transport), &node_of(transport)->handed, from);
}

static GBytes *broadcast(struct transport *transport, int from, GBytes *bytes)
{
    struct node *node = node_of(transport);
    if (transport->rank != from)
        return wait_for(node, &node->broadcasts, from);
    uint64_t due =
        node->network->weather->relay(node, g_bytes_get_size(bytes), g_bit_storage((gulong)transport->ranks - 1));
    for (int to = 0; to < transport->ranks; to++)
        if (to != from)
            leave_note(&node->network->nodes[to].broadcasts, (struct note){from, due, bytes});
    return g_bytes_ref(bytes);
}

static uint64_t number_in(GBytes *bytes)
{
    return *(const uint64_t *)g_bytes_get_data(bytes, NULL);
}

static GBytes *combine(GBytes *earlier, GBytes *later, void *reduction)
{
    uint64_t a = number_in(earlier), b = number_in(later);
    uint64_t both = *(enum reduction *)reduction == REDUCE_SUM ? a + b : MAX(a, b);
    return g_bytes_new(&both, sizeof both);
}

static uint64_t reduce(struct transport *transport, enum reduction reduction, uint64_t value)
{
    g_autoptr(GBytes) total =
        collective_fold(transport, 0, transport->ranks, g_bytes_new(&value, sizeof value), combine, &reduction);
    g_autoptr(GBytes) shared = broadcast(transport, 0, total);
    return number_in(shared);
}

/* ---- The run ---- */

static void run_node(void *argument)
{
    struct node *node = argument;
    const struct trial *trial = &node->network->trial;
    node->report = run_on(&node->transport, trial->model, trial->options, &trial->settings);
}

void network_run(struct trial trial, struct outcome *outcome)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(trial.seed);
    struct node *nodes = g_new0(struct node, trial.ranks);
    struct network network = {trial, trial.machine ? &timed_weather : &hostile_weather, random, nodes,
                              .outcome = outcome};
    for (int rank = 0; rank < trial.ranks; rank++) {
        const struct transport *own = &network.weather->transport;
        nodes[rank] = (struct node){
            .transport = {rank, trial.ranks, reserve, send, receive, own->vote, own->tally, hand, take, broadcast,
                          reduce, own->idle, own->seconds, own->sleep, .radix = trial.radix ? trial.radix : USUAL_RADIX,
                          .stripe_bytes = trial.stripe_bytes ? trial.stripe_bytes : USUAL_STRIPE_BYTES},
            .network = &network,
            .parcels = g_sequence_new(NULL),
            .fiber.stack = {g_malloc(STACK_BYTES), STACK_BYTES}};
        fiber_prepare(&nodes[rank].fiber, run_node, &nodes[rank]);
    }
    network.weather->run(&network);

    const fw_report *report = outcome->report = nodes[0].report;
    for (struct node *node = nodes; node < nodes + trial.ranks; node++) {
        if (!report || !node->report || !g_sequence_is_empty(node->parcels) || node->report->status != report->status)
            g_error("with seed %u, a rank has unread letters or another status", trial.seed);
        if (node != nodes)
            fw_report_free(node->report);
        g_free(node->fiber.stack.start);
        g_sequence_free(node->parcels);
        g_free(node->lent);
    }
    g_free(nodes);
}
