/* Library calls that cannot be rolled back. In the callback of an LP that is not pinned, each fails the event and says
 * what to use instead. Anywhere else it does what it always does. */
#undef _FORTIFY_SOURCE
#include "engine/guard/guard.h"

#include <stdlib.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const char randomness[] = "fw_random_uniform and its kin", clocks[] = "lp->now", printing[] = "fw_print";
static const char reading[] = "fw_setup_read_file or an input cursor", tokens[] = "strtok_r";
static const char trees[] = "a tree of your own, or std::map";

/* What _FORTIFY_SOURCE turns calls into. */
// NOLINTBEGIN(bugprone-reserved-identifier)
size_t __fread_chk(void *to, size_t room, size_t size, size_t count, FILE *file);
char *__fgets_chk(char *to, size_t room, int size, FILE *file);
ssize_t __read_chk(int file, void *to, size_t size, size_t room);
// NOLINTEND(bugprone-reserved-identifier)

/* <search.h> has a `struct entry` of its own. */
void *tsearch(const void *key, void **root, comparison_fn_t compare);

static void refuse(const char *call, const char *instead)
{
    if (guard_optimistic_lp())
        fw_fail(guard_optimistic_lp(), "called %s, which cannot be rolled back; use %s, or pin the LP", call, instead);
}

/* The type, name, parameters and arguments, and two parts of the message. Compilers turn printf into puts and the like.
 */
#define REFUSALS(X)                                                                                                  \
    X(int, rand, (void), (), "rand", randomness)                                                                     \
    X(long, random, (void), (), "random", randomness)                                                                \
    X(double, drand48, (void), (), "drand48", randomness)                                                            \
    X(long, lrand48, (void), (), "lrand48", randomness)                                                              \
    X(long, mrand48, (void), (), "mrand48", randomness)                                                              \
    X(ssize_t, getrandom, (void *to, size_t size, unsigned flags), (to, size, flags), "getrandom", randomness)       \
    X(int, getentropy, (void *to, size_t size), (to, size), "getentropy", randomness)                                \
    X(time_t, time, (time_t * now), (now), "time", clocks)                                                           \
    X(clock_t, clock, (void), (), "clock", clocks)                                                                   \
    X(int, clock_gettime, (clockid_t id, struct timespec * now), (id, now), "clock_gettime", clocks)                 \
    X(int, gettimeofday, (struct timeval * now, void *zone), (now, zone), "gettimeofday", clocks)                    \
    X(int, timespec_get, (struct timespec * now, int base), (now, base), "timespec_get", clocks)                     \
    X(char *, strtok, (char *text, const char *between), (text, between), "strtok", tokens)                          \
    X(int, puts, (const char *text), (text), "stdio (puts or printf)", printing)                                     \
    X(int, putchar, (int letter), (letter), "stdio (putchar or printf)", printing)                                   \
    X(int, fputs, (const char *text, FILE *file), (text, file), "stdio (fputs or fprintf)", printing)                \
    X(int, fputc, (int letter, FILE *file), (letter, file), "stdio (fputc or fprintf)", printing)                    \
    X(int, putc, (int letter, FILE *file), (letter, file), "stdio (putc, printf or a stream)", printing)             \
    X(size_t, fwrite, (const void *from, size_t size, size_t count, FILE *file), (from, size, count, file),          \
      "stdio (fwrite, fprintf or a stream)", printing)                                                               \
    X(ssize_t, write, (int file, const void *from, size_t size), (file, from, size), "write", printing)              \
    X(FILE *, fopen, (const char *path, const char *mode), (path, mode), "fopen", reading)                           \
    X(FILE *, fopen64, (const char *path, const char *mode), (path, mode), "fopen", reading)                         \
    X(size_t, fread, (void *to, size_t size, size_t count, FILE *file), (to, size, count, file), "fread", reading)   \
    X(char *, fgets, (char *to, int size, FILE *file), (to, size, file), "fgets", reading)                           \
    X(int, fgetc, (FILE * file), (file), "fgetc", reading)                                                           \
    X(int, getc, (FILE * file), (file), "getc", reading)                                                             \
    X(int, getchar, (void), (), "getchar", reading)                                                                  \
    X(size_t, fread_unlocked, (void *to, size_t size, size_t count, FILE *file), (to, size, count, file), "fread",   \
      reading)                                                                                                       \
    X(size_t, fwrite_unlocked, (const void *from, size_t size, size_t count, FILE *file), (from, size, count, file), \
      "fwrite", printing)                                                                                            \
    X(size_t, __fread_chk, (void *to, size_t room, size_t size, size_t count, FILE *file),                           \
      (to, room, size, count, file), "fread", reading)                                                               \
    X(char *, __fgets_chk, (char *to, size_t room, int size, FILE *file), (to, room, size, file), "fgets", reading)  \
    X(ssize_t, __read_chk, (int file, void *to, size_t size, size_t room), (file, to, size, room), "read", reading)  \
    X(uint32_t, arc4random, (void), (), "arc4random", randomness)                                                    \
    X(uint32_t, arc4random_uniform, (uint32_t bound), (bound), "arc4random_uniform", randomness)                     \
    X(void *, tsearch, (const void *key, void **root, comparison_fn_t compare), (key, root, compare), "tsearch",     \
      trees)                                                                                                         \
    X(ssize_t, read, (int file, void *to, size_t size), (file, to, size), "read", reading)

