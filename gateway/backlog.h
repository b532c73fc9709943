/* The frames that have been sent to a client, or are still to be, until it says that it has had them. */
#ifndef GATEWAY_BACKLOG_H
#define GATEWAY_BACKLOG_H

#include "gateway/schema.h"

enum { HEADER_BYTES = 24 };

/* Sequence numbers have 31 bits, and wrap. */
#define NO_NUMBER UINT32_C(0x80000000)

enum frame_type {
    FRAME_NEW_SESSION = 1,
    FRAME_NEW_SESSION_STATUS,
    FRAME_HEARTBEAT,
    FRAME_HEARTBEAT_RESPONSE,
    FRAME_TERMINATE,
    FRAME_TERMINATED,
    FRAME_RESUME = 10,
    FRAME_RESUME_STATUS,
    FRAME_CALL = 20,
    FRAME_CALL_RESPONSE,
    FRAME_CALLBACK,
    FRAME_CALLBACK_RESPONSE,
};

struct header {
    uint32_t size; /* with the header */
    uint32_t number;
    uint64_t session;
    uint32_t last_received;
    uint32_t type;
};

struct header header_read(const char *bytes);
void header_append(GString *out, struct header header);
void word_append(GString *out, uint32_t word);

/* How many steps lead from one sequence number to the other. */
static inline uint32_t numbers_between(uint32_t from, uint32_t to)
{
    return (to - from) & ~NO_NUMBER;
}

static inline bool number_is_after(uint32_t number, uint32_t other)
{
    return numbers_between(other, number) - 1 < NO_NUMBER / 2;
}

/* Removes that many bytes from the front, and gives back the memory of a large text that is then empty. */
void drop_front(GString **text, size_t size);

struct backlog {
    GString *bytes;
    size_t had, written;     /* offsets: the first is at the start of a frame, and not above the second */
    uint32_t last_had, last; /* numbers */
    size_t open;             /* where the frame that is being added starts */
};

/* The first gives the frame its number. Append the payload to what it returns, and then call the second. */
GString *backlog_open(struct backlog *backlog, struct header header);
void backlog_close(struct backlog *backlog);

/* Forgets the frames up to that number, as far as they have been written. */
void backlog_acknowledge(struct backlog *backlog, uint32_t number);

/* Makes the frames after that number the ones to write. Returns false if they are not all there. */
bool backlog_rewind(struct backlog *backlog, uint32_t number);

static inline size_t backlog_unread(const struct backlog *backlog)
{
    return backlog->bytes->len - backlog->had;
}

static inline size_t backlog_unwritten(const struct backlog *backlog)
{
    return backlog->bytes->len - backlog->written;
}

#endif
