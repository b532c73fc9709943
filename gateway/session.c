#include "gateway/session.h"

#include <openssl/rand.h>

enum {
    MOST_BYTES_BEYOND_LIMIT = 256 << 20, /* unread, of what cannot be held back */
    SPARE_SESSIONS = 256,
};

static const double seconds_as_stranger = 10;

/* ---- Life ---- */

struct session *session_new(fw_gateway *gateway)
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

void session_attach(struct session *session, struct link *link)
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

bool session_is_stranger(const struct session *session)
{
    return session->gateway->has_password && !session->is_admitted;
}

bool session_is_overrun(const struct session *session)
{
    size_t most = (size_t)session->gateway->options.queue_limit + MOST_BYTES_BEYOND_LIMIT;
    return backlog_unread(&session->backlog) > (session_is_stranger(session) ? LARGEST_STRANGERS_FRAME : most);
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
    else if (session_is_stranger(session) && gateway->now > session->began + seconds_as_stranger)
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

/* ---- Calls that wait ---- */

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
