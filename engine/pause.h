/* Bringing all ranks to a state in which LPs can be packed. */
#ifndef ENGINE_PAUSE_H
#define ENGINE_PAUSE_H

#include "engine/rank.h"

/* All ranks call this between two rounds. Afterwards nothing is speculative, under way, or cancelled and still pending.
 */
void pause_at_gvt(struct rank *rank);

#endif
