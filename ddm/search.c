/* One search, compiled for each set of instructions. */
#include "ddm/tree.h"

#include <glib.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

/* A node has NODE_FEWEST children or more, so 2^32 boxes need fewer levels than this. */
enum { MOST_LEVELS = 16 };

/* With neither `hits` nor a visitor, a search stops at the first box that it finds, and only then returns true. */
struct search {
    const struct ddm_range *box;
    struct ddm_hits *hits;
    ddm_visitor *visitor;
    void *context;

    /* For many boxes, in place of the one: */
    const struct ddm_range *const *boxes;
    uint32_t count, *ends;
};

/* The set of slots whose range overlaps `range`. Bits from the node's count on mean nothing. */
typedef uint32_t matcher(const struct ddm_node *node, const uint64_t *lower, struct ddm_range range);
/* Copies the values of a set of slots, and may write NODE_SLOTS in all. Returns how many count. */
typedef uint32_t gatherer(uint32_t *to, const uint32_t *values, uint32_t slots);

#define INLINED __attribute__((always_inline)) static inline

INLINED uint32_t overlapping(const struct ddm_node *node, const struct ddm_range *box, uint32_t words, matcher *match)
{
    uint32_t slots = (uint32_t)((UINT64_C(1) << node->count) - 1);
    for (uint32_t word = 0; word < words; word += 2)
        slots &= match(node, node_column(node, word), box[word / 2]);
    return slots;
}

INLINED bool walk_one(const struct ddm_node *root, const struct ddm_range *box, const struct search *search,
                      uint32_t words, matcher *match, gatherer *gather)
{
    const struct ddm_node *waiting[MOST_LEVELS * NODE_SLOTS];
    struct ddm_hits *hits = search->hits;
    waiting[0] = root;
    for (uint32_t count = 1; count;) {
        const struct ddm_node *node = waiting[--count];
        uint32_t slots = overlapping(node, box, words, match);
        if (node->height) {
            for (; slots; slots &= slots - 1) {
                waiting[count] = node_children(node)[__builtin_ctz(slots)];
                node_prefetch(waiting[count++], words);
            }
        } else if (hits) {
            if (hits->capacity - hits->count < NODE_SLOTS) {
                hits->capacity = MIN(2 * (uint64_t)hits->capacity + NODE_SLOTS, UINT32_MAX);
                hits->values = g_renew(uint32_t, hits->values, hits->capacity);
            }
            hits->count += gather(hits->values + hits->count, node_values(node), slots);
        } else if (search->visitor) {
            for (; slots; slots &= slots - 1)
                search->visitor(search->context, node_values(node)[__builtin_ctz(slots)]);
        } else if (slots) {
            return true;
        }
    }
    return false;
}

/* Many boxes go down level by level together, each for as long as it has one way to go. */
INLINED bool walk_all(const struct ddm_node *root, const struct search *search, uint32_t words, matcher *match,
                      gatherer *gather)
{
    if (!search->boxes)
        return walk_one(root, search->box, search, words, match, gather);
    const struct ddm_node *nodes[DDM_MANY] = {0};
    uint32_t going = (1U << search->count) - 1;
    for (uint32_t i = 0; i < search->count; i++)
        nodes[i] = root;
    for (uint32_t height = root->height; height > 0; height--) {
        for (uint32_t left = going; left; left &= left - 1) {
            unsigned i = (unsigned)__builtin_ctz(left);
            uint32_t slots = overlapping(nodes[i], search->boxes[i], words, match);
            if (slots && !(slots & (slots - 1))) {
                nodes[i] = node_children(nodes[i])[__builtin_ctz(slots)];
                node_prefetch(nodes[i], words);
            } else {
                nodes[i] = slots ? nodes[i] : NULL;
                going &= ~(1U << i);
            }
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        if (nodes[i])
            walk_one(nodes[i], search->boxes[i], search, words, match, gather);
        search->ends[i] = search->hits->count;
    }
    return false;
}

INLINED bool walk(const struct ddm_node *root, const struct search *search, matcher *match, gatherer *gather)
{
    return root->words == 2   ? walk_all(root, search, 2, match, gather)
           : root->words == 4 ? walk_all(root, search, 4, match, gather)
                              : walk_all(root, search, root->words, match, gather);
}

static inline uint32_t match_plain(const struct ddm_node *node, const uint64_t *lower, struct ddm_range range)
{
    const uint64_t *upper = lower + node->capacity;
    uint32_t slots = 0;
    for (uint32_t slot = node->count; slot-- > 0;)
        slots = 2 * slots + ((lower[slot] < range.upper) & (range.lower < upper[slot]));
    return slots;
}

static inline uint32_t gather_plain(uint32_t *to, const uint32_t *values, uint32_t slots)
{
    uint32_t count = 0;
    for (; slots; slots &= slots - 1)
        to[count++] = values[__builtin_ctz(slots)];
    return count;
}

static bool walk_plain(const struct ddm_node *root, const struct search *search)
{
    return walk(root, search, match_plain, gather_plain);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))
