#include "engine/checkpoint/frames.h"

#include "engine/digest.h"
#include "rollback/address_plan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADING_START "fedwarp checkpoint, format "
#define FORMAT "1"
static const char heading[] = HEADING_START FORMAT "\n";

enum {
    FRAME_BYTES = 256 << 10, /* stays in the cache between the copy, the checksum and the system call */
    WRITE_BACK_BYTES = 32 << 20,
};

struct frame {
    uint64_t checksum; /* of the rest */
    uint64_t size;
    char bytes[FRAME_BYTES];
};

enum { HEADER_BYTES = offsetof(struct frame, bytes) };

static void fail(struct frames *frames, const char *verb)
{
    if (!frames->error)
        frames->error = g_strdup_printf("cannot %s %s: %s", verb, frames->path, g_strerror(errno));
}

void frames_refuse(struct frames *frames, const char *cause)
{
    if (!frames->error)
        frames->error = g_strdup_printf("%s %s", frames->path, cause);
    frames->limit = frames->at;
}

static uint64_t checksum(const struct frames *frames)
{
    return digest_add(frames->key + frames->offset, &frames->frame->size, sizeof(uint64_t) + frames->frame->size);
}

static void begin(struct frames *frames, const char *path, uint64_t key, int flags)
{
    *frames = (struct frames){.frame = g_new(struct frame, 1), .path = g_strdup(path), .key = key};
    frames->at = frames->limit = frames->frame->bytes;
    frames->file = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
    if (frames->file < 0)
        fail(frames, flags == O_RDONLY ? "read" : "write");
}

char *frames_close(struct frames *frames)
{
    if (frames->file >= 0 && close(frames->file) != 0)
        fail(frames, "close");
    g_free(frames->frame);
    g_free(frames->path);
    return frames->error;
}

/* ---- Writing ---- */

static void write_all(struct frames *frames, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !frames->error;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(frames->file, (const char *)bytes + done, size - done));
        if (written < 0)
            fail(frames, "write");
        done += (size_t)written;
    }
    /* The disk then works while the next frames are made. */
    if (frames->offset / WRITE_BACK_BYTES != (frames->offset + size) / WRITE_BACK_BYTES)
        sync_file_range(frames->file, 0, 0, SYNC_FILE_RANGE_WRITE);
    frames->offset += size;
}

void frames_create(struct frames *frames, const char *path, uint64_t key)
{
    begin(frames, path, key, O_WRONLY | O_CREAT | O_TRUNC);
    frames->limit += FRAME_BYTES;
    write_all(frames, heading, strlen(heading));
}

void frames_to_memory(struct frames *frames, GByteArray *memory)
{
    enum { STEP_BYTES = 16 << 10 };
    *frames = (struct frames){.frame = g_new(struct frame, 1), .file = -1, .memory = memory};
    frames->at = frames->frame->bytes;
    frames->limit = frames->at + STEP_BYTES;
}

uint64_t frames_mark(struct frames *frames)
{
    struct frame *frame = frames->frame;
    frame->size = (uint64_t)(frames->at - frame->bytes);
    frames->at = frame->bytes;
    if (frames->memory) {
        g_byte_array_append(frames->memory, (const guint8 *)frame->bytes, (guint)frame->size);
    } else if (frame->size && !frames->error) {
        frame->checksum = checksum(frames);
        write_all(frames, frame, HEADER_BYTES + frame->size);
    }
    return frames->offset;
}

void frames_put_slowly(struct frames *frames, const void *bytes, size_t size)
{
    for (size_t done = 0, part; done < size && !frames->error; done += part) {
        if (frames->at == frames->limit)
            frames_mark(frames);
        part = MIN(size - done, (size_t)(frames->limit - frames->at));
        frames->at = mempcpy(frames->at, (const char *)bytes + done, part);
    }
}

void frames_put_variant(struct frames *frames, GVariant *value)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(value);
    uint64_t size = g_variant_get_size(owned);
    frames_put(frames, &size, sizeof size);
    frames_put_slowly(frames, g_variant_get_data(owned), size);
}

char *frames_finish(struct frames *frames)
{
    frames_mark(frames);
    if (!frames->error && !frames->memory && fsync(frames->file) != 0)
        fail(frames, "write");
    return frames_close(frames);
}

