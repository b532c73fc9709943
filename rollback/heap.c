/* Segregated fit. A block is a header and its bytes, rounded up to a size class. Freed blocks wait in a list for their
 * class; new ones are cut from the end of the lowest extent that has room. */
#include "rollback/heap.h"

#include <errno.h>

struct extent {
    size_t used; /* with this header, whose size leaves each block's bytes aligned */
};

struct block {
    uint64_t size : 48;
    uint64_t mark : 16; /* tells a block in use from a freed one and from a stray pointer */
    char bytes[];
};

enum { IN_USE = 0xa110, FREED = 0xf4ee, FREE_LISTS = 0x1157 };

/* Follows the header of the first extent. */
struct root {
    uint64_t levels;     /* a bit for each extent in use */
    void **free_lists;   /* by class; made at the first free, since many heaps never need it */
    uint64_t list_count; /* of free_lists */
    uint64_t blocks;     /* in use, if the heap is copied: it ends with its last, and then costs nothing to save */
};

enum {
    SMALL_CLASSES = 8, /* these go up in steps of HEAP_ALIGNMENT */
    LARGEST_SPLIT = 8 << 10,
    SMALL_BYTES_LOG = 7,
    STEPS_LOG = 2, /* above them, each doubling has four classes: at most a fifth of a block is unused */
};

static unsigned top_bit(uint64_t bits)
{
    return 63 - (unsigned)__builtin_clzll(bits);
}

static unsigned class_of(size_t size)
{
    size_t last = size + sizeof(struct block) - 1;
    if (last >> SMALL_BYTES_LOG == 0)
        return (unsigned)last / HEAP_ALIGNMENT;
    unsigned doubling = top_bit(last);
    unsigned step = (last >> (doubling - STEPS_LOG)) % (1 << STEPS_LOG);
    return SMALL_CLASSES + ((doubling - SMALL_BYTES_LOG) << STEPS_LOG) + step;
}

static size_t class_bytes(unsigned class)
{
    if (class < SMALL_CLASSES)
        return (size_t)(class + 1) * HEAP_ALIGNMENT;
    unsigned doubling = SMALL_BYTES_LOG + ((class - SMALL_CLASSES) >> STEPS_LOG);
    size_t step = (class - SMALL_CLASSES) % (1 << STEPS_LOG);
    return ((1 << STEPS_LOG) + step + 1) << (doubling - STEPS_LOG);
}

static struct extent *extent_at(const struct heap *heap, unsigned level)
{
    return extent_address(heap->space, heap->owner, level);
}

static struct root *root_of(const struct heap *heap)
{
    return (struct root *)(extent_at(heap, 0) + 1);
}

static struct block *block_of(const void *bytes)
{
    return (struct block *)bytes - 1;
}

static bool create(const struct heap *heap)
{
    if (!address_map(extent_at(heap, 0), extent_bytes(0)))
        return false;
    extent_at(heap, 0)->used = sizeof(struct extent) + sizeof(struct root);
    *root_of(heap) = (struct root){.levels = 1};
    *heap->exists = true;
    return true;
}

static void *cut_from(const struct heap *heap, struct extent *extent, size_t size)
{
    journal_will_write(&heap->log, extent, sizeof *extent);
    extent->used += size;
    return (char *)extent + extent->used - size;
}

/* NULL if no extent in use has room. */
static void *cut_from_old(const struct heap *heap, size_t size)
{
    for (uint64_t levels = root_of(heap)->levels; levels; levels &= levels - 1) {
        unsigned level = (unsigned)__builtin_ctzll(levels);
        if (size < extent_bytes(level) && size <= extent_bytes(level) - extent_at(heap, level)->used)
            return cut_from(heap, extent_at(heap, level), size);
    }
    return NULL;
}

