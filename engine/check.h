/* The check: each event is run, undone and run again, and the first that differs fails the run. */
#ifndef ENGINE_CHECK_H
#define ENGINE_CHECK_H

#include "engine/rank.h"

struct check *check_new(void);
void check_free(struct check *check);

/* In place of executing the running event, which has been saved. After its first run it asks for the rollback. */
void check_event(struct rank *rank);

enum { CHECK_SEND_WORDS = 4 };
void check_note_send(struct rank *rank, const uint64_t heading[CHECK_SEND_WORDS], const void *data, size_t size);

#endif
