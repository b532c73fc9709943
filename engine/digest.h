/* The hash that the digest is made of. */
#ifndef ENGINE_DIGEST_H
#define ENGINE_DIGEST_H

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The digest that follows `digest` after these bytes. */
static inline uint64_t digest_add(uint64_t digest, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, digest);
}

#endif
