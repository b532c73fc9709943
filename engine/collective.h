/* Agreements for the rare steps in which ranks wait for one another: setting up, meeting, stalling and ending. */
#ifndef ENGINE_COLLECTIVE_H
#define ENGINE_COLLECTIVE_H

#include "engine/transport.h"

/* A copy of the message with the lowest key, on every rank; NULL if no rank has one. */
char *collective_first_message(struct transport *transport, uint64_t key, const char *message);

/* The same for the lowest rank's error. Takes over this rank's. */
char *collective_first_error(struct transport *transport, char *error);

static inline uint64_t collective_max(struct transport *transport, uint64_t value)
{
    return transport->reduce(transport, REDUCE_MAX, value);
}

static inline uint64_t collective_sum(struct transport *transport, uint64_t value)
{
    return transport->reduce(transport, REDUCE_SUM, value);
}

static inline bool collective_is_same(struct transport *transport, uint64_t value)
{
    uint64_t most = collective_max(transport, value);
    return most == ~collective_max(transport, ~value);
}

static inline void collective_wait(struct transport *transport)
{
    collective_max(transport, 0);
}

/* Returns the bytes for two neighbouring ranges of ranks together. */
typedef GBytes *combiner(GBytes *earlier, GBytes *later, void *context);
combiner collective_concatenate;

/* The `count` ranks from `first` combine their bytes up a tree. Takes over `own`. Returns the total on the first, and
 * NULL on the others. */
GBytes *collective_fold(struct transport *transport, int first, int count, GBytes *own, combiner *combine,
                        void *context);

/* On rank 0, these return the bytes of all ranks in order: run together, or as a GBytes for each, which must not be
 * empty. Elsewhere they return NULL. */
GBytes *collective_list(struct transport *transport, const void *own, size_t size);
GPtrArray *collective_gather(struct transport *transport, GBytes *part);

/* Each rank collects pieces. All then get the bytes of everyone's, in the order of their keys, which must differ. */
void collective_add_piece(GByteArray *pieces, uint64_t key, const void *bytes, size_t size);
GBytes *collective_join(struct transport *transport, const GByteArray *pieces);

#endif
