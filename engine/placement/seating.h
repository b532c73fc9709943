/* The ways to seat LPs other than in order. */
#ifndef ENGINE_PLACEMENT_SEATING_H
#define ENGINE_PLACEMENT_SEATING_H

#include "engine/lp.h"

/* All ranks call this after the model's set-up. It gives the sets their seatings as the settings ask, or fails the
 * set-up. */
void seating_choose(fw_setup *setup);

/* The ids of the set's LPs that sit in this rank's block, in order. */
GArray *seating_find_own(const struct lp_set *set);

#endif
