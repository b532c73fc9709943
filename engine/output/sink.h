/* A file that one of the run's outputs goes to, and the place in it that a checkpoint remembers. One rank opens it and
 * keeps its size. Any that reach the same file may write parts of it. */
#ifndef ENGINE_OUTPUT_SINK_H
#define ENGINE_OUTPUT_SINK_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* It starts as zeros and a path. */
struct sink {
    const char *path; /* NULL for standard output */
    FILE *file;
    uint64_t size;
    struct running_hash *hash; /* NULL unless it is a regular file, whose place may be wanted */
    uint64_t hashed;           /* bytes */
};

/* The file's whole path, or nothing if it was no regular file; its size; and the hash of those bytes. */
#define MARK_FORMAT "(aytt)"

/* The calls that return false set errno. */

/* With a `mark`, the file goes on from there: it is cut back if it starts as the marked one did, or else gets a copy of
 * that one's start. If neither has those bytes, errno is ENODATA. Without one it starts with `heading`. */
bool sink_open(struct sink *sink, const char *heading, GVariant *mark, bool will_be_marked);
bool sink_write(struct sink *sink, const void *bytes, size_t size);
bool sink_close(struct sink *sink);

/* The same number in all processes whose paths lead to one regular file, while nobody writes to it. 0 for any other. */
uint64_t sink_identity(const struct sink *sink);

/* For those processes. The one that opened it then goes on after all that they wrote. */
bool sink_write_at(struct sink *sink, uint64_t offset, const void *bytes, size_t size);
bool sink_skip_to(struct sink *sink, uint64_t size);

/* Waits until what this process has written is on the disk. */
bool sink_sync(struct sink *sink);

/* Once all the writers have done that. The reference is floating. */
GVariant *sink_mark(struct sink *sink);

#endif
