#include "engine/output/sink.h"

#include "engine/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct running_hash {
    XXH3_state_t state;
};

static void add_to_hash(struct sink *sink, const void *bytes, size_t size)
{
    XXH3_64bits_update(&sink->hash->state, bytes, size);
    sink->hashed += size;
}

bool sink_write(struct sink *sink, const void *bytes, size_t size)
{
    if (sink->hash && sink->hashed == sink->size)
        add_to_hash(sink, bytes, size);
    sink->size += size;
    return !sink->file || (fwrite(bytes, 1, size, sink->file) == size && fflush(sink->file) == 0);
}

/* An NFS client keeps to its own bytes of a page, and sees those of others, only while it holds a lock. File systems
 * that refuse locks are coherent without them. */
static void lock(FILE *file, short type, uint64_t offset, uint64_t size)
{
    int cause = errno;
    fcntl(fileno(file), F_SETLKW, &(struct flock){.l_type = type, .l_start = (off_t)offset, .l_len = (off_t)size});
    errno = cause;
}

/* Gives the sink the bytes of that file from the first that it has not hashed up to `end`: to write, or only to hash.
 */
static bool read_on(struct sink *sink, const char *path, uint64_t end, bool writes)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    lock(file, F_RDLCK, sink->hashed, end - sink->hashed);
    char part[1 << 16];
    bool is_well = fseeko(file, (off_t)sink->hashed, SEEK_SET) == 0;
    for (size_t got; is_well && (got = fread(part, 1, MIN(end - sink->hashed, sizeof part), file));) {
        if (writes)
            is_well = sink_write(sink, part, got);
        else
            add_to_hash(sink, part, got);
    }
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return is_well && sink->hashed == end;
}

static void start_counting(struct sink *sink)
{
    if (!sink->hash)
        sink->hash = (struct running_hash *)XXH3_createState();
    XXH3_64bits_reset(&sink->hash->state);
    sink->size = sink->hashed = 0;
}

static bool starts_as_marked(struct sink *sink, const char *path, uint64_t size, uint64_t hash)
{
    start_counting(sink);
    return read_on(sink, path, size, false) && XXH3_64bits_digest(&sink->hash->state) == hash;
}

/* Neither empties the file nor appends to it. */
static bool open_as_it_is(struct sink *sink)
{
    int descriptor = open(sink->path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && (sink->file = fdopen(descriptor, "w"));
}

static bool go_on(struct sink *sink, const char *old_path, uint64_t size, uint64_t hash)
{
    if (starts_as_marked(sink, sink->path, size, hash))
        return truncate(sink->path, (off_t)size) == 0 && open_as_it_is(sink) && sink_skip_to(sink, size);
    if (!starts_as_marked(sink, old_path, size, hash)) {
        errno = ENODATA;
        return false;
    }
    start_counting(sink);
    return (sink->file = fopen(sink->path, "we")) && read_on(sink, old_path, size, true);
}

/* /dev/stdout leads to a regular file if the shell has sent it to one. */
static bool is_or_will_be_regular(const char *path)
{
    return path && !g_str_has_prefix(path, "/dev/std") &&
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

bool sink_open(struct sink *sink, const char *heading, GVariant *mark, bool will_be_marked)
{
    const char *old_path = "";
    guint64 size = 0, hash = 0;
    if (mark)
        g_variant_get(mark, "(^&aytt)", &old_path, &size, &hash);
    if (*old_path && size && is_or_will_be_regular(sink->path))
        return go_on(sink, old_path, size, hash);
    if (will_be_marked && is_or_will_be_regular(sink->path))
        start_counting(sink);
    /* Opening it again would write over what the other streams have put there. */
    sink->file = sink->path && !g_str_equal(sink->path, "/dev/stdout") ? fopen(sink->path, "we") : stdout;
    return sink->file && (!*heading || sink_write(sink, heading, strlen(heading)));
}

/* Each node numbers its devices itself, so the time of the last change tells two with one inode apart. */
uint64_t sink_identity(const struct sink *sink)
{
    struct stat file;
    if (!is_or_will_be_regular(sink->path) || access(sink->path, W_OK) != 0 ||
        (sink->file ? fstat(fileno(sink->file), &file) : stat(sink->path, &file)) != 0)
        return 0;
    const int64_t marks[] = {(int64_t)file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
    return digest_add(0, marks, sizeof marks);
}

bool sink_write_at(struct sink *sink, uint64_t offset, const void *bytes, size_t size)
{
    if (size == 0)
        return true;
    if (!sink->file && !open_as_it_is(sink))
        return false;
    lock(sink->file, F_WRLCK, offset, size);
    bool is_written = fseeko(sink->file, (off_t)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, sink->file) == size &&
                      fflush(sink->file) == 0;
    lock(sink->file, F_UNLCK, offset, size);
    return is_written;
}

bool sink_skip_to(struct sink *sink, uint64_t size)
{
    sink->size = size;
    return fseeko(sink->file, (off_t)size, SEEK_SET) == 0;
}

bool sink_sync(struct sink *sink)
{
    return !sink->file || !is_or_will_be_regular(sink->path) || fdatasync(fileno(sink->file)) == 0;
}

/* If somebody has cut the file short, the hash shows that to the run that resumes. */
GVariant *sink_mark(struct sink *sink)
{
    if (sink->hash && sink->hashed < sink->size)
        read_on(sink, sink->path, sink->size, false);
    g_autofree char *path = sink->hash ? g_canonicalize_filename(sink->path, NULL) : g_strdup("");
    return g_variant_new("(^aytt)", path, sink->size, sink->hash ? XXH3_64bits_digest(&sink->hash->state) : 0);
}

bool sink_close(struct sink *sink)
{
    XXH3_freeState((XXH3_state_t *)sink->hash);
    return !sink->file || sink->file == stdout || fclose(sink->file) == 0;
}
