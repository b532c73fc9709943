#include "engine/pool.h"

#include <sys/mman.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    FIRST_SLAB_BYTES = 32 << 10, /* slabs double from here, so that a small run stays small */
    LARGEST_SLAB_BYTES = 2 * HUGE_PAGE_BYTES,
};

static size_t mapped_size(size_t size)
{
    return size < HUGE_PAGE_BYTES ? MAX(size, 1) : (size + HUGE_PAGE_BYTES - 1) & -(size_t)HUGE_PAGE_BYTES;
}

void *pages_allocate(size_t size)
{
    size = mapped_size(size);
    size_t slack = size < HUGE_PAGE_BYTES ? 0 : HUGE_PAGE_BYTES;
    char *mapping = mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    if (!slack)
        return mapping;

    size_t lead = -(uintptr_t)mapping % HUGE_PAGE_BYTES;
    if (lead)
        munmap(mapping, lead);
    munmap(mapping + lead + size, slack - lead);
    madvise(mapping + lead, size, MADV_HUGEPAGE);
    return mapping + lead;
}

void pages_prefer_huge(void *start, size_t size)
{
    size_t lead = (uintptr_t)start % HUGE_PAGE_BYTES;
    if (size >= HUGE_PAGE_BYTES)
        madvise((char *)start - lead, mapped_size(lead + size), MADV_HUGEPAGE);
}

void pages_free(void *pages, size_t size)
{
    if (pages)
        munmap(pages, mapped_size(size));
}

void *pool_cut(struct pool *pool, size_t size)
{
    if (size > (size_t)(pool->limit - pool->unused)) {
        struct slab slab = {.size = CLAMP(pool->bytes, FIRST_SLAB_BYTES, LARGEST_SLAB_BYTES)};
        slab.size = mapped_size(MAX(slab.size, size));
        slab.start = pages_allocate(slab.size);
        if (!slab.start)
            g_error("out of memory");
        *vector_push(&pool->slabs) = slab;
        pool->unused = slab.start;
        pool->limit = slab.start + slab.size;
        pool->bytes += slab.size;
    }
    pool->unused += size;
    return pool->unused - size;
}

void pool_destroy(struct pool *pool)
{
    for (uint32_t i = 0; i < pool->slabs.count; i++)
        pages_free(pool->slabs.items[i].start, pool->slabs.items[i].size);
    g_free(pool->slabs.items);
    *pool = (struct pool){0};
}