#define AVX512 __attribute__((target("avx512f")))

/* AVX2 compares only signed numbers, so the top bit of each is turned over. */
AVX2 static inline uint32_t match_avx2(const struct ddm_node *node, const uint64_t *lower, struct ddm_range range)
{
    __m256i top = _mm256_set1_epi64x(INT64_MIN);
    __m256i from = _mm256_set1_epi64x((int64_t)range.lower) ^ top, to = _mm256_set1_epi64x((int64_t)range.upper) ^ top;
    uint32_t slots = 0;
    for (uint32_t slot = 0; slot < node->capacity; slot += 4) {
        __m256i starts = _mm256_cmpgt_epi64(to, _mm256_loadu_si256((const void *)(lower + slot)) ^ top);
        __m256i ends =
            _mm256_cmpgt_epi64(_mm256_loadu_si256((const void *)(lower + node->capacity + slot)) ^ top, from);
        slots |= (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(starts & ends)) << slot;
    }
    return slots;
}

AVX2 static bool walk_avx2(const struct ddm_node *root, const struct search *search)
{
    return walk(root, search, match_avx2, gather_plain);
}

AVX512 static inline uint32_t match_avx512(const struct ddm_node *node, const uint64_t *lower, struct ddm_range range)
{
    if (node->capacity < NODE_SLOTS)
        return match_avx2(node, lower, range);
    __m512i from = _mm512_set1_epi64((int64_t)range.lower), to = _mm512_set1_epi64((int64_t)range.upper);
    uint32_t slots = 0;
#pragma GCC unroll 4
    for (uint32_t slot = 0; slot < NODE_SLOTS; slot += 8) {
        __mmask8 starts = _mm512_cmplt_epu64_mask(_mm512_loadu_si512(lower + slot), to);
        slots |= (uint32_t)_mm512_mask_cmplt_epu64_mask(starts, from, _mm512_loadu_si512(lower + NODE_SLOTS + slot))
                 << slot;
    }
    return slots;
}

AVX512 static inline uint32_t gather_avx512(uint32_t *to, const uint32_t *values, uint32_t slots)
{
    uint32_t count = 0;
    for (; slots; slots >>= 16, values += 16) {
        __mmask16 some = (__mmask16)slots;
        _mm512_storeu_si512(to + count, _mm512_maskz_compress_epi32(some, _mm512_maskz_loadu_epi32(some, values)));
        count += __builtin_popcount(some);
    }
    return count;
}

AVX512 static bool walk_avx512(const struct ddm_node *root, const struct search *search)
{
    return walk(root, search, match_avx512, gather_avx512);
}
#endif

static bool (*const walks[])(const struct ddm_node *, const struct search *) = {
    [DDM_PLAIN] = walk_plain,
#ifdef __x86_64__
    [DDM_AVX2] = walk_avx2,
    [DDM_AVX512] = walk_avx512,
#endif
};

void ddm_collect(const struct ddm_index *index, const struct ddm_range *box, struct ddm_hits *hits)
{
    if (index->root)
        walks[index->instructions](index->root, &(struct search){.box = box, .hits = hits});
}

void ddm_collect_many(const struct ddm_index *index, const struct ddm_range *const *boxes, uint32_t count,
                      struct ddm_hits *hits, uint32_t *ends)
{
    for (uint32_t i = 0; !index->root && i < count; i++)
        ends[i] = hits->count;
    if (index->root)
        walks[index->instructions](index->root,
                                   &(struct search){.hits = hits, .boxes = boxes, .count = count, .ends = ends});
}

void ddm_visit(const struct ddm_index *index, const struct ddm_range *box, ddm_visitor *visitor, void *context)
{
    if (index->root)
        walks[index->instructions](index->root, &(struct search){.box = box, .visitor = visitor, .context = context});
}

bool ddm_any(const struct ddm_index *index, const struct ddm_range *box)
{
    return index->root && walks[index->instructions](index->root, &(struct search){.box = box});
}
