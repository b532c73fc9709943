/* The text of one call, and runs of them: passages in the order of events, one after another in memory. */
#ifndef ENGINE_OUTPUT_PASSAGE_H
#define ENGINE_OUTPUT_PASSAGE_H

#include "engine/output/output.h"

struct passage {
    struct position at;
    uint64_t sequence; /* orders the calls in one callback */
    fw_id lp;
    uint32_t size;
    enum stream stream;
    bool undone;
    _Alignas(8) char text[];
};

static inline size_t passage_bytes(size_t text_size)
{
    return sizeof(struct passage) + ((text_size + 7) & ~(size_t)7);
}

static inline const struct passage *passage_after(const struct passage *passage)
{
    return (const struct passage *)((const char *)passage + passage_bytes(passage->size));
}

static inline int passage_compare(const struct passage *a, const struct passage *b)
{
    if (!position_equal(&a->at, &b->at))
        return position_before(&a->at, &b->at) ? -1 : 1;
    if (a->lp != b->lp)
        return a->lp < b->lp ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

/* ordering.c. All ranks call this with their runs, which it takes over, and the bytes of them all. That many writers, a
 * power of two, each get a stretch of the whole in order: as its bare text, and rank 0 the first. The others get NULL.
 */
GString *ordering_deal(struct transport *transport, GBytes *run, uint64_t total, int writers);

#endif
