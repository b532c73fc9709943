/* The transport on MPI. */
#ifndef ENGINE_MPI_MPI_H
#define ENGINE_MPI_MPI_H

#include "engine/mpi/node.h"
#include "engine/vector.h"

enum { TAG_BATCH, TAG_LARGE, TAG_HANDED };
enum { POSTED_RECEIVES = 16 };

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
    unsigned tallies;
};

/* transport.c: appends the next message to the bytes, and returns its size. */
size_t transport_mpi_receive_more(struct mpi *mpi, int from, int tag, void **bytes, size_t *size);

/* batches.c: the first gives the transport its calls for batches. */
void batches_open(struct mpi *mpi, bool shares_memory);
void batches_close(struct mpi *mpi);

#endif
