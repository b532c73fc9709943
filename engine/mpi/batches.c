/* Batches from other nodes land in a ring of receives that are posted in advance. MPI matches them in the order posted
 * and keeps each sender's order, so only the oldest needs testing. A batch too large for the ring or a letterbox is
 * announced there by an empty one, and follows under another tag. */
#include "engine/mpi/mpi.h"

enum { POOLED_BUFFERS = 1024 }; /* more are allocated only for what one batch of events or the start sends */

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

static const void *open_batch(struct mpi *mpi, int from, const void *bytes, size_t *size)
{
    if (*size == 0)
        transport_mpi_receive_more(mpi, from, TAG_LARGE, &mpi->large_batch, size);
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

void batches_open(struct mpi *mpi, bool shares_memory)
{
    mpi->transport.reserve = reserve;
    mpi->transport.send = send;
    mpi->transport.receive = receive;
    node_mail_open(&mpi->node, &mpi->transport, mpi->communicator, shares_memory);
    mpi->transport.shares_memory = mpi->node.own;
    mpi->spare_buffers = g_ptr_array_new_with_free_func(g_free);
    mpi->inboxes = g_malloc_n(POSTED_RECEIVES, BATCH_BYTES);
    for (size_t i = 0; i < POSTED_RECEIVES; i++) {
        MPI_Recv_init(mpi->inboxes + i * BATCH_BYTES, BATCH_BYTES, MPI_BYTE, MPI_ANY_SOURCE, TAG_BATCH,
                      mpi->communicator, &mpi->receives[i]);
        MPI_Start(&mpi->receives[i]);
    }
}

/* All that was sent has been received by now, so the sends finish. */
void batches_close(struct mpi *mpi)
{
    while (mpi->sendings.count)
        reclaim_buffers(mpi);
    for (unsigned i = 0; i < POSTED_RECEIVES; i++) {
        if (i != mpi->oldest_receive || !mpi->oldest_is_lent)
            MPI_Cancel(&mpi->receives[i]);
        MPI_Wait(&mpi->receives[i], MPI_STATUS_IGNORE);
        MPI_Request_free(&mpi->receives[i]);
    }
    node_mail_close(&mpi->node);
    g_ptr_array_unref(mpi->spare_buffers);
    g_free(mpi->parked.items);
    g_free(mpi->sendings.items);
    g_free(mpi->inboxes);
    g_free(mpi->large_batch);
}