/* ---- Reading ---- */

static bool read_all(struct frames *frames, void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size && !frames->error;) {
        ssize_t got =
            TEMP_FAILURE_RETRY(pread(frames->file, (char *)bytes + done, size - done, (off_t)(offset + done)));
        if (got < 0)
            fail(frames, "read");
        if (got == 0)
            frames_refuse(frames, "is truncated");
        done += (size_t)got;
    }
    return !frames->error;
}

void frames_open(struct frames *frames, const char *path, uint64_t key, uint64_t size)
{
    begin(frames, path, key, O_RDONLY);
    char line[sizeof heading] = "";
    frames->offset = strlen(heading);
    if (read_all(frames, line, frames->offset, 0) && strcmp(line, heading) != 0)
        frames_refuse(frames, g_str_has_prefix(line, HEADING_START) ? "is of another format than " FORMAT
                                                                      ", which is the one that this fedwarp reads"
                                                                    : "is corrupt, or is not a checkpoint's file");
    struct stat status;
    if (size && !frames->error && fstat(frames->file, &status) == 0 && (uint64_t)status.st_size != size) {
        g_autofree char *cause = g_strdup_printf("is %s: it has %jd bytes, not %ju",
                                                 (uint64_t)status.st_size < size ? "truncated" : "corrupt",
                                                 (intmax_t)status.st_size, (uintmax_t)size);
        frames_refuse(frames, cause);
    }
}

void frames_from_memory(struct frames *frames, const void *bytes, size_t size)
{
    *frames = (struct frames){(char *)bytes, (char *)bytes + size, .file = -1, .path = g_strdup("a letter with LPs")};
}

void frames_seek(struct frames *frames, uint64_t offset)
{
    frames->offset = offset;
    frames->limit = frames->at;
}

static bool next_frame(struct frames *frames)
{
    struct frame *frame = frames->frame;
    if (!frame)
        frames_refuse(frames, "is truncated");
    if (!frame || !read_all(frames, frame, HEADER_BYTES, frames->offset) ||
        (frame->size <= FRAME_BYTES && !read_all(frames, frame->bytes, frame->size, frames->offset + HEADER_BYTES)))
        return false;
    if (frame->size > FRAME_BYTES || frame->checksum != checksum(frames)) {
        g_autofree char *cause =
            g_strdup_printf("is corrupt: the checksum at byte %ju is wrong", (uintmax_t)frames->offset);
        frames_refuse(frames, cause);
        return false;
    }
    frames->offset += HEADER_BYTES + frame->size;
    frames->at = frame->bytes;
    frames->limit = frame->bytes + frame->size;
    return true;
}

void frames_get_slowly(struct frames *frames, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size && (frames->at != frames->limit || next_frame(frames))) {
        size_t part = MIN(size - done, (size_t)(frames->limit - frames->at));
        if (bytes)
            memcpy((char *)bytes + done, frames->at, part);
        frames->at += part;
        done += part;
    }
    if (bytes)
        memset((char *)bytes + done, 0, size - done);
}

void frames_get_sparsely(struct frames *frames, void *bytes, size_t size)
{
    enum { PIECE_BYTES = 64 << 10 }; /* a multiple of any page size */
    static const char zeros[PIECE_BYTES];
    char *at = bytes, *end = at + size;
    for (size_t part; at < end; at += part) {
        part = MIN((size_t)(end - at), PIECE_BYTES - (uintptr_t)at % PIECE_BYTES);
        if (part < PIECE_BYTES || (size_t)(frames->limit - frames->at) < part || memcmp(frames->at, zeros, part) != 0) {
            frames_get_slowly(frames, at, part);
        } else {
            address_discard(at, part);
            frames->at += part;
        }
    }
}

GVariant *frames_get_variant(struct frames *frames, const char *type)
{
    uint64_t size;
    frames_get(frames, &size, sizeof size);
    void *bytes = g_try_malloc(size);
    if (size && !bytes)
        frames_refuse(frames, "has a table that does not fit in memory");
    frames_get_slowly(frames, bytes, size);
    return g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(type), bytes, frames->error ? 0 : size, false, g_free, bytes));
}
