/* Batches from other nodes land in a ring of receives that are posted in advance. MPI matches them in the order posted
 * and keeps each sender's order, so only the oldest needs testing. A batch too large for the ring or a letterbox is
 * announced there by an empty one, and follows under another tag. */
#include "engine/transport.h"

#include "engine/transport_node.h"
#include "engine/vector.h"

#include <sched.h>
#include <time.h>

enum { TAG_BATCH, TAG_LARGE, TAG_HANDED };

enum {
    POSTED_RECEIVES = 16,
    POOLED_BUFFERS = 1024, /* more are allocated only for what one batch of events or the start sends */
    PART_BYTES = 1 << 30,
    YIELDS_ON_A_SHARED_CORE = 200,
    SPINS_ON_AN_OWN_CORE = 4000, /* about a millisecond */
};

struct sending {
    MPI_Request request;
    void *buffer;
    size_t size;
};

/* A batch for a letterbox that was full. It has no buffer if it announces a large one. */
struct parked {
    struct letterbox *box;
    void *buffer;
    size_t size;
};

struct mpi {
    struct transport transport;
    MPI_Comm communicator;

    GPtrArray *spare_buffers;
    VECTOR(struct sending) sendings;
    uint32_t finished_sendings;

    struct node_mail node;
    VECTOR(struct parked) parked;
    uint32_t posted; /* of those */

    MPI_Request receives[POSTED_RECEIVES];
    char *inboxes;
    unsigned oldest_receive;
    bool oldest_is_lent;
    void *large_batch;

    MPI_Datatype ballot_type;
    MPI_Op combine;
    MPI_Request vote;
    struct ballot total;
};

/* The shortest sleep takes some tens of microseconds. Yielding is quicker, but gives a whole time slice to any other
 * program on the core, so it is only for cores that the run's own ranks share. */
static void idle(struct transport *transport, unsigned times)
{
    if (times > (transport->is_crowded ? YIELDS_ON_A_SHARED_CORE : SPINS_ON_AN_OWN_CORE))
        nanosleep(&(struct timespec){.tv_nsec = 1}, NULL);
    else if (transport->is_crowded)
        sched_yield();
}

/* MPI's own waiting spins, whoever needs the core. */
static void wait_for(struct transport *transport, MPI_Request *request)
{
    int done;
    for (unsigned times = 1; MPI_Test(request, &done, MPI_STATUS_IGNORE), !done; times++)
        idle(transport, times);
}

static void *reserve(struct transport *transport, size_t size)
{
    GPtrArray *spare = ((struct mpi *)transport)->spare_buffers;
    return size > BATCH_BYTES || spare->len == 0 ? g_malloc(size) : g_ptr_array_steal_index_fast(spare, spare->len - 1);
}

static void give_back(struct mpi *mpi, void *buffer, size_t size)
{
    if (size > BATCH_BYTES || mpi->spare_buffers->len == POOLED_BUFFERS)
        g_free(buffer);
    else if (buffer)
        g_ptr_array_add(mpi->spare_buffers, buffer);
}

static void post_parked(struct mpi *mpi)
{
    for (; mpi->posted < mpi->parked.count; mpi->posted++) {
        const struct parked *batch = &mpi->parked.items[mpi->posted];
        if (!letterbox_post(batch->box, mpi->transport.rank, batch->buffer, batch->size))
            break;
        give_back(mpi, batch->buffer, batch->size);
    }
    vector_drop_if_half(&mpi->parked, &mpi->posted);
}

static void reclaim_buffers(struct mpi *mpi)
{
    post_parked(mpi);
    for (; mpi->finished_sendings < mpi->sendings.count; mpi->finished_sendings++) {
        struct sending *sending = &mpi->sendings.items[mpi->finished_sendings];
        int done;
        MPI_Test(&sending->request, &done, MPI_STATUS_IGNORE);
        if (!done)
            break;
        give_back(mpi, sending->buffer, sending->size);
    }
    vector_drop_if_half(&mpi->sendings, &mpi->finished_sendings);
    mpi->transport.is_congested =
        mpi->sendings.count - mpi->finished_sendings + mpi->parked.count - mpi->posted >= POOLED_BUFFERS;
}

static void start_sending(struct mpi *mpi, int to, int tag, void *buffer, size_t size)
{
    struct sending *sending = vector_push(&mpi->sendings);
    *sending = (struct sending){.buffer = buffer, .size = size};
    MPI_Isend(buffer, (int)size, MPI_BYTE, to, tag, mpi->communicator, &sending->request);
}

