/* Keeping a rank within its memory limit.
 *
 * What speculation takes is counted as it changes, and the rest is measured from the resident set now and then. Near
 * the limit, every rank's window is held small. Over it, all ranks cancel their speculative work; a rank that is over
 * it even then ends the run. */
#ifndef ENGINE_BUDGET_H
#define ENGINE_BUDGET_H

#include "engine/rank.h"

void budget_init(struct rank *rank);

static inline size_t budget_live_bytes(const struct rank *rank)
{
    return rank->pending.bytes + rank->payloads.bytes + rank->journal.bytes + rank->history_bytes;
}

static inline bool budget_is_spent(const struct rank *rank)
{
    return budget_live_bytes(rank) + rank->budget.other_bytes > rank->budget.limit;
}

/* Whether that many more bytes leave the rank well below its limit. */
bool budget_has_room(const struct rank *rank, size_t bytes);

/* A batch ends early when the live bytes pass this. */
static inline size_t budget_batch_mark(const struct rank *rank)
{
    enum { BATCHES_TO_FILL = 32 };
    return budget_live_bytes(rank) + rank->budget.limit / BATCHES_TO_FILL;
}

/* Updates `is_tight` and `is_exceeded`. */
void budget_review(struct rank *rank);

/* Gives the system what has been freed, and measures anew. */
void budget_trim(struct rank *rank);

/* All ranks call this between two rounds. Returns false if some rank still does not fit, and is now broken. */
bool budget_relieve(struct rank *rank);

/* What has filled the memory. */
char *budget_describe(struct rank *rank);

#endif
