/* The total order of events: (time, stage, depth, sender, sender's send count). */
#ifndef GVT_POSITION_H
#define GVT_POSITION_H

#include <stdbool.h>
#include <stdint.h>

struct position {
    /* An int64 time, or the bits of a float64 one. Times are not negative, so the bits order as the numbers do. */
    int64_t time;
    uint64_t tie;    /* the step in the upper half, the sender in the lower */
    uint64_t serial; /* twice the send count: the odd numbers are the positions just after events */
};

/* A step is the stage, in its top bit, and the depth. */
#define STEP_LATE UINT32_C(0x80000000)
#define STEP_LAST_DEPTH (STEP_LATE - 1)

#define POSITION_START ((struct position){0, 0, 0})
#define POSITION_NEVER ((struct position){INT64_MAX, UINT64_MAX, UINT64_MAX})

static inline uint64_t tie_of(uint32_t step, uint32_t sender)
{
    return (uint64_t)step << 32 | sender;
}

static inline uint32_t position_step(const struct position *position)
{
    return (uint32_t)(position->tie >> 32);
}

static inline uint32_t position_sender(const struct position *position)
{
    return (uint32_t)position->tie;
}

static inline bool position_before(const struct position *a, const struct position *b)
{
    if (__builtin_expect(a->time != b->time, 1))
        return a->time < b->time;
    return a->tie != b->tie ? a->tie < b->tie : a->serial < b->serial;
}

static inline bool position_equal(const struct position *a, const struct position *b)
{
    return a->time == b->time && a->tie == b->tie && a->serial == b->serial;
}

/* Makes `*least` the earlier of the two. */
static inline void position_lower(struct position *least, const struct position *other)
{
    if (position_before(other, least))
        *least = *other;
}

#endif