static void send(struct transport *transport, int to, void *buffer, size_t size)
{
    struct mpi *mpi = (struct mpi *)transport;
    if (size > BATCH_BYTES) {
        start_sending(mpi, to, TAG_LARGE, g_steal_pointer(&buffer), size);
        size = 0;
    }
    struct letterbox *box = node_mail_box_of(&mpi->node, to);
    if (box)
        *vector_push(&mpi->parked) = (struct parked){box, buffer, size};
    else
        start_sending(mpi, to, TAG_BATCH, buffer, size);
    reclaim_buffers(mpi);
}

/* Appends the next message to the bytes, and returns its size. */
static size_t receive_more(struct mpi *mpi, int from, int tag, void **bytes, size_t *size)
{
    MPI_Status status;
    int count, is_there;
    for (unsigned times = 1; MPI_Iprobe(from, tag, mpi->communicator, &is_there, &status), !is_there; times++)
        idle(&mpi->transport, times);
    MPI_Get_count(&status, MPI_BYTE, &count);
    *bytes = g_realloc(*bytes, *size + (size_t)count + 1);
    MPI_Recv((char *)*bytes + *size, count, MPI_BYTE, from, tag, mpi->communicator, MPI_STATUS_IGNORE);
    *size += (size_t)count;
    return (size_t)count;
}

static const void *open_batch(struct mpi *mpi, int from, const void *bytes, size_t *size)
{
    if (*size == 0)
        receive_more(mpi, from, TAG_LARGE, &mpi->large_batch, size);
    return mpi->large_batch ? mpi->large_batch : bytes;
}

static const void *receive_from_afar(struct mpi *mpi, size_t *size)
{
    if (mpi->oldest_is_lent) {
        MPI_Start(&mpi->receives[mpi->oldest_receive]);
        mpi->oldest_receive = (mpi->oldest_receive + 1) % POSTED_RECEIVES;
        mpi->oldest_is_lent = false;
    }
    MPI_Status status;
    int done, count;
    MPI_Test(&mpi->receives[mpi->oldest_receive], &done, &status);
    if (!done)
        return NULL;
    mpi->oldest_is_lent = true;
    MPI_Get_count(&status, MPI_BYTE, &count);
    *size = (size_t)count;
    return open_batch(mpi, status.MPI_SOURCE, mpi->inboxes + (size_t)mpi->oldest_receive * BATCH_BYTES, size);
}

static const void *receive(struct transport *transport, size_t *size)
{
    struct mpi *mpi = (struct mpi *)transport;
    g_clear_pointer(&mpi->large_batch, g_free);
    if (mpi->parked.count || mpi->sendings.count)
        reclaim_buffers(mpi);
    const struct letterbox_slot *slot = node_mail_receive(&mpi->node);
    if (!slot)
        return mpi->node.count < transport->ranks ? receive_from_afar(mpi, size) : NULL;
    *size = slot->size;
    return open_batch(mpi, slot->from, slot->bytes, size);
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI_User_function has this signature
static void combine(void *ballots, void *totals, int *count, MPI_Datatype *type G_GNUC_UNUSED)
{
    for (int i = 0; i < *count; i++)
        ballot_combine((struct ballot *)totals + i, (const struct ballot *)ballots + i);
}

static void vote(struct transport *transport, const struct ballot *ballot)
{
    struct mpi *mpi = (struct mpi *)transport;
    mpi->total = *ballot;
    MPI_Iallreduce(MPI_IN_PLACE, &mpi->total, 1, mpi->ballot_type, mpi->combine, mpi->communicator, &mpi->vote);
}

static bool tally(struct transport *transport, struct ballot *total)
{
    struct mpi *mpi = (struct mpi *)transport;
    int done;
    MPI_Test(&mpi->vote, &done, MPI_STATUS_IGNORE);
    if (done) {
        *total = mpi->total;
        reclaim_buffers(mpi);
    }
    return done;
}

/* MPI counts in int, so bytes go in parts. One that is not full is the last. */
static void hand(struct transport *transport, int to, GBytes *bytes)
{
    size_t size, done = 0;
    const char *start = g_bytes_get_data(bytes, &size);
    for (size_t part = PART_BYTES; part == PART_BYTES; done += part) {
        part = MIN(size - done, PART_BYTES);
        MPI_Request request;
        MPI_Isend(part ? start + done : NULL, (int)part, MPI_BYTE, to, TAG_HANDED,
                  ((struct mpi *)transport)->communicator, &request);
        wait_for(transport, &request);
    }
}

static GBytes *take(struct transport *transport, int from)
{
    void *bytes = NULL;
    size_t size = 0;
    while (receive_more((struct mpi *)transport, from, TAG_HANDED, &bytes, &size) == PART_BYTES)
        continue;
    return g_bytes_new_take(bytes, size);
}

static GBytes *broadcast(struct transport *transport, int from, GBytes *bytes)
{
    struct mpi *mpi = (struct mpi *)transport;
    int size = transport->rank == from ? (int)g_bytes_get_size(bytes) : 0;
    MPI_Request request;
    MPI_Ibcast(&size, 1, MPI_INT, from, mpi->communicator, &request);
    wait_for(transport, &request);
    bytes = transport->rank == from ? g_bytes_ref(bytes) : g_bytes_new_take(g_malloc((size_t)size), (size_t)size);
    MPI_Ibcast((void *)g_bytes_get_data(bytes, NULL), size, MPI_BYTE, from, mpi->communicator, &request);
    wait_for(transport, &request);
    return bytes;
}

/* The values of a maximum are shifted to a signed type, which leaves no doubt about how they compare. */
static uint64_t reduce(struct transport *transport, enum reduction reduction, uint64_t value)
{
    uint64_t shift = reduction == REDUCE_MAX ? UINT64_C(1) << 63 : 0;
    value ^= shift;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, &value, 1, shift ? MPI_INT64_T : MPI_UINT64_T, shift ? MPI_MAX : MPI_SUM,
                   ((struct mpi *)transport)->communicator, &request);
    wait_for(transport, &request);
    return value ^ shift;
}

