#include "gateway/session.h"

#include <openssl/rand.h>

enum { PROTOCOL_VERSION = 1 };
enum { STATUS_OK, STATUS_UNSUPPORTED_VERSION = 1, STATUS_NO_RESOURCES, STATUS_UNKNOWN_SESSION = 1, STATUS_NO_HISTORY };

enum {
    LARGEST_FRAME = 64 << 20,
    LARGEST_STRANGERS_FRAME = 64 << 10,  /* before a password has been given, where one is needed */
    MOST_CALL_BYTES = 1 << 20,           /* that wait, beyond which no more are read */
    MOST_BYTES_BEYOND_LIMIT = 256 << 20, /* unread, of what cannot be held back */
    SPARE_SESSIONS = 256,
};

static const double seconds_as_stranger = 10;

/* ---- Life ---- */

static struct session *session_new(fw_gateway *gateway)
{
    uint64_t id = 0; /* all that a resuming client shows, so it must be hard to guess */
    if (g_hash_table_size(gateway->sessions) >= gateway->options.seats + SPARE_SESSIONS ||
        RAND_bytes((unsigned char *)&id, sizeof id) != 1 || !id || g_hash_table_contains(gateway->sessions, &id))
        return NULL;
    struct session *session = g_new(struct session, 1);
    *session = (struct session){id,
                                gateway,
                                .began = gateway->now,
                                .calls = g_string_new(NULL),
                                .backlog.bytes = g_string_new(NULL),
                                .seat = NO_SEAT};
    g_hash_table_insert(gateway->sessions, &session->id, session);
    return session;
}

static void attach(struct session *session, struct link *link)
{
    if (session->link)
        link_free(session->link);
    session->link = link;
    session->last_heard = session->gateway->now;
    link->session = session;
}

void session_lose_link(struct session *session)
{
    session->link = NULL;
    session->lost = session->gateway->now;
    if (session->fault)
        enlist(&session->gateway->callers, &session->in_callers, session);
}

void session_end(struct session *session, const char *fault)
{
    fw_gateway *gateway = session->gateway;
    if (session->fault)
        return;
    session->fault = g_strdup(*fault ? fault : "its session was terminated");
    session->next_call = session->calls->len;
    if (session->link && !session->link->is_closing)
        link_free(session->link);
    delist(&gateway->slow, &session->in_slow);
    enlist(&gateway->callers, &session->in_callers, session);
    if (*fault && session->is_admitted && gateway->warn) {
        g_autofree char *text = g_strdup_printf("gave up an outside federate: %s", fault);
        gateway->warn(text, gateway->warn_context);
    }
}

void session_free(struct session *session)
{
    if (session->link)
        link_free(session->link);
    delist(&session->gateway->callers, &session->in_callers);
    delist(&session->gateway->slow, &session->in_slow);
    g_hash_table_remove(session->gateway->sessions, &session->id);
    g_string_free(session->calls, true);
    g_string_free(session->backlog.bytes, true);
    g_free(session->fault);
    g_free(session);
}

static bool is_stranger(const struct session *session)
{
    return session->gateway->has_password && !session->is_admitted;
}

bool session_is_overrun(const struct session *session)
{
    size_t most = (size_t)session->gateway->options.queue_limit + MOST_BYTES_BEYOND_LIMIT;
    return backlog_unread(&session->backlog) > (is_stranger(session) ? LARGEST_STRANGERS_FRAME : most);
}

static void check_timeouts(void *id G_GNUC_UNUSED, void *value, void *context)
{
    struct session *session = value;
    const fw_gateway *gateway = context;
    if (session->link && session->link->is_paused)
        session->last_heard = gateway->now;
    if (!session->link && gateway->now > session->lost + gateway->options.lost_timeout)
        session_end(session, "its connection was lost for longer than --lost-timeout");
    else if (session->link && gateway->now > session->last_heard + gateway->options.silent_timeout)
        session_end(session, "it was silent for longer than --silent-timeout");
    else if (is_stranger(session) && gateway->now > session->began + seconds_as_stranger)
        session_end(session, "it gave no password");
}

void sessions_sweep(fw_gateway *gateway)
{
    g_hash_table_foreach(gateway->sessions, check_timeouts, gateway);
}

/* ---- Frames to the client ---- */

GString *session_open_frame(struct session *session, enum frame_type type)
{
    return backlog_open(&session->backlog,
                        (struct header){.session = session->id, .last_received = session->last_received, .type = type});
}

void session_close_frame(struct session *session)
{
    backlog_close(&session->backlog);
    if (session->link)
        link_will_write(session->link);
}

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
        attach(session, link);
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
        attach(session, link);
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
    if (header.size > (is_stranger(session) ? LARGEST_STRANGERS_FRAME : LARGEST_FRAME))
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
    return session->calls->len - session->next_call > (is_stranger(session) ? 0 : MOST_CALL_BYTES);
}

bool sessions_take_input(struct link *link)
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

struct header session_next_call(const struct session *session, hla_bytes *payload)
{
    const char *frame = session->calls->str + session->next_call;
    struct header header = header_read(frame);
    *payload = (hla_bytes){frame + HEADER_BYTES, header.size - HEADER_BYTES};
    return header;
}

void session_drop_call(struct session *session)
{
    if (session_has_calls(session))
        session->next_call += header_read(session->calls->str + session->next_call).size;
    if (session->next_call < session->calls->len - session->next_call)
        return;
    drop_front(&session->calls, session->next_call);
    session->next_call = 0;
    if (session->link)
        link_pause(session->link, false);
}