#define DEFINE(type, name, parameters, arguments, call, instead) \
    static type refused_##name parameters                        \
    {                                                            \
        refuse(call, instead);                                   \
        return name arguments;                                   \
    }
REFUSALS(DEFINE)

FW_PRINTF(2, 0) static int refused_vfprintf(FILE *file, const char *format, va_list arguments)
{
    refuse("stdio (printf or fprintf)", printing);
    return vfprintf(file, format, arguments);
}

FW_PRINTF(1, 0) static int refused_vprintf(const char *format, va_list arguments)
{
    return refused_vfprintf(stdout, format, arguments);
}

FW_PRINTF(2, 3) static int refused_fprintf(FILE *file, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, refused_vfprintf(file, format, arguments));
}

FW_PRINTF(1, 2) static int refused_printf(const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, refused_vprintf(format, arguments));
}

FW_PRINTF(3, 4) static int refused_fprintf_chk(FILE *file, int flag G_GNUC_UNUSED, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, refused_vfprintf(file, format, arguments));
}

FW_PRINTF(2, 3) static int refused_printf_chk(int flag G_GNUC_UNUSED, const char *format, ...)
{
    RETURN_WITH_ARGUMENTS(format, refused_vprintf(format, arguments));
}

__attribute__((format(scanf, 2, 3))) static int refused_fscanf(FILE *file, const char *format, ...)
{
    refuse("fscanf", reading);
    RETURN_WITH_ARGUMENTS(format, vfscanf(file, format, arguments));
}

__attribute__((format(scanf, 1, 2))) static int refused_scanf(const char *format, ...)
{
    refuse("scanf", reading);
    RETURN_WITH_ARGUMENTS(format, vscanf(format, arguments));
}

FW_PRINTF(3, 0)
static int refused_vfprintf_chk(FILE *file, int flag G_GNUC_UNUSED, const char *format, va_list arguments)
{
    return refused_vfprintf(file, format, arguments);
}

FW_PRINTF(2, 0) static int refused_vprintf_chk(int flag G_GNUC_UNUSED, const char *format, va_list arguments)
{
    return refused_vprintf(format, arguments);
}

FW_PRINTF(2, 3) static int refused_dprintf(int file, const char *format, ...)
{
    refuse("dprintf", printing);
    RETURN_WITH_ARGUMENTS(format, vdprintf(file, format, arguments));
}

FW_PRINTF(3, 4) static int refused_dprintf_chk(int file, int flag G_GNUC_UNUSED, const char *format, ...)
{
    refuse("dprintf", printing);
    RETURN_WITH_ARGUMENTS(format, vdprintf(file, format, arguments));
}

static void refused_perror(const char *text)
{
    refuse("perror", printing);
    perror(text);
}

/* The C library resizes the line, so that must be its own memory. */
static ssize_t refused_getdelim(char **line, size_t *size, int end, FILE *file)
{
    refuse("getline", reading);
    if (guard_owns(*line))
        guard_free(g_steal_pointer(line));
    return getdelim(line, size, end, file);
}

static ssize_t refused_getline(char **line, size_t *size, FILE *file)
{
    return refused_getdelim(line, size, '\n', file);
}

#define LIST(type, name, ...) REDIRECTION(#name, refused_##name),
const struct redirection guard_refusals[] = {
    REFUSALS(LIST) REDIRECTION("printf", refused_printf),
    REDIRECTION("fprintf", refused_fprintf),
    REDIRECTION("vprintf", refused_vprintf),
    REDIRECTION("vfprintf", refused_vfprintf),
    REDIRECTION("__printf_chk", refused_printf_chk),
    REDIRECTION("__fprintf_chk", refused_fprintf_chk),
    REDIRECTION("__isoc99_fscanf", refused_fscanf),
    REDIRECTION("__isoc23_fscanf", refused_fscanf),
    REDIRECTION("__isoc99_scanf", refused_scanf),
    REDIRECTION("__isoc23_scanf", refused_scanf),
    REDIRECTION("__vfprintf_chk", refused_vfprintf_chk),
    REDIRECTION("__vprintf_chk", refused_vprintf_chk),
    REDIRECTION("dprintf", refused_dprintf),
    REDIRECTION("__dprintf_chk", refused_dprintf_chk),
    REDIRECTION("perror", refused_perror),
    REDIRECTION("getline", refused_getline),
    REDIRECTION("getdelim", refused_getdelim),
    REDIRECTION("__getdelim", refused_getdelim),
    {0},
};
