#include "engine/sink.h"

#include "engine/digest.h"

#include <errno.h>
#include <unistd.h>

struct running_hash {
    XXH3_state_t state;
};

static struct running_hash *hash_new(void)
{
    struct running_hash *hash = (struct running_hash *)XXH3_createState();
    XXH3_64bits_reset(&hash->state);
    return hash;
}

bool sink_write(struct sink *sink, const void *bytes, size_t size)
{
    sink->size += size;
    if (sink->hash)
        XXH3_64bits_update(&sink->hash->state, bytes, size);
    return !sink->file || fwrite(bytes, 1, size, sink->file) == size;
}

/* Writes the file's first `size` bytes to the sink. */
static bool copy_start(struct sink *sink, const char *path, uint64_t size)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    char part[1 << 16];
    for (size_t got; file && sink->size < size && (got = fread(part, 1, MIN(size - sink->size, sizeof part), file));)
        if (!sink_write(sink, part, got))
            size = UINT64_MAX;
    int cause = errno;
    if (file)
        (void)fclose(file);
    errno = cause;
    return sink->size == size;
}

static void start_counting(struct sink *sink)
{
    XXH3_freeState((XXH3_state_t *)sink->hash);
    sink->hash = hash_new();
    sink->size = 0;
}

/* Leaves the sink, which has no file yet, as if it had been given those bytes. */
static bool starts_as_marked(struct sink *sink, const char *path, uint64_t size, uint64_t hash)
{
    start_counting(sink);
    return copy_start(sink, path, size) && XXH3_64bits_digest(&sink->hash->state) == hash;
}

static bool go_on(struct sink *sink, const char *old_path, uint64_t size, uint64_t hash)
{
    if (starts_as_marked(sink, sink->path, size, hash))
        return truncate(sink->path, (off_t)size) == 0 && (sink->file = fopen(sink->path, "ae"));
    if (!starts_as_marked(sink, old_path, size, hash)) {
        errno = ENODATA;
        return false;
    }
    start_counting(sink);
    return (sink->file = fopen(sink->path, "we")) && copy_start(sink, old_path, size);
}

/* /dev/stdout leads to a regular file if the shell has sent it to one. */
static bool is_or_will_be_regular(const char *path)
{
    return path && !g_str_has_prefix(path, "/dev/std") &&
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

bool sink_open(struct sink *sink, const char *path, const char *heading, GVariant *mark, bool will_be_marked)
{
    *sink = (struct sink){.path = path};
    const char *old_path = "";
    guint64 size = 0, hash = 0;
    if (mark)
        g_variant_get(mark, "(^&aytt)", &old_path, &size, &hash);
    if (*old_path && size && is_or_will_be_regular(path))
        return go_on(sink, old_path, size, hash);
    if (will_be_marked && is_or_will_be_regular(path))
        start_counting(sink);
    sink->file = path ? fopen(path, "we") : stdout;
    return sink->file && (!*heading || (sink_write(sink, heading, strlen(heading)) && fflush(sink->file) == 0));
}

GVariant *sink_mark(struct sink *sink)
{
    if (sink->file && (fflush(sink->file) != 0 || (sink->hash && fdatasync(fileno(sink->file)) != 0)))
        return NULL;
    g_autofree char *path = sink->hash ? g_canonicalize_filename(sink->path, NULL) : g_strdup("");
    return g_variant_new("(^aytt)", path, sink->size, sink->hash ? XXH3_64bits_digest(&sink->hash->state) : 0);
}

bool sink_close(struct sink *sink)
{
    XXH3_freeState((XXH3_state_t *)sink->hash);
    return !sink->file || !sink->path || fclose(sink->file) == 0;
}
