/* Agreements for the rare steps in which ranks wait for one another: setting up, stalling and ending. */
#ifndef ENGINE_COLLECTIVE_H
#define ENGINE_COLLECTIVE_H

#include "engine/transport.h"

/* A copy of the message with the lowest key, on every rank; NULL if no rank has one. */
char *collective_first_message(struct transport *transport, uint64_t key, const char *message);

uint64_t collective_max(struct transport *transport, uint64_t value);

#endif
