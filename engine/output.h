/* The run's output and its trace. Text waits on its rank until its event commits, then goes to rank 0, which writes it
 * in the order of events once nothing earlier can be under way. */
#ifndef ENGINE_OUTPUT_H
#define ENGINE_OUTPUT_H

#include "engine/sink.h"
#include "engine/vector.h"
#include "gvt/position.h"

#include <fedwarp/engine.h>

struct rank;
struct passage;

/* The model's further outputs count on from STREAMS. */
enum stream { STREAM_OUTPUT = FW_OUTPUT, STREAM_TRACE, STREAMS };

struct output {
    VECTOR(struct passage *) speculative;
    uint64_t sequence;
    struct position released; /* all text before this has left for rank 0 */

    /* on rank 0 */
    VECTOR(struct passage *) arrived;
    struct position released_last_epoch;
    VECTOR(struct sink) sinks; /* by stream */
    GVariant *marks;           /* that they go on from, in a resumed run */
};

/* Opens the stream on rank 0, and starts it with `heading`. */
bool output_open(struct rank *rank, enum stream stream, const char *path, const char *heading, char **error);

/* Adds text for the running event. */
void output_add(struct rank *rank, enum stream stream, const char *text, size_t size);
void output_undo(struct passage *passage);

/* Drops the text that has not been sent off. */
void output_discard(struct rank *rank);

/* Sends off the text before `bound`. */
void output_release(struct rank *rank, const struct position *bound);
void output_receive(struct rank *rank, const void *body, size_t size);

/* Call when a GVT epoch ends, before releasing more. */
void output_end_epoch(struct rank *rank);

/* Writes all that has arrived. No letter may be under way. New text may be for any position from `next` on. */
void output_write_all(struct rank *rank, const struct position *next);

/* For a checkpoint: the place in each stream once all that was written is on the disk, and the text that waits on this
 * rank. The second reference is floating. */
#define MARKS_FORMAT "a" MARK_FORMAT
#define PASSAGES_FORMAT "a((xtt)tuuay)"
GVariant *output_mark(struct rank *rank, char **error);
GVariant *output_pack(const struct output *output);
void output_unpack(struct rank *rank, GVariant *passages);

/* These break the rank if the text could not be written. */
void output_flush(struct rank *rank);
void output_close(struct rank *rank);

#endif
