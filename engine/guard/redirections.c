/* Library calls that work in a callback, but differently: allocation goes where allocation.h says, and ways of ending
 * the process fail the event. Anywhere else they do what they always do. */
#undef NDEBUG /* or assert.h leaves out __assert_fail */
#include "engine/guard/guard.h"

#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

static void *redirected_malloc(size_t size)
{
    void *block = guard_allocate(size);
    return block ? block : malloc(size);
}

static size_t product(size_t count, size_t size)
{
    return __builtin_mul_overflow(count, size, &size) ? SIZE_MAX : size;
}

static void *redirected_calloc(size_t count, size_t size)
{
    void *block = guard_allocate(product(count, size));
    return block ? block : calloc(count, size);
}

/* Memory that another library allocated goes back to it. */
static void redirected_free(void *block)
{
    (guard_owns(block) ? guard_free : free)(block);
}

static void *redirected_realloc(void *block, size_t size)
{
    return block ? (guard_owns(block) ? guard_resize : realloc)(block, size) : redirected_malloc(size);
}

static void *redirected_reallocarray(void *block, size_t count, size_t size)
{
    return redirected_realloc(block, product(count, size));
}

static size_t redirected_malloc_usable_size(void *block)
{
    return guard_owns(block) ? heap_block_size(block) : malloc_usable_size(block);
}

static void *redirected_aligned_alloc(size_t alignment, size_t size)
{
    if (alignment <= HEAP_ALIGNMENT)
        return redirected_malloc(size);
    if (guard_optimistic_lp())
        fw_fail(guard_optimistic_lp(), "asked for memory aligned to %zu bytes; a rollback heap aligns to %d", alignment,
                HEAP_ALIGNMENT);
    return aligned_alloc(alignment, size);
}

static int redirected_posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = redirected_aligned_alloc(alignment, size);
    return *block ? 0 : errno;
}

static char *redirected_strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = guard_allocate(length + 1);
    return copy ? memcpy(copy, text, length) : strndup(text, length);
}

static char *redirected_strdup(const char *text)
{
    return redirected_strndup(text, strlen(text));
}

FW_PRINTF(3, 0)
static int redirected_vasprintf_chk(char **text, int flag G_GNUC_UNUSED, const char *format, va_list arguments)
{
    int length = vasprintf(text, format, arguments);
    if (length >= 0 && guard_optimistic_lp()) {
        g_autofree char *ordinary = *text;
        *text = memcpy(fw_malloc(guard_optimistic_lp(), (size_t)length + 1), ordinary, (size_t)length);
    }
    return length;
}

FW_PRINTF(2, 0) static int redirected_vasprintf(char **text, const char *format, va_list arguments)
{
    return redirected_vasprintf_chk(text, 0, format, arguments);
}

FW_PRINTF(2, 3) static int redirected_asprintf(char **text, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, redirected_vasprintf(text, format, arguments));
}

FW_PRINTF(3, 4) static int redirected_asprintf_chk(char **text, int flag, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, redirected_vasprintf_chk(text, flag, format, arguments));
}

static void redirected_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    if (!guard_running)
        __assert_fail(condition, file, line, function);
    const char *slash = strrchr(file, '/');
    fw_fail(&guard_running->view, "%s:%u: the assertion '%s' failed", slash ? slash + 1 : file, line, condition);
}

static void redirected_exit(int status)
{
    if (!guard_running)
        exit(status);
    fw_fail(&guard_running->view, "called exit(%d)", status);
}

static void redirected_quick_exit(int status)
{
    if (!guard_running)
        quick_exit(status);
    redirected_exit(status);
}

const struct redirection guard_redirections[] = {
    REDIRECTION("malloc", redirected_malloc),
    REDIRECTION("calloc", redirected_calloc),
    REDIRECTION("realloc", redirected_realloc),
    REDIRECTION("reallocarray", redirected_reallocarray),
    REDIRECTION("free", redirected_free),
    REDIRECTION("malloc_usable_size", redirected_malloc_usable_size),
    REDIRECTION("aligned_alloc", redirected_aligned_alloc),
    REDIRECTION("memalign", redirected_aligned_alloc),
    REDIRECTION("posix_memalign", redirected_posix_memalign),
    REDIRECTION("strdup", redirected_strdup),
    REDIRECTION("strndup", redirected_strndup),
    REDIRECTION("asprintf", redirected_asprintf),
    REDIRECTION("vasprintf", redirected_vasprintf),
    REDIRECTION("__asprintf_chk", redirected_asprintf_chk),
    REDIRECTION("__vasprintf_chk", redirected_vasprintf_chk),
    REDIRECTION("__assert_fail", redirected_assert_fail),
    REDIRECTION("exit", redirected_exit),
    REDIRECTION("_exit", redirected_quick_exit),
    REDIRECTION("_Exit", redirected_quick_exit),
    REDIRECTION("quick_exit", redirected_quick_exit),
    {0},
};
