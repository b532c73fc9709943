/* The run's output and its trace. Text waits on its rank until GVT has passed it, and is then released. When there is
 * enough of that, or it has waited long enough, the ranks merge theirs and write it. */
#ifndef ENGINE_OUTPUT_OUTPUT_H
#define ENGINE_OUTPUT_OUTPUT_H

#include "engine/output/sink.h"
#include "engine/vector.h"
#include "gvt/position.h"

#include <fedwarp/engine.h>

struct rank;
struct passage;
struct transport;

/* The model's further outputs count on from STREAMS. */
enum stream { STREAM_OUTPUT = FW_OUTPUT, STREAM_TRACE, STREAMS };

/* Which ranks can write to a stream. */
enum reach { REACH_UNKNOWN, REACH_FIRST, REACH_ALL };

struct outlet {
    GString *released; /* a run of passages */
    struct sink sink;
    enum reach reach;
};

struct output {
    VECTOR(struct passage *) speculative;
    uint64_t sequence;
    VECTOR(struct outlet) streams;
    size_t released_bytes, all_bytes; /* here, and on all ranks as of the last round */
    double last_written;
    GVariant *marks; /* that the streams go on from, in a resumed run */
};

/* ---- output.c ---- */

/* Adds text for the running event. */
void output_add(struct rank *rank, enum stream stream, const char *text, size_t size);

/* The same for no event, but in the order of the keys. */
void output_add_in_order(struct rank *rank, enum stream stream, uint64_t key, const char *text, size_t size);
void output_undo(struct passage *passage);

/* Drops the text that has not been released. */
void output_discard(struct rank *rank);

/* All ranks give the same bounds. Until the next writing, no text may be added before one. */
void output_release(struct rank *rank, const struct position *bound);

/* For a checkpoint: the text that waits on this rank. The reference is floating. */
#define PASSAGES_FORMAT "a((xtt)tuuay)"
GVariant *output_pack(const struct output *output);
void output_unpack(struct rank *rank, GVariant *passages);

/* ---- streams.c. A rank that cannot write its text is broken. ---- */

/* Rank 0 opens the file, and starts it with `heading`. */
bool output_open(struct rank *rank, enum stream stream, const char *path, const char *heading, char **error);
void output_close(struct rank *rank);

/* Whether this rank wants its text written, however little it is; and whether the last round has called for writing. */
bool output_is_urgent(const struct rank *rank);
bool output_is_due(struct rank *rank);

/* All ranks call these. The second gives rank 0 the place in each stream, once all that was written is on the disk. */
void output_write(struct rank *rank);
#define MARKS_FORMAT "a" MARK_FORMAT
GVariant *output_mark(struct rank *rank, char **error);

#endif
