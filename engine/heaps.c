/* The running LP's heaps, as models and layers use them. */
#include "engine/guard/guard.h"
#include "engine/saving.h"

#include <errno.h>

enum { LARGE_EXTENT_BYTES = 1 << 20 };

_Noreturn static void out_of_memory(struct rank *rank, enum heap_kind kind)
{
    if (errno != EFBIG)
        fw_fail(&rank->view, "cannot get memory for its heap: %s", g_strerror(errno));
    fw_fail(&rank->view, "its heap is full: in a run with this many LPs, the largest block is %zu bytes",
            heap_largest_block(&rank->set->spaces[kind]));
}

/* An estimate, until the resident set is next measured. */
static void count_growth(struct rank *rank, const void *block, size_t size)
{
    size_t *bytes = &rank->budget.other_bytes, old_size = block ? heap_block_size(block) : 0;
    *bytes = *bytes + size - MIN(old_size, *bytes + size);
}

static void *resize(struct rank *rank, enum heap_kind kind, void *block, size_t size)
{
    if (size > rank->budget.limit)
        fw_fail(&rank->view, "asked for %zu bytes, which is more than the memory limit of %zu", size,
                rank->budget.limit);
    struct heap heap = rank_heap(rank, kind);
    count_growth(rank, block, size);
    struct span before = heap_top_extent(&heap);
    block = heap_resize(&heap, block, size);
    if (!block)
        out_of_memory(rank, kind);
    struct span after = heap_top_extent(&heap);
    if (G_UNLIKELY(after.size >= LARGE_EXTENT_BYTES && after.start != before.start) && rank->log.journal &&
        !saving_has_set_aside(rank, after.start))
        ((struct extent_entry *)rank_log(rank, ENTRY_EXTENT, sizeof(struct extent_entry)))->extent = after;
    return block;
}

static void release(struct rank *rank, enum heap_kind kind, void *block)
{
    struct heap heap = rank_heap(rank, kind);
    count_growth(rank, block, 0);
    heap_free(&heap, block);
}

/* A model that logs its writes has the heap that is logged. */
static enum heap_kind models_heap(struct rank *rank, const void *block, const char *call)
{
    enum heap_kind kind = rank->set->type.logs_writes ? HEAP_LOGGED : HEAP_COPIED;
    struct heap heap = rank_heap(rank, kind);
    if (block && !heap_holds(&heap, block))
        fw_fail(&rank->view, "%s was given memory that this LP did not allocate, or has freed", call);
    guard_check_overdue(rank);
    saving_forbid_reverse(rank);
    return kind;
}

void *fw_malloc(fw_lp *lp, size_t size)
{
    return fw_realloc(lp, NULL, size);
}

void *fw_realloc(fw_lp *lp, void *block, size_t size)
{
    return resize(rank_of(lp), models_heap(rank_of(lp), block, "realloc"), block, size);
}

void fw_free(fw_lp *lp, void *block)
{
    if (block)
        release(rank_of(lp), models_heap(rank_of(lp), block, "free"), block);
}

void fw_will_write(fw_lp *lp, void *address, size_t size)
{
    struct rank *rank = rank_of(lp);
    if (!rank->set->type.logs_writes)
        return;
    struct span range = {address, size};
    struct heap heap = rank_heap(rank, HEAP_LOGGED);
    if (!span_covers((struct span){lp->state, rank->set->type.state_size}, range) && !heap_covers(&heap, range))
        fw_fail(lp, "fw_will_write was given memory that is outside the LP's state and heap");
    guard_check_overdue(rank);
    layer_will_write(lp, address, size);
}

void *layer_allocate(fw_lp *lp, size_t size)
{
    return resize(rank_of(lp), HEAP_LOGGED, NULL, size);
}

void layer_free(fw_lp *lp, void *block)
{
    release(rank_of(lp), HEAP_LOGGED, block);
}

void layer_will_write(fw_lp *lp, void *address, size_t size)
{
    journal_will_write(&rank_of(lp)->log, address, size);
}

struct heap layer_heap(fw_lp *lp)
{
    return rank_heap(rank_of(lp), HEAP_LOGGED);
}

void layer_out_of_memory(fw_lp *lp)
{
    out_of_memory(rank_of(lp), HEAP_LOGGED);
}
