/* The part of the MPI transport that is for the ranks on one node, which post batches in one another's letterboxes. */
#ifndef ENGINE_MPI_NODE_H
#define ENGINE_MPI_NODE_H

#include "engine/mpi/letterbox.h"

struct fellow {
    int rank;
    struct letterbox *box;
};

struct node_mail {
    MPI_Win window;
    int rank, count;
    struct fellow *fellows; /* in order of rank, this one too; none if memory is not to be shared */
    struct letterbox *own;
    bool oldest_is_lent;
};

/* All ranks call these. The first also fills in what the transport says of its node. */
void node_mail_open(struct node_mail *mail, struct transport *transport, MPI_Comm communicator, bool shares_memory);
void node_mail_close(struct node_mail *mail);

/* NULL if that rank has none here. */
struct letterbox *node_mail_box_of(const struct node_mail *mail, int rank);

/* The next batch, which lasts until the next call; NULL if none has arrived. */
const struct letterbox_slot *node_mail_receive(struct node_mail *mail);

#endif
