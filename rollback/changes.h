/* Saving only what an event changes: its spans are copied aside before it, where they stay in the cache, and compared
 * afterwards. */
#ifndef ROLLBACK_CHANGES_H
#define ROLLBACK_CHANGES_H

#include "rollback/snapshot.h"

/* Smaller spans are quicker to copy into the journal, and larger ones would leave the cache. */
enum { CHANGES_LEAST_BYTES = 1 << 10, CHANGES_MOST_BYTES = 64 << 10 };

/* Mostly only the first span has changed, and then the second call is all that is needed. */
bool changes_go_beyond_first(const struct snapshot *before);

void changes_log_first(const struct undo_log *log, const struct snapshot *before);

/* Logs the old bytes of the snapshot wherever they differ from the present ones, or lie outside the present spans,
 * which no later event would save. */
void changes_log(const struct undo_log *log, const struct snapshot *before, const struct span *spans, unsigned count);

#endif