static void *cut_from_new(const struct heap *heap, size_t size)
{
    struct root *root = root_of(heap);
    unsigned level = 1;
    while (root->levels >> level & 1 || size > extent_bytes(level) - sizeof(struct extent))
        level++;
    errno = EFBIG;
    struct extent *extent = extent_at(heap, level);
    if (level >= heap->space->levels || !address_map(extent, extent_bytes(level)))
        return NULL;
    journal_will_write(&heap->log, &root->levels, sizeof root->levels);
    root->levels |= UINT64_C(1) << level;
    extent->used = sizeof *extent;
    return cut_from(heap, extent, size);
}

static void *cut(const struct heap *heap, size_t size)
{
    void *block = cut_from_old(heap, size);
    return block ? block : cut_from_new(heap, size);
}

static struct block *reuse(const struct heap *heap, unsigned class)
{
    struct root *root = root_of(heap);
    if (class >= root->list_count || !root->free_lists[class])
        return NULL;
    void **link = root->free_lists[class];
    journal_will_write(&heap->log, &root->free_lists[class], sizeof link);
    journal_will_write(&heap->log, block_of(link), sizeof(struct block) + sizeof link);
    root->free_lists[class] = *link;
    return block_of(link);
}

static void put_on_list(const struct heap *heap, void *block, unsigned class)
{
    void **list = &root_of(heap)->free_lists[class];
    journal_will_write(&heap->log, list, sizeof *list);
    *(void **)block = *list;
    *list = block;
}

/* Before a small heap takes another extent, it breaks up a freed block, such as one that a table has outgrown. */
static struct block *split(const struct heap *heap, unsigned class)
{
    unsigned larger = class + 1, end = MIN((unsigned)root_of(heap)->list_count, class_of(LARGEST_SPLIT));
    while (larger < end && !root_of(heap)->free_lists[larger])
        larger++;
    struct block *block = larger < end ? reuse(heap, larger) : NULL;
    for (size_t at = class_bytes(class); block && at < class_bytes(larger);) {
        size_t rest = class_bytes(larger) - at;
        unsigned fitting = class_of(rest - sizeof *block);
        fitting -= fitting > 0 && class_bytes(fitting) > rest;
        struct block *piece = (struct block *)((char *)block + at);
        *piece = (struct block){.size = class_bytes(fitting) - sizeof *piece, .mark = FREED};
        put_on_list(heap, piece->bytes, fitting);
        at += class_bytes(fitting);
    }
    return block;
}

size_t heap_largest_block(const struct address_space *space)
{
    size_t top = extent_bytes(space->levels - 1);
    return top - top / (2 << STEPS_LOG) - sizeof(struct block);
}

void *heap_allocate(const struct heap *heap, size_t size)
{
    if (size > heap_largest_block(heap->space)) {
        errno = EFBIG;
        return NULL;
    }
    if (!*heap->exists && !create(heap))
        return NULL;
    unsigned class = class_of(size);
    struct block *block = reuse(heap, class);
    block = block ? block : cut_from_old(heap, class_bytes(class));
    block = block ? block : split(heap, class);
    if (!block && !(block = cut_from_new(heap, class_bytes(class))))
        return NULL;
    root_of(heap)->blocks += !heap->log.chain;
    *block = (struct block){.size = size, .mark = IN_USE};
    return memset(block->bytes, 0, size);
}

static bool make_list_for(const struct heap *heap, unsigned class)
{
    struct root *root = root_of(heap);
    if (class < root->list_count)
        return true;
    size_t count = MAX(root->list_count + root->list_count / 2, class + 1 + (1 << STEPS_LOG));
    struct block *block = cut(heap, class_bytes(class_of(count * sizeof(void *))));
    if (!block)
        return false;
    *block = (struct block){.size = count * sizeof(void *), .mark = FREE_LISTS};
    void **lists = (void **)block->bytes;
    for (size_t i = 0; i < count; i++)
        lists[i] = i < root->list_count ? root->free_lists[i] : NULL;
    journal_will_write(&heap->log, root, sizeof *root);
    root->free_lists = lists;
    root->list_count = count;
    return true;
}

/* A copied heap is quicker to save for each block that it gives back: one that ends its extent, as those do that a
 * growing array has left. An extent that is empty then goes too, unless it is the top one. */
