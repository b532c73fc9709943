/* Fossil collection. */
#ifndef ENGINE_COMMIT_H
#define ENGINE_COMMIT_H

#include "engine/rank.h"

/* Drops entries from the old end of the journal, up to the first event that GVT has not passed. Returns that event, or
 * NULL if the journal is now empty. */
const struct event *commit_fossils(struct rank *rank);

/* The same for whole batches, mostly without reading their entries: see struct stretch. Call the first after each
 * batch. The second may leave fossils at the start of one, as long as a later event of it is still to commit. */
void commit_end_stretch(struct rank *rank);
void commit_stretches(struct rank *rank);

/* For when all that the journal holds is known to be final. */
void commit_all(struct rank *rank);

/* After that, for when GVT may not have passed events that ran without entries: no rollback follows an older chain. */
void commit_cut_chains(struct rank *rank);

#endif
