/* A file of a checkpoint: a line that names the format, and a stream of bytes cut into frames with checksums. Nothing
 * is handed to a reader before its frame has been checked. After an error the calls do nothing, and reads give zeros.
 */
#ifndef ENGINE_CHECKPOINT_FRAMES_H
#define ENGINE_CHECKPOINT_FRAMES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct frames {
    char *at, *limit; /* the part of the frame that is still to be filled, or read */
    struct frame *frame;
    int file;
    GByteArray *memory; /* that is written to in place of a file */
    char *path;
    uint64_t key;    /* goes into the checksums, so that another checkpoint's file is noticed */
    uint64_t offset; /* of the next frame */
    char *error;
};

/* Both return the error, if there has been one. `frames_finish` waits until the file is on the disk. */
char *frames_finish(struct frames *frames);
char *frames_close(struct frames *frames);

/* ---- Writing ---- */

void frames_create(struct frames *frames, const char *path, uint64_t key);

/* The bare stream, for a letter. The array lags a little behind until frames_finish. */
void frames_to_memory(struct frames *frames, GByteArray *memory);

void frames_put_slowly(struct frames *frames, const void *bytes, size_t size);

static inline void frames_put(struct frames *frames, const void *bytes, size_t size)
{
    if (size > (size_t)(frames->limit - frames->at))
        frames_put_slowly(frames, bytes, size);
    else
        frames->at = mempcpy(frames->at, bytes, size);
}

/* Takes over a floating reference. */
void frames_put_variant(struct frames *frames, GVariant *value);

/* Ends the frame, and returns the offset that a reader can seek to for what follows. */
uint64_t frames_mark(struct frames *frames);

/* ---- Reading ---- */

/* `size` is that which the file must have, or 0. */
void frames_open(struct frames *frames, const char *path, uint64_t key, uint64_t size);
void frames_from_memory(struct frames *frames, const void *bytes, size_t size);
void frames_seek(struct frames *frames, uint64_t offset);
void frames_get_slowly(struct frames *frames, void *bytes, size_t size);

static inline void frames_get(struct frames *frames, void *bytes, size_t size)
{
    if (size > (size_t)(frames->limit - frames->at)) {
        frames_get_slowly(frames, bytes, size);
    } else {
        memcpy(bytes, frames->at, size);
        frames->at += size;
    }
}

static inline void frames_skip(struct frames *frames, size_t size)
{
    frames_get_slowly(frames, NULL, size);
}

/* For memory that is mapped whole: pages of zeros take none. */
void frames_get_sparsely(struct frames *frames, void *bytes, size_t size);

/* Never NULL. */
GVariant *frames_get_variant(struct frames *frames, const char *type);

/* For what has the right checksums and still makes no sense. */
void frames_refuse(struct frames *frames, const char *cause);

#endif