/* All that was sent has been received by now, so the sends finish. */
static void destroy(struct transport *transport)
{
    struct mpi *mpi = (struct mpi *)transport;
    while (mpi->sendings.count)
        reclaim_buffers(mpi);
    for (unsigned i = 0; i < POSTED_RECEIVES; i++) {
        if (i != mpi->oldest_receive || !mpi->oldest_is_lent)
            MPI_Cancel(&mpi->receives[i]);
        MPI_Wait(&mpi->receives[i], MPI_STATUS_IGNORE);
        MPI_Request_free(&mpi->receives[i]);
    }
    node_mail_close(&mpi->node);
    g_free(mpi->parked.items);
    MPI_Op_free(&mpi->combine);
    MPI_Type_free(&mpi->ballot_type);
    MPI_Comm_free(&mpi->communicator);
    g_ptr_array_unref(mpi->spare_buffers);
    g_free(mpi->sendings.items);
    g_free(mpi->inboxes);
    g_free(mpi->large_batch);
    g_free(mpi);
}

struct transport *transport_mpi_new(MPI_Comm communicator, bool shares_memory)
{
    struct mpi *mpi = g_new0(struct mpi, 1);
    mpi->transport = (struct transport){.reserve = reserve,
                                        .send = send,
                                        .receive = receive,
                                        .vote = vote,
                                        .tally = tally,
                                        .hand = hand,
                                        .take = take,
                                        .broadcast = broadcast,
                                        .reduce = reduce,
                                        .idle = idle,
                                        .seconds = transport_wall_seconds,
                                        .sleep = transport_wall_sleep,
                                        .destroy = destroy,
                                        .radix = USUAL_RADIX,
                                        .stripe_bytes = USUAL_STRIPE_BYTES};
    /* A communicator of our own keeps the host's messages apart, and lets no failed call go unnoticed. */
    MPI_Comm_dup(communicator, &mpi->communicator);
    MPI_Comm_set_errhandler(mpi->communicator, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(mpi->communicator, &mpi->transport.rank);
    MPI_Comm_size(mpi->communicator, &mpi->transport.ranks);

    node_mail_open(&mpi->node, &mpi->transport, mpi->communicator, shares_memory);
    mpi->transport.shares_memory = mpi->node.own;

    MPI_Type_contiguous(sizeof(struct ballot), MPI_BYTE, &mpi->ballot_type);
    MPI_Type_commit(&mpi->ballot_type);
    MPI_Op_create(combine, true, &mpi->combine);

    mpi->spare_buffers = g_ptr_array_new_with_free_func(g_free);
    mpi->inboxes = g_malloc_n(POSTED_RECEIVES, BATCH_BYTES);
    for (size_t i = 0; i < POSTED_RECEIVES; i++) {
        MPI_Recv_init(mpi->inboxes + i * BATCH_BYTES, BATCH_BYTES, MPI_BYTE, MPI_ANY_SOURCE, TAG_BATCH,
                      mpi->communicator, &mpi->receives[i]);
        MPI_Start(&mpi->receives[i]);
    }
    return &mpi->transport;
}
