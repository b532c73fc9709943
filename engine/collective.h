/* Agreements for the rare steps in which ranks wait for one another: setting up, meeting, stalling and ending. */
#ifndef ENGINE_COLLECTIVE_H
#define ENGINE_COLLECTIVE_H

#include "engine/transport.h"

/* A copy of the message with the lowest key, on every rank; NULL if no rank has one. */
char *collective_first_message(struct transport *transport, uint64_t key, const char *message);

/* The same for the lowest rank's error. Takes over this rank's. */
char *collective_first_error(struct transport *transport, char *error);

uint64_t collective_max(struct transport *transport, uint64_t value);
uint64_t collective_sum(struct transport *transport, uint64_t value);

/* Each rank collects pieces. All then get the bytes of everyone's, in the order of their keys, which must differ. */
void collective_add_piece(GByteArray *pieces, uint64_t key, const void *bytes, size_t size);
GBytes *collective_join(struct transport *transport, const GByteArray *pieces);

#endif
