#include "rollback/address_plan.h"

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Linux puts programs above 0x55 << 40 and libraries higher still; the address sanitizer ends just above 0x10 << 40.
 * The zones lie just before this. */
static const uintptr_t plan_start = (uintptr_t)0x14 << 40;
static const uintptr_t space_bytes = (uintptr_t)0x10 << 40;

/* Mapping on demand keeps within a limit on virtual memory. Neighbouring granules merge into one mapping. */
static const uintptr_t granule_bytes = 2 << 20;

/* But LPs with scattered ids have granules far apart, and Linux allows about 65,000 mappings. So once there are this
 * many, whole tracts are mapped, of which the plan has too few to matter. */
static const uintptr_t tract_bytes = (uintptr_t)2 << 30;
enum { MOST_LONE_GRANULES = 4096 };

static struct {
    GMutex lock;
    unsigned ranks;
    GHashTable *granules, *tracts;
    unsigned lone_granules;
} process;

static struct address_space space_of(uintptr_t base, uintptr_t bytes, uint64_t owners)
{
    struct address_space space = {.base = base, .owners = MAX(owners, 1)};
    while (extent_bytes(space.levels + 1) - FIRST_EXTENT_BYTES <= bytes / space.owners)
        space.levels++;
    return space;
}

struct address_space address_space_plan(unsigned number, uint64_t owners)
{
    return space_of(plan_start + number * space_bytes, space_bytes, owners);
}

struct address_space address_space_lasting(void)
{
    return space_of((uintptr_t)zone_start(ZONE_LASTING), ZONE_BYTES, 1);
}

bool address_is_lasting(const void *address)
{
    return zone_has(ZONE_LASTING, address);
}

bool address_is_planned(const void *address)
{
    return (uintptr_t)address - plan_start < ADDRESS_SPACES * space_bytes;
}

static guint hash_granule(gconstpointer granule)
{
    return (guint)((uintptr_t)granule / granule_bytes);
}

/* Where huge pages are the system's default, one byte in a granule would take all of it. */
static bool map_range(char *start, size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    if (size == 0 || mmap(start, size, PROT_READ | PROT_WRITE, flags, -1, 0) != start)
        return size == 0;
    madvise(start, size, MADV_NOHUGEPAGE);
    return true;
}

/* Maps what lies between its granules. */
static bool map_tract(char *tract)
{
    char *gap = tract;
    for (char *at = tract; at <= tract + tract_bytes; at += granule_bytes) {
        if (at < tract + tract_bytes && !g_hash_table_contains(process.granules, at))
            continue;
        if (!map_range(gap, (size_t)(at - gap)))
            return false;
        gap = at + granule_bytes;
    }
    g_hash_table_add(process.tracts, tract);
    return true;
}

static bool map_new_granule(char *granule)
{
    char *tract = (char *)((uintptr_t)granule & -tract_bytes);
    if (g_hash_table_contains(process.tracts, tract))
        return true;
    bool is_lone = !g_hash_table_contains(process.granules, granule - granule_bytes);
    return is_lone && !address_is_lasting(granule) && ++process.lone_granules > MOST_LONE_GRANULES
               ? map_tract(tract)
               : map_range(granule, granule_bytes);
}

/* The table has how many bytes of small extents each granule has given out. Such extents share pages or fill them, so
 * once they are dense a huge page takes little more memory, and spares many misses of the TLB. */
static bool map_granule(void *granule, size_t small_extent)
{
    enum { COLLAPSE_NOW = 25 }; /* MADV_COLLAPSE, of Linux 6.1 */
    if (!process.granules) {
        process.granules = g_hash_table_new(hash_granule, NULL);
        process.tracts = g_hash_table_new(hash_granule, NULL);
    }
    size_t dense = granule_bytes / 2;
    void *used = NULL;
    if (!g_hash_table_lookup_extended(process.granules, granule, NULL, &used)) {
        if (!map_new_granule(granule))
            return false;
        /* One that follows a dense one is likely to be so, and only if it starts as one can the two merge. */
        if (small_extent &&
            GPOINTER_TO_SIZE(g_hash_table_lookup(process.granules, (char *)granule - granule_bytes)) >= dense)
            madvise(granule, granule_bytes, MADV_HUGEPAGE);
    }
    size_t before = GPOINTER_TO_SIZE(used);
    if (before < dense)
        g_hash_table_insert(process.granules, granule, GSIZE_TO_POINTER(before + small_extent));
    if (before < dense && before + small_extent >= dense && madvise(granule, granule_bytes, MADV_HUGEPAGE) == 0)
        madvise(granule, granule_bytes, COLLAPSE_NOW);
    return true;
}

bool address_map(void *start, size_t size)
{
    enum { SMALL_BYTES = 4 << 10, LARGE_BYTES = 4 << 20 };
    bool mapped = true;
    uintptr_t first = (uintptr_t)start & -granule_bytes, at = first;
    g_mutex_lock(&process.lock);
    for (; mapped && at < (uintptr_t)start + size; at += granule_bytes)
        mapped = map_granule((void *)at, size <= SMALL_BYTES ? size : 0);
    g_mutex_unlock(&process.lock);
    if (mapped && size >= LARGE_BYTES)
        madvise((void *)first, at - first, MADV_HUGEPAGE);
    return mapped;
}

void *address_claim(void *wanted, size_t size)
{
    void *pages = mmap(wanted, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void address_discard(void *start, size_t size)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t first = ((uintptr_t)start + page - 1) & -page, end = ((uintptr_t)start + size) & -page;
    if (first < end)
        madvise((void *)first, end - first, MADV_DONTNEED);
}

static gboolean unmap_range(gpointer start, gpointer value G_GNUC_UNUSED, gpointer bytes)
{
    return !address_is_lasting(start) && munmap(start, GPOINTER_TO_SIZE(bytes)) == 0;
}

void address_plan_open(void)
{
    g_mutex_lock(&process.lock);
    process.ranks++;
    g_mutex_unlock(&process.lock);
}

void address_plan_close(void)
{
    g_mutex_lock(&process.lock);
    if (--process.ranks == 0 && process.granules) {
        g_hash_table_foreach_remove(process.tracts, unmap_range, GSIZE_TO_POINTER(tract_bytes));
        g_hash_table_foreach_remove(process.granules, unmap_range, GSIZE_TO_POINTER(granule_bytes));
        process.lone_granules = 0;
    }
    g_mutex_unlock(&process.lock);
}
