#include "engine/guard/allocation.h"

#include "engine/guard/guard.h"

#include <sys/mman.h>
#include <unistd.h>

static _Thread_local unsigned preparing;

static struct {
    GMutex lock; /* any thread may free what the C++ library allocated */
    struct address_space space;
    bool exists;
} prepared;

static const struct heap prepared_heap = {.space = &prepared.space, .exists = &prepared.exists};

void guard_begin_preparing(void)
{
    prepared.space = address_space_lasting();
    preparing++;
}

void guard_end_preparing(void)
{
    preparing--;
}

bool guard_is_prepared(const void *address)
{
    return address_is_lasting(address);
}

bool guard_owns(const void *block)
{
    return address_is_planned(block) || guard_is_prepared(block);
}

/* A size of SIZE_MAX frees. */
static void *change_prepared(void *block, size_t size)
{
    if (guard_optimistic_lp())
        fw_fail(guard_optimistic_lp(), "freed or resized memory from before the run, which cannot be rolled back");
    g_mutex_lock(&prepared.lock);
    if (size == SIZE_MAX)
        heap_free(&prepared_heap, g_steal_pointer(&block));
    else
        block = heap_resize(&prepared_heap, block, size);
    g_mutex_unlock(&prepared.lock);
    return block;
}

void *guard_allocate(size_t size)
{
    if (guard_optimistic_lp())
        return fw_malloc(guard_optimistic_lp(), size);
    return preparing ? change_prepared(NULL, size) : NULL;
}

void *guard_resize(void *block, size_t size)
{
    if (guard_is_prepared(block))
        return change_prepared(block, MIN(size, SIZE_MAX - 1));
    return guard_running ? fw_realloc(&guard_running->view, block, size) : NULL;
}

void guard_free(void *block)
{
    if (guard_is_prepared(block))
        change_prepared(block, SIZE_MAX);
    else if (guard_running)
        fw_free(&guard_running->view, block);
}

unsigned guard_prepared_spans(struct span spans[HEAP_MAX_SPANS])
{
    return heap_spans(&prepared_heap, spans);
}

void guard_protect_prepared(int protection)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    struct span spans[HEAP_MAX_SPANS];
    for (unsigned i = guard_prepared_spans(spans); i-- > 0;) {
        uintptr_t start = (uintptr_t)spans[i].start & -page;
        mprotect((void *)start, (uintptr_t)spans[i].start + spans[i].size - start, protection);
    }
}
