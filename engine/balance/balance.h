/* Moving LPs between ranks.
 *
 * Each rank times a sample of its events. Now and then they add up how their time was spent. If the policy
 * finds from that sum that a move could pay, the samples go to rank 0, which may choose new cuts for the lines: to even
 * out the load, or to try fewer or more ranks. The LPs then travel as they would into a checkpoint. */
#ifndef ENGINE_BALANCE_BALANCE_H
#define ENGINE_BALANCE_BALANCE_H

#include "engine/rank.h"

/* ---- review.c ---- */

void balance_begin(struct rank *rank);
void balance_destroy(struct rank *rank);

/* Call at the end of each round. */
static inline void balance_note_time(struct balance *balance, double now)
{
    balance->wants_probe = balance->is_on && now >= balance->probe_due;
}

/* Runs and times one event. */
void balance_probe(struct rank *rank);

/* All ranks call this between two rounds, when one has voted for it. */
void balance_review(struct rank *rank);

/* For the policy. */
const GArray *balance_fetch_probes(struct rank *rank, struct period *period);

/* ---- policy.c ---- */

void policy_init(struct policy *policy, uint32_t ranks);
GArray *policy_choose(struct rank *rank, struct period *period);

/* Call after a move that it chose. */
void policy_note_move(struct policy *policy, double seconds, bool was_made);

/* ---- cuts.c ---- */

/* The seconds of work on each rank that the probes show for those cuts. Returns the most, and whose it is. */
double cuts_heaviest_load(const struct placement *placement, const GArray *probes, const GArray *cuts, uint32_t *rank);

/* Cuts that share the work evenly among the first `active` ranks. */
GArray *cuts_make_even(const struct placement *placement, const GArray *probes, uint32_t active);

/* ---- move.c ---- */

enum move_outcome { MOVE_MADE, MOVE_PUT_OFF, MOVE_IMPOSSIBLE };

/* All ranks call this between two rounds, with the same cuts. */
enum move_outcome move_lps(struct rank *rank, const GArray *cuts);

/* Takes in a LETTER_LPS. */
void move_receive(struct rank *rank, const void *body, size_t size);

#endif
