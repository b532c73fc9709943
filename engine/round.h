/* GVT rounds, and what a rank does when one ends. */
#ifndef ENGINE_ROUND_H
#define ENGINE_ROUND_H

#include "engine/rank.h"

/* Opens a round if one is due, or in any case for a rank that is `idle`. Never waits. Returns true if a round has just
 * ended; its total is then in `rank->ballot`, and the same on every rank. */
bool round_advance(struct rank *rank, bool idle);

/* Runs no events until a round has ended. */
void round_complete(struct rank *rank);

/* Runs rounds, but no events, until no letter is under way and GVT stands still. All ranks call it between the same two
 * rounds. */
void round_settle(struct rank *rank);

/* The same, for when more is to happen at `floor` than the pending events show. GVT does not pass it. */
void round_settle_at(struct rank *rank, const struct position *floor);

#endif
