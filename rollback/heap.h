/* An LP's rollback heap.
 *
 * The allocator keeps all it knows inside the heap, so the used bytes of the extents are the heap's whole state. They
 * are put back either from a copy, or from an undo log: then the allocator logs its own writes and what a freed block
 * held, and the caller logs its writes to blocks that an earlier event allocated. */
#ifndef ROLLBACK_HEAP_H
#define ROLLBACK_HEAP_H

#include "rollback/address_plan.h"
#include "rollback/journal.h"

enum { HEAP_ALIGNMENT = 16 };

/* Names a heap for one call. */
struct heap {
    const struct address_space *space;
    uint64_t owner;
    bool *exists;        /* part of the owner's saved state */
    struct undo_log log; /* all zero for a heap that is copied */
};

struct span {
    void *start;
    size_t size;
};

static inline bool span_covers(struct span outer, struct span inner)
{
    size_t offset = (uintptr_t)inner.start - (uintptr_t)outer.start;
    return offset <= outer.size && inner.size <= outer.size - offset;
}

/* Returns zeroed bytes. On failure returns NULL, with errno EFBIG if the heap has used up its addresses. */
void *heap_allocate(const struct heap *heap, size_t size);
void heap_free(const struct heap *heap, void *block);
/* Like realloc. Added bytes are zero. */
void *heap_resize(const struct heap *heap, void *block, size_t size);

/* The size that `block` was asked for. */
size_t heap_block_size(const void *block);

/* Whether `block` is a block of this heap that is in use. */
bool heap_holds(const struct heap *heap, const void *block);

/* Whether the range lies within the used part of the heap. */
bool heap_covers(const struct heap *heap, struct span range);

/* The whole of its highest extent; empty if the heap does not exist. */
struct span heap_top_extent(const struct heap *heap);

/* The block in use after `block`, or the first if that is NULL. NULL at the end. */
const void *heap_next_block(const struct heap *heap, const void *block);

/* The largest block that a heap in this space could hold. */
size_t heap_largest_block(const struct address_space *space);

/* Stores the used part of each extent in `spans`, which has room for HEAP_MAX_SPANS. Returns their number. */
enum { HEAP_MAX_SPANS = 40 };
unsigned heap_spans(const struct heap *heap, struct span *spans);

#endif
