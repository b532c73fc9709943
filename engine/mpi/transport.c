/* Rounds, and the steps in which ranks wait for one another. */
#include "engine/mpi/mpi.h"

#include <sched.h>
#include <time.h>

enum {
    PART_BYTES = 1 << 30,
    TALLIES_BETWEEN_CALLS = 256,
    YIELDS_ON_A_SHARED_CORE = 200,
    SPINS_ON_AN_OWN_CORE = 4000, /* about a millisecond */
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

size_t transport_mpi_receive_more(struct mpi *mpi, int from, int tag, void **bytes, size_t *size)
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
    if (done)
        *total = mpi->total;
    return done;
}

static void vote_on_node(struct transport *transport, const struct ballot *ballot)
{
    node_mail_vote(&((struct mpi *)transport)->node, ballot);
}

/* MPI may finish what it has taken on only while it is called. */
static bool tally_on_node(struct transport *transport, struct ballot *total)
{
    struct mpi *mpi = (struct mpi *)transport;
    if (++mpi->tallies % TALLIES_BETWEEN_CALLS == 0)
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_HANDED, mpi->communicator, &(int){0}, MPI_STATUS_IGNORE);
    return node_mail_tally(&mpi->node, total);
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
    while (transport_mpi_receive_more((struct mpi *)transport, from, TAG_HANDED, &bytes, &size) == PART_BYTES)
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

static void destroy(struct transport *transport)
{
    struct mpi *mpi = (struct mpi *)transport;
    batches_close(mpi);
    MPI_Op_free(&mpi->combine);
    MPI_Type_free(&mpi->ballot_type);
    MPI_Comm_free(&mpi->communicator);
    g_free(mpi);
}

struct transport *transport_mpi_new(MPI_Comm communicator, bool shares_memory)
{
    struct mpi *mpi = g_new0(struct mpi, 1);
    mpi->transport = (struct transport){.vote = vote,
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

    MPI_Type_contiguous(sizeof(struct ballot), MPI_BYTE, &mpi->ballot_type);
    MPI_Type_commit(&mpi->ballot_type);
    MPI_Op_create(combine, true, &mpi->combine);
    batches_open(mpi, shares_memory);
    if (mpi->node.holds_rounds) {
        mpi->transport.vote = vote_on_node;
        mpi->transport.tally = tally_on_node;
    }
    return &mpi->transport;
}
