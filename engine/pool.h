/* Memory for the hot structures: large zeroed areas, and pools of objects of one size. */
#ifndef ENGINE_POOL_H
#define ENGINE_POOL_H

#include "engine/vector.h"

#include <stddef.h>

/* Zeroed and page-aligned, on huge pages where the size allows. NULL if the system refuses. */
void *pages_allocate(size_t size);
void pages_free(void *pages, size_t size);

/* For a large range, which is mapped to the ends of the huge pages that it touches. */
void pages_prefer_huge(void *start, size_t size);

enum { CACHE_LINE_BYTES = 64 };

/* Any address will do, NULL too. */
static inline void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)((uintptr_t)start + offset));
}

/* As in "1.5 MiB". */
static inline char *size_text(size_t bytes)
{
    return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

struct slab {
    char *start;
    size_t size;
};

/* All zero is an empty pool. Objects whose size is a power of two, up to a page, are aligned to it. */
struct pool {
    void *free;
    char *unused, *limit; /* of the newest slab */
    VECTOR(struct slab) slabs;
    size_t bytes;
};

void *pool_cut(struct pool *pool, size_t size);
void pool_destroy(struct pool *pool);

/* `size` is the same in every call on one pool. */
static inline void *pool_take(struct pool *pool, size_t size)
{
    void **object = pool->free;
    if (G_UNLIKELY(!object))
        return pool_cut(pool, size);
    pool->free = *object;
    return object;
}

static inline void pool_give(struct pool *pool, void *object)
{
    *(void **)object = pool->free;
    pool->free = object;
}

#endif
