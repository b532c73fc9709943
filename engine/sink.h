/* A file that one of the run's outputs goes to, and the place in it that a checkpoint remembers. */
#ifndef ENGINE_SINK_H
#define ENGINE_SINK_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct sink {
    FILE *file;
    const char *path; /* NULL for standard output */
    uint64_t size;
    struct running_hash *hash; /* NULL unless it is a regular file, whose place may be wanted */
};

/* The file's whole path, or nothing if it was no regular file; its size; and the hash of those bytes. */
#define MARK_FORMAT "(aytt)"

/* The calls that return false, or NULL, set errno. */

/* With a `mark`, the file goes on from there: it is cut back if it starts as the marked one did, or else gets a copy of
 * that one's start. If neither has those bytes, errno is ENODATA. Without one it starts with `heading`. */
bool sink_open(struct sink *sink, const char *path, const char *heading, GVariant *mark, bool will_be_marked);
bool sink_write(struct sink *sink, const void *bytes, size_t size);
bool sink_close(struct sink *sink);

/* Waits until all that was written is on the disk. The reference is floating. */
GVariant *sink_mark(struct sink *sink);

#endif
