/* The running LP's heaps, as models and layers use them. */
#include "engine/rank.h"

#include <errno.h>

_Noreturn static void out_of_memory(struct rank *rank, enum heap_kind kind)
{
    if (errno != EFBIG)
        fw_fail(&rank->view, "cannot get memory for its heap: %s", g_strerror(errno));
    fw_fail(&rank->view, "its heap is full: in a run with this many LPs, the largest block is %zu bytes",
            heap_largest_block(&rank->set->spaces[kind]));
}

static void *resize(struct rank *rank, enum heap_kind kind, void *block, size_t size)
{
    struct heap heap = rank_heap(rank, kind);
    block = heap_resize(&heap, block, size);
    if (!block)
        out_of_memory(rank, kind);
    return block;
}

static void release(struct rank *rank, enum heap_kind kind, void *block)
{
    struct heap heap = rank_heap(rank, kind);
    heap_free(&heap, block);
}

static void check_block(fw_lp *lp, const void *block, const char *call)
{
    struct heap heap = rank_heap(rank_of(lp), HEAP_COPIED);
    if (block && !heap_holds(&heap, block))
        fw_fail(lp, "%s was given memory that this LP did not allocate, or has freed", call);
}

void *fw_malloc(fw_lp *lp, size_t size)
{
    return resize(rank_of(lp), HEAP_COPIED, NULL, size);
}

void *fw_realloc(fw_lp *lp, void *block, size_t size)
{
    check_block(lp, block, "realloc");
    return resize(rank_of(lp), HEAP_COPIED, block, size);
}

void fw_free(fw_lp *lp, void *block)
{
    check_block(lp, block, "free");
    release(rank_of(lp), HEAP_COPIED, block);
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
