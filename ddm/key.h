/* The order in which the index keeps boxes. It decides only how fast a search is, never what it finds.
 *
 * A key has two words for each dimension: the highest bit of the range's length, and its lower end. Keys compare as
 * if the bits of all their words were interleaved (Z-order). So neighbours lie together, and boxes of different sizes
 * part only at the scale at which the difference matters. Bits of the lower end that are small beside the length are
 * dropped: they would tell little apart, and would outweigh the dimensions whose numbers are smaller.
 *
 * Dimensions are not scaled to one another. A search that spans most of a dimension with far larger numbers than the
 * others gains little from being narrow in those. */
#ifndef DDM_KEY_H
#define DDM_KEY_H

#include "ddm/index.h"

static inline void key_of_range(uint64_t *words, uint64_t lower, uint64_t upper)
{
    uint64_t size = UINT64_C(1) << (63 - __builtin_clzll((upper - lower) | 1));
    words[0] = size;
    words[1] = lower & ~((size - 1) >> 1);
}

static inline void key_of_box(uint64_t *key, const struct ddm_range *box, uint32_t words)
{
    for (uint32_t word = 0; word < words; word += 2)
        key_of_range(key + word, box[word / 2].lower, box[word / 2].upper);
}

/* Whether the highest bit of `a` is above that of `b`. */
static inline bool key_outweighs(uint64_t a, uint64_t b)
{
    return (a & ~b) > b;
}

static inline bool key_before(const uint64_t *a, const uint64_t *b, uint32_t words)
{
    uint64_t seen = 0;
    bool before = false;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t difference = a[word] ^ b[word];
        before ^= key_outweighs(difference, seen) & (before ^ (a[word] < b[word]));
        seen |= difference;
    }
    return before;
}

#endif