static bool give_back(const struct heap *heap, struct block *block, size_t size)
{
    struct root *root = root_of(heap);
    for (uint64_t levels = root->levels; levels; levels &= levels - 1) {
        struct extent *extent = extent_at(heap, (unsigned)__builtin_ctzll(levels));
        if ((char *)block + size != (char *)extent + extent->used)
            continue;
        extent->used -= size;
        if (extent->used == sizeof *extent && levels & (levels - 1))
            root->levels &= ~(levels & -levels);
        return true;
    }
    return false;
}

void heap_free(const struct heap *heap, void *block)
{
    if (!block)
        return;
    struct block *header = block_of(block);
    unsigned class = class_of(header->size);
    journal_will_write(&heap->log, header, sizeof *header + MAX((size_t)header->size, sizeof(void *)));
    header->mark = FREED;
    if (!heap->log.chain && --root_of(heap)->blocks == 0) {
        *heap->exists = false;
        return;
    }
    if ((heap->log.chain || !give_back(heap, header, class_bytes(class))) && make_list_for(heap, class))
        put_on_list(heap, block, class);
}

void *heap_resize(const struct heap *heap, void *block, size_t size)
{
    if (!block)
        return heap_allocate(heap, size);
    struct block *header = block_of(block);
    size_t old_size = header->size;
    if (size <= heap_largest_block(heap->space) && class_of(size) == class_of(old_size)) {
        journal_will_write(&heap->log, header, sizeof *header);
        header->size = size;
        if (size > old_size)
            memset(header->bytes + old_size, 0, size - old_size);
        else
            journal_will_write(&heap->log, header->bytes + size, old_size - size);
        return block;
    }
    void *moved = heap_allocate(heap, size);
    if (moved) {
        memcpy(moved, block, MIN(size, old_size));
        heap_free(heap, block);
    }
    return moved;
}

size_t heap_block_size(const void *block)
{
    return block_of(block)->size;
}

unsigned heap_spans(const struct heap *heap, struct span *spans)
{
    unsigned count = 0;
    for (uint64_t levels = *heap->exists ? root_of(heap)->levels : 0; levels; levels &= levels - 1) {
        struct extent *extent = extent_at(heap, (unsigned)__builtin_ctzll(levels));
        spans[count++] = (struct span){extent, extent->used};
    }
    return count;
}

struct span heap_top_extent(const struct heap *heap)
{
    if (!*heap->exists)
        return (struct span){0};
    unsigned level = top_bit(root_of(heap)->levels);
    return (struct span){extent_at(heap, level), extent_bytes(level)};
}

bool heap_covers(const struct heap *heap, struct span range)
{
    struct span spans[HEAP_MAX_SPANS];
    for (unsigned i = heap_spans(heap, spans); i-- > 0;)
        if (span_covers(spans[i], range))
            return true;
    return false;
}

bool heap_holds(const struct heap *heap, const void *block)
{
    struct span header = {(void *)((uintptr_t)block - sizeof(struct block)), sizeof(struct block)};
    return (uintptr_t)block % HEAP_ALIGNMENT == 0 && heap_covers(heap, header) && block_of(block)->mark == IN_USE;
}

const void *heap_next_block(const struct heap *heap, const void *block)
{
    struct span spans[HEAP_MAX_SPANS];
    unsigned count = heap_spans(heap, spans);
    for (unsigned i = 0; i < count; i++) {
        const char *at = (const char *)spans[i].start + sizeof(struct extent) + (i == 0 ? sizeof(struct root) : 0);
        const char *end = (const char *)spans[i].start + spans[i].size;
        for (at = (uintptr_t)block > (uintptr_t)at ? (const char *)block_of(block) : at; at < end;) {
            const struct block *header = (const struct block *)at;
            if (header->mark == IN_USE && header->bytes != block)
                return header->bytes;
            at += class_bytes(class_of(header->size));
        }
    }
    return NULL;
}
