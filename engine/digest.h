/* The hash that the digest is made of. */
#ifndef ENGINE_DIGEST_H
#define ENGINE_DIGEST_H

#include "gvt/position.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The digest that follows `digest` after these bytes. */
static inline uint64_t digest_add(uint64_t digest, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, digest);
}

static inline uint64_t digest_fold(uint64_t a, uint64_t b)
{
    __uint128_t product = (__uint128_t)(a ^ XXH_PRIME64_1) * (b ^ XXH_PRIME64_2);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* For every event, and so a third as long as digest_add. `what` is its size and kind. */
static inline uint64_t digest_add_event(uint64_t digest, const struct position *at, uint64_t what)
{
    return digest * XXH_PRIME64_3 + digest_fold(digest_fold((uint64_t)at->time, at->tie) + what, at->serial);
}

#endif
