/* Where a plug-in's own allocations come from. In an optimistic LP's callback, that is its rollback heap. While the
 * plug-in is loaded or a model is set up, it is the prepared heap: what globals and parameters point to must be
 * read-only when they are. Anywhere else it is the C library. */
#ifndef ENGINE_GUARD_ALLOCATION_H
#define ENGINE_GUARD_ALLOCATION_H

#include "rollback/heap.h"

/* Around loading and setting up. They nest. */
void guard_begin_preparing(void);
void guard_end_preparing(void);

/* Zeroed, or NULL if the C library is to be asked. */
void *guard_allocate(size_t size);

/* Whether the block came from guard_allocate. The next two take only those. */
bool guard_owns(const void *block);
void *guard_resize(void *block, size_t size);
void guard_free(void *block);

bool guard_is_prepared(const void *address);
unsigned guard_prepared_spans(struct span spans[HEAP_MAX_SPANS]);
void guard_protect_prepared(int protection);

#endif
