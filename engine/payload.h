/* Payloads too large to sit in an event. Events and groups share them by counting references. */
#ifndef ENGINE_PAYLOAD_H
#define ENGINE_PAYLOAD_H

#include "engine/pool.h"

struct payload {
    uint32_t references;
    uint32_t size;
    char bytes[];
};

enum {
    PAYLOAD_STEP = CACHE_LINE_BYTES,
    PAYLOADS_AHEAD = 4,
    PAYLOAD_CLASSES = 8, /* larger payloads come from malloc, so that memory follows the sizes in use */
};

struct payloads {
    /* A list through the free ones themselves could not be fetched ahead. */
    VECTOR(struct payload *) spare[PAYLOAD_CLASSES];
    struct pool classes[PAYLOAD_CLASSES];
    size_t bytes; /* in use */
};

static inline size_t payload_class(size_t size)
{
    return (size + sizeof(struct payload) - 1) / PAYLOAD_STEP;
}

/* As much as most payloads have. */
static inline void prefetch_payload(const struct payload *payload)
{
    prefetch(payload, 3 * (size_t)CACHE_LINE_BYTES);
}

static inline struct payload *payload_new(struct payloads *payloads, size_t size)
{
    size_t class = payload_class(size), bytes = (class + 1) * PAYLOAD_STEP;
    struct payload *payload;
    if (G_LIKELY(class < PAYLOAD_CLASSES && payloads->spare[class].count)) {
        uint32_t left = --payloads->spare[class].count;
        payload = payloads->spare[class].items[left];
        prefetch(payloads->spare[class].items[left > PAYLOADS_AHEAD ? left - PAYLOADS_AHEAD : 0], bytes);
    } else {
        payload = class < PAYLOAD_CLASSES ? pool_cut(&payloads->classes[class], bytes) : g_malloc(bytes);
    }
    payloads->bytes += bytes;
    payload->references = 1;
    payload->size = (uint32_t)size;
    return payload;
}

static inline void payload_release(struct payloads *payloads, struct payload *payload)
{
    if (--payload->references)
        return;
    size_t class = payload_class(payload->size);
    payloads->bytes -= (class + 1) * PAYLOAD_STEP;
    if (class < PAYLOAD_CLASSES)
        *vector_push(&payloads->spare[class]) = payload;
    else
        g_free(payload);
}

static inline void payloads_destroy(struct payloads *payloads)
{
    for (size_t i = 0; i < PAYLOAD_CLASSES; i++) {
        g_free((void *)payloads->spare[i].items);
        pool_destroy(&payloads->classes[i]);
    }
}

#endif
