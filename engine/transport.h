/* How ranks reach one another. Batches from one rank to another arrive in the order sent, after any delay. */
#ifndef ENGINE_TRANSPORT_H
#define ENGINE_TRANSPORT_H

#include "engine/ballot.h"

#include <glib.h>
#include <mpi.h>

/* The usual capacity of a batch. With its header it stays below the size up to which Open MPI sends through shared
 * memory without waiting for the receiver. */
enum { BATCH_BYTES = 4000 };

enum { RANK_BITS = 24, USUAL_RADIX = 16, USUAL_STRIPE_BYTES = 128 << 10 };

enum reduction { REDUCE_MAX, REDUCE_SUM };

struct transport {
    int rank, ranks;

    /* `send` takes over a buffer from `reserve`, and never waits. It uses all of one larger than BATCH_BYTES. */
    void *(*reserve)(struct transport *transport, size_t size);
    void (*send)(struct transport *transport, int to, void *buffer, size_t size);

    /* The next batch, which lasts until the next call; NULL if none has arrived. */
    const void *(*receive)(struct transport *transport, size_t *size);

    /* One vote at a time. `tally` returns false while it is still open. */
    void (*vote)(struct transport *transport, const struct ballot *ballot);
    bool (*tally)(struct transport *transport, struct ballot *total);

    /* Apart from the batches, and of any size. Each may wait until the other rank has called its counterpart. */
    void (*hand)(struct transport *transport, int to, GBytes *bytes);
    GBytes *(*take)(struct transport *transport, int from);

    /* These wait for all ranks. `broadcast` returns a new reference to what rank `from` gave. */
    GBytes *(*broadcast)(struct transport *transport, int from, GBytes *bytes);
    uint64_t (*reduce)(struct transport *transport, enum reduction reduction, uint64_t value);

    /* Called when the rank has had nothing to do `times` in a row. */
    void (*idle)(struct transport *transport, unsigned times);
    double (*seconds)(struct transport *transport);
    void (*sleep)(struct transport *transport, double seconds);
    void (*destroy)(struct transport *transport);

    /* How many ranks share this one's memory; 0 if they share its process too, whose size then says nothing. */
    int ranks_on_node;
    bool shares_memory;  /* batches for those go through it, and not through MPI */
    bool is_crowded;     /* they are more than their cores */
    bool is_congested;   /* all its buffers are under way, so no events should run until some have arrived */
    int radix;           /* of routes and of the trees of multicasts: a power of two */
    size_t stripe_bytes; /* of output that are worth a writer of their own */
};

struct transport *transport_mpi_new(MPI_Comm communicator, bool shares_memory);

/* A single rank, which never sends. */
struct transport *transport_solo_new(void);

double transport_wall_seconds(struct transport *transport);
void transport_wall_sleep(struct transport *transport, double seconds);

#endif
