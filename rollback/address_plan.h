/* Where each LP's heap lives, and all else that an LP may point to.
 *
 * A heap is a series of extents, each twice as large as the one before. An extent's address follows from its level and
 * its owner's index alone, so a pointer means the same in every process and every run. The extents of one level lie
 * side by side: a million small heaps share pages, and need only a few mappings. */
#ifndef ROLLBACK_ADDRESS_PLAN_H
#define ROLLBACK_ADDRESS_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FIRST_EXTENT_BYTES = 256, ADDRESS_SPACES = 4 };

/* A range of addresses that `owners` heaps share equally. */
struct address_space {
    uintptr_t base;
    uint64_t owners;
    unsigned levels;
};

/* `number` is below ADDRESS_SPACES. */
struct address_space address_space_plan(unsigned number, uint64_t owners);

/* One more space, for a single heap that lasts as long as the process. */
struct address_space address_space_lasting(void);
bool address_is_lasting(const void *address);

static inline size_t extent_bytes(unsigned level)
{
    return (size_t)FIRST_EXTENT_BYTES << level;
}

static inline void *extent_address(const struct address_space *space, uint64_t owner, unsigned level)
{
    size_t lower_levels = space->owners * (extent_bytes(level) - FIRST_EXTENT_BYTES);
    return (void *)(space->base + lower_levels + owner * extent_bytes(level));
}

/* Whether `address` belongs to any LP's heap. */
bool address_is_planned(const void *address);

/* The rest has a zone each. What lies in one is at the same address in every run of a model. The plug-ins' comes
 * last, since all above it is reserved while one is loaded. */
enum zone { ZONE_LASTING, ZONE_STATES, ZONE_RANK, ZONE_SHARED, ZONE_PLUGINS, ZONES };
#define ZONE_BYTES ((size_t)1 << 39)

static inline char *zone_start(enum zone zone)
{
    return (char *)(((uintptr_t)0x14 << 40) - (ZONES - zone) * ZONE_BYTES);
}

static inline bool zone_has(enum zone zone, const void *address)
{
    return (uintptr_t)address - (uintptr_t)zone_start(zone) < ZONE_BYTES;
}

/* Zeroed pages, for munmap, at `wanted` or, if another rank of this process has that, anywhere. NULL on failure. */
void *address_claim(void *wanted, size_t size);

/* Makes the range usable. On failure returns false, with errno set. */
bool address_map(void *start, size_t size);

/* Gives the whole pages of the range back to the system. They stay usable. */
void address_discard(void *start, size_t size);

/* Mappings belong to the process, and the ranks in it share them. They end when the last rank closes. */
void address_plan_open(void);
void address_plan_close(void);

#endif
