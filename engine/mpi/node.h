/* The part of the MPI transport that is for the ranks on one node, which post batches in one another's letterboxes. */
#ifndef ENGINE_MPI_NODE_H
#define ENGINE_MPI_NODE_H

#include "engine/mpi/letterbox.h"

/* A rank votes again only once all have read its last vote but one. */
struct posted_vote {
    _Alignas(CACHE_LINE_BYTES) atomic_uint_fast64_t round;
    struct ballot ballot;
};

/* What a rank shares. */
struct lodge {
    struct letterbox box;
    struct posted_vote votes[2];
};

struct fellow {
    int rank;
    struct lodge *lodge;
};

struct node_mail {
    MPI_Win window;
    int rank, count;
    struct fellow *fellows; /* in order of rank, this one too; none if memory is not to be shared */
    struct lodge *own;
    bool oldest_is_lent;
    bool holds_rounds; /* all ranks are here, and are few enough for each to read every vote */
    uint64_t round;
    int votes_seen;
};

/* All ranks call these. The first also fills in what the transport says of its node. */
void node_mail_open(struct node_mail *mail, struct transport *transport, MPI_Comm communicator, bool shares_memory);
void node_mail_close(struct node_mail *mail);

/* NULL if that rank has none here. */
struct letterbox *node_mail_box_of(const struct node_mail *mail, int rank);

/* The next batch, which lasts until the next call; NULL if none has arrived. */
const struct letterbox_slot *node_mail_receive(struct node_mail *mail);

/* As the transport's, if it holds the rounds. */
void node_mail_vote(struct node_mail *mail, const struct ballot *ballot);
bool node_mail_tally(struct node_mail *mail, struct ballot *total);

#endif
