/* A queue of batches in memory that the ranks of a node share. Any of them posts to it, and its owner takes them out.
 * One sender's batches keep their order. All zero is empty. */
#ifndef ENGINE_MPI_LETTERBOX_H
#define ENGINE_MPI_LETTERBOX_H

#include "engine/pool.h"
#include "engine/transport.h"

#include <stdatomic.h>

enum { LETTERBOX_SLOTS = 64 };

struct letterbox_slot {
    /* Twice the laps that have been taken from it, and one more while it is full. */
    _Alignas(CACHE_LINE_BYTES) atomic_uint_fast64_t turn;
    int from;
    uint32_t size;
    char bytes[BATCH_BYTES];
};

struct letterbox {
    _Alignas(CACHE_LINE_BYTES) atomic_uint_fast64_t posted;
    _Alignas(CACHE_LINE_BYTES) uint64_t taken;
    struct letterbox_slot slots[LETTERBOX_SLOTS];
};

/* Returns false if it is full. */
static inline bool letterbox_post(struct letterbox *box, int from, const void *bytes, size_t size)
{
    uint64_t number = atomic_load_explicit(&box->posted, memory_order_relaxed);
    struct letterbox_slot *slot;
    do {
        slot = &box->slots[number % LETTERBOX_SLOTS];
        if (atomic_load_explicit(&slot->turn, memory_order_acquire) < number / LETTERBOX_SLOTS * 2)
            return false;
    } while (!atomic_compare_exchange_weak_explicit(&box->posted, &number, number + 1, memory_order_relaxed,
                                                    memory_order_relaxed));
    slot->from = from;
    slot->size = (uint32_t)size;
    if (size)
        memcpy(slot->bytes, bytes, size);
    atomic_store_explicit(&slot->turn, number / LETTERBOX_SLOTS * 2 + 1, memory_order_release);
    return true;
}

/* The oldest batch, which stays until it is dropped; NULL if there is none. */
static inline const struct letterbox_slot *letterbox_oldest(const struct letterbox *box)
{
    const struct letterbox_slot *slot = &box->slots[box->taken % LETTERBOX_SLOTS];
    return atomic_load_explicit(&slot->turn, memory_order_acquire) % 2 ? slot : NULL;
}

static inline void letterbox_drop(struct letterbox *box)
{
    uint64_t number = box->taken++;
    atomic_store_explicit(&box->slots[number % LETTERBOX_SLOTS].turn, number / LETTERBOX_SLOTS * 2 + 2,
                          memory_order_release);
}

#endif
