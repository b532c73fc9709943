/* The frames that clients send. */
#include "gateway/session.h"

enum { PROTOCOL_VERSION = 1 };
enum { STATUS_OK, STATUS_UNSUPPORTED_VERSION = 1, STATUS_NO_RESOURCES, STATUS_UNKNOWN_SESSION = 1, STATUS_NO_HISTORY };

enum { LARGEST_FRAME = 64 << 20 };
enum { MOST_CALL_BYTES = 1 << 20 }; /* that wait, beyond which no more are read */

/* ---- A link's first frame ---- */

static void begin_session(struct link *link, uint32_t version)
{
    struct session *session =
        version == PROTOCOL_VERSION && !link->gateway->has_ended ? session_new(link->gateway) : NULL;
    header_append(link->status,
                  (struct header){HEADER_BYTES + 4, 0, session ? session->id : 0, 0, FRAME_NEW_SESSION_STATUS});
    word_append(link->status, session                       ? STATUS_OK
                              : version == PROTOCOL_VERSION ? STATUS_NO_RESOURCES
                                                            : STATUS_UNSUPPORTED_VERSION);
    if (session)
        session_attach(session, link);
}

static void resume_session(struct link *link, uint64_t id, uint32_t last_had, uint32_t oldest_kept)
{
    struct session *session = g_hash_table_lookup(link->gateway->sessions, &id);
    uint32_t status = !session || session->fault ? STATUS_UNKNOWN_SESSION : STATUS_OK;
    uint32_t last_received = session ? session->last_received : NO_NUMBER;
    bool has_gap = oldest_kept != NO_NUMBER && number_is_after(oldest_kept, last_received + 1);
    if (status == STATUS_OK && (has_gap || !backlog_rewind(&session->backlog, last_had))) {
        status = STATUS_NO_HISTORY;
        session_end(session, "it could not resume, since frames were missing");
    }
    header_append(link->status, (struct header){HEADER_BYTES + 8, NO_NUMBER, id, last_received, FRAME_RESUME_STATUS});
    word_append(link->status, status);
    word_append(link->status, last_received);
    if (status == STATUS_OK)
        session_attach(session, link);
}

static void take_first_frame(struct link *link, struct header header, const char *payload)
{
    if (header.type == FRAME_NEW_SESSION && header.size == HEADER_BYTES + 4)
        begin_session(link, (uint32_t)get_big_endian(payload, 4));
    else if (header.type == FRAME_RESUME && header.size == HEADER_BYTES + 8)
        resume_session(link, header.session, (uint32_t)get_big_endian(payload, 4),
                       (uint32_t)get_big_endian(payload + 4, 4));
    link_will_write(link);
    if (!link->session)
        link_close_when_written(link);
}

/* ---- Its other frames ---- */

/* Returns NULL, or what is wrong with a frame that has this header. */
static const char *check_header(const struct session *session, struct header header)
{
    bool is_empty = header.type == FRAME_HEARTBEAT || header.type == FRAME_TERMINATE;
    if (header.size < HEADER_BYTES + (header.type == FRAME_CALLBACK_RESPONSE ? 4 : 0) ||
        (is_empty && header.size > HEADER_BYTES))
        return "it sent a frame of the wrong length";
    if (header.size > (session_is_stranger(session) ? LARGEST_STRANGERS_FRAME : LARGEST_FRAME))
        return "it sent a frame over the limit of 64 MiB";
    if (!is_empty && header.type != FRAME_CALL && header.type != FRAME_CALLBACK_RESPONSE)
        return "it sent a frame of an unknown type";
    return header.session != session->id || header.number & NO_NUMBER ? "it sent a frame that is not of its session"
                                                                      : NULL;
}

static void take_frame(struct session *session, struct header header, const char *frame)
{
    backlog_acknowledge(&session->backlog, header.last_received);
    if (!number_is_after(header.number, session->last_received))
        return;
    session->last_received = header.number;
    if (header.type == FRAME_HEARTBEAT) {
        word_append(session_open_frame(session, FRAME_HEARTBEAT_RESPONSE), header.number);
        session_close_frame(session);
    } else if (header.type != FRAME_CALLBACK_RESPONSE) {
        g_string_append_len(session->calls, frame, header.size);
        enlist(&session->gateway->callers, &session->in_callers, session);
    }
}

/* A stranger's calls are answered one by one, since the first may admit it. */
static bool has_calls_enough(const struct session *session)
{
    return session->calls->len - session->next_call > (session_is_stranger(session) ? 0 : MOST_CALL_BYTES);
}

bool frames_take(struct link *link)
{
    size_t taken = 0;
    while (link->input->len - taken >= HEADER_BYTES && !link->is_closing) {
        struct session *session = link->session;
        const char *frame = link->input->str + taken;
        struct header header = header_read(frame);
        if (session && has_calls_enough(session)) {
            link_pause(link, true);
            break;
        }
        const char *fault = !session                      ? NULL
                            : session_is_overrun(session) ? OVERRUN_FAULT
                                                          : check_header(session, header);
        if (fault || (!session && (header.size < HEADER_BYTES || header.size > HEADER_BYTES + 8))) {
            session ? session_end(session, fault) : link_free(link);
            return false;
        }
        if (header.size > link->input->len - taken)
            break;
        session ? take_frame(session, header, frame) : take_first_frame(link, header, frame + HEADER_BYTES);
        taken += header.size;
    }
    if (link->session)
        link->session->last_heard = link->gateway->now;
    drop_front(&link->input, taken);
    return true;
}
