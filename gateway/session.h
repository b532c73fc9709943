/* A client's session: its frames in both directions, over one link after another. */
#ifndef GATEWAY_SESSION_H
#define GATEWAY_SESSION_H

#include "gateway/backlog.h"
#include "gateway/link.h"

#define NO_SEAT UINT32_MAX

struct session {
    uint64_t id;
    fw_gateway *gateway;
    struct link *link; /* NULL while it is lost */
    double began, last_heard, lost;
    uint32_t last_received;

    GString *calls; /* whole frames, in order: calls, and at most one that terminates */
    size_t next_call;
    struct backlog backlog;

    bool is_admitted; /* it has connected, now or before */
    bool is_of_2010;
    unsigned refusals; /* of its credentials */
    uint32_t seat;
    bool is_new_in_seat;
    bool is_held; /* it has sent to a slow reader */
    char *fault;  /* once it is over; it is freed when it has neither a seat nor a link */
    GList in_callers, in_slow;
};

/* frames.c: takes the whole frames of the link's input. Returns false if it has freed the link. */
bool frames_take(struct link *link);

/* NULL if there are too many. */
struct session *session_new(fw_gateway *gateway);

/* Frees the link that it had. */
void session_attach(struct session *session, struct link *link);

/* Whether it has yet to give a password that is needed. */
bool session_is_stranger(const struct session *session);
enum { LARGEST_STRANGERS_FRAME = 64 << 10 };

/* Ends those that have been lost or silent for too long. */
void sessions_sweep(fw_gateway *gateway);

void session_lose_link(struct session *session);

/* Drops its calls, and its link unless that is closing. `fault` is copied. The user is told unless it is empty. */
void session_end(struct session *session, const char *fault);
void session_free(struct session *session);

/* Whether so much is unread, of what could not be held back, that it must be ended. */
bool session_is_overrun(const struct session *session);
#define OVERRUN_FAULT "it left 256 MiB more unread than --queue-limit"

/* Append the payload to what the first returns, and then call the second. */
GString *session_open_frame(struct session *session, enum frame_type type);
void session_close_frame(struct session *session);

static inline bool session_has_calls(const struct session *session)
{
    return session->next_call < session->calls->len;
}

/* The oldest frame of `calls`, whose payload lasts until it is dropped. */
struct header session_next_call(const struct session *session, hla_bytes *payload);
void session_drop_call(struct session *session);

#endif
