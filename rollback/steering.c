#include "rollback/steering.h"

#include "rollback/heap.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Sanitizers and MPI libraries intercept the C library's calls, and would keep books on terabytes. */
static uintptr_t reserve(size_t size)
{
    return (uintptr_t)syscall(SYS_mmap, NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static void release(uintptr_t start, size_t size)
{
    syscall(SYS_munmap, start, size);
}

GArray *steering_begin(void *top)
{
    enum { MOST_RESERVATIONS = 4096 };
    GArray *reserved = g_array_sized_new(false, false, sizeof(struct span), MOST_RESERVATIONS);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY)
        return reserved;
    for (size_t size = (size_t)1 << 43; size >= page && reserved->len < MOST_RESERVATIONS;) {
        uintptr_t start = reserve(size);
        if (start == (uintptr_t)MAP_FAILED) {
            size /= 2;
        } else if (start >= (uintptr_t)top) {
            g_array_append_vals(reserved, &(struct span){(void *)start, size}, 1);
        } else {
            release(start, size);
            size /= 2;
        }
    }
    return reserved;
}

void steering_end(GArray *reserved)
{
    for (guint i = 0; i < reserved->len; i++)
        release((uintptr_t)g_array_index(reserved, struct span, i).start, g_array_index(reserved, struct span, i).size);
    g_array_unref(reserved);
}
