/* Input files of any size, read through a cursor that rolls back. Part of <fedwarp/engine.h>.
 *
 * Open the file at set-up and keep it in the parameters. Keep the cursor in the LP's state. */
#ifndef FEDWARP_INPUT_H
#define FEDWARP_INPUT_H

#include <fedwarp/lp.h>

typedef struct fw_input fw_input;
struct fw_setup;

/* All zero is the start of the file. To go elsewhere, set `offset`, or copy another cursor. */
typedef struct fw_cursor {
    uint64_t offset; /* of the next byte */
    uint64_t line;   /* how many lines it has read: the number of the last one, for messages */
} fw_cursor;

/* Every rank opens the file, which must not change during the run. Opening a path again costs nothing. On failure the
 * set-up has failed, and the result is NULL. */
FW_API const fw_input *fw_input_open(struct fw_setup *setup, const char *path);

FW_API const char *fw_input_path(const fw_input *input);
FW_API uint64_t fw_input_size(const fw_input *input);

#define FW_MAX_LINE ((size_t)16 << 20)

/* The next line, without its LF, CRLF or CR and without a byte order mark; NULL at the end of the file. It lasts until
 * the callback returns, or reads another line from that file. A line with a zero byte, or longer than FW_MAX_LINE,
 * fails the event. */
FW_API const char *fw_input_line(fw_lp *lp, const fw_input *input, fw_cursor *cursor);

/* Copies the next bytes as they are, and returns how many: fewer than `size` only at the end of the file. */
FW_API size_t fw_input_read(fw_lp *lp, const fw_input *input, fw_cursor *cursor, void *bytes, size_t size);

#endif
