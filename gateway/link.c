#include "gateway/link.h"

#include "gateway/session.h"

#include <event2/event.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10, SPARE_LINKS = 256 };
enum { WOULD_BLOCK = 0, BROKEN = -1 };

static const double seconds_without_session = 10;

/* ---- Bytes ---- */

static ssize_t outcome_of(struct link *link, ssize_t result, bool was_writing)
{
    if (result > 0)
        return result;
    int cause = link->tls ? SSL_get_error(link->tls, (int)result) : SSL_ERROR_SYSCALL;
    bool is_full = link->tls ? cause == SSL_ERROR_WANT_WRITE : was_writing;
    bool is_later =
        link->tls ? is_full || cause == SSL_ERROR_WANT_READ : result < 0 && (errno == EAGAIN || errno == EINTR);
    if (link->tls)
        ERR_clear_error();
    if (is_later && is_full)
        event_add(link->writable, NULL);
    return is_later ? WOULD_BLOCK : BROKEN;
}

static ssize_t receive(struct link *link, char *bytes)
{
    return outcome_of(
        link, link->tls ? SSL_read(link->tls, bytes, READ_BYTES) : recv(link->socket, bytes, READ_BYTES, 0), false);
}

/* Moves `*offset` on. Returns false if the link is broken. */
static bool transmit(struct link *link, const GString *text, size_t *offset)
{
    ssize_t sent = 1;
    while (*offset < text->len && sent > 0) {
        int size = (int)MIN(text->len - *offset, INT_MAX);
        const char *bytes = text->str + *offset;
        sent = link->tls ? SSL_write(link->tls, bytes, size) : send(link->socket, bytes, size, MSG_NOSIGNAL);
        sent = outcome_of(link, sent, true);
        *offset += sent > 0 ? (size_t)sent : 0;
    }
    return sent != BROKEN;
}

static void set_option(int socket, int option)
{
    setsockopt(socket, IPPROTO_TCP, option, &(int){1}, sizeof(int));
}

/* ---- Reading and writing ---- */

/* A client that leaves Nagle's algorithm on sends nothing more until it has an acknowledgement. So what no response
 * is about to acknowledge must be acknowledged at once. */
void link_read(struct link *link)
{
    for (bool has_more = true; has_more && !link->is_paused;) {
        size_t before = link->input->len;
        ssize_t size = receive(link, g_string_set_size(link->input, before + READ_BYTES)->str + before);
        link->input->len = before + (size > 0 ? (size_t)size : 0);
        if (size == BROKEN) {
            link_free(link);
            return;
        }
        if (link->is_closing)
            link->input->len = 0;
        else if (!frames_take(link))
            return;
        has_more = link->tls && SSL_has_pending(link->tls) && size > 0;
    }
    if (!link->session || !session_has_calls(link->session))
        set_option(link->socket, TCP_QUICKACK);
}

static void write_link(struct link *link)
{
    size_t sent = 0;
    struct backlog *backlog = link->session ? &link->session->backlog : NULL;
    bool is_sound = transmit(link, link->status, &sent);
    drop_front(&link->status, sent);
    if (is_sound && backlog && !link->status->len)
        is_sound = transmit(link, backlog->bytes, &backlog->written);
    if (!is_sound || (link->is_closing && !link->status->len && !(backlog && backlog_unwritten(backlog))))
        link_free(link);
}

void links_write(fw_gateway *gateway)
{
    for (struct link *link; (link = g_queue_peek_head(&gateway->unwritten));) {
        delist(&gateway->unwritten, &link->in_unwritten);
        write_link(link);
    }
}

/* TLS may have to write in order to read, and the reverse. */
static void on_ready(evutil_socket_t socket G_GNUC_UNUSED, short what, void *context)
{
    struct link *link = context;
    gateway_note_time(link->gateway);
    if (link->tls || what & EV_WRITE)
        link_will_write(link);
    if (link->tls || what & EV_READ)
        link_read(link);
}

void link_pause(struct link *link, bool is_paused)
{
    if (is_paused == link->is_paused)
        return;
    link->is_paused = is_paused;
    if (is_paused) {
        event_del(link->readable);
    } else {
        event_add(link->readable, NULL);
        event_active(link->readable, EV_READ, 0); /* for what has been read and not taken */
    }
}

/* ---- Opening and closing ---- */

void link_accept(fw_gateway *gateway, int socket)
{
    if (gateway->links.length >= gateway->options.seats + SPARE_LINKS) {
        close(socket);
        return;
    }
    gateway_note_time(gateway);
    struct link *link = g_new(struct link, 1);
    *link = (struct link){gateway, .socket = socket, .since = gateway->now, .input = g_string_new(NULL),
                          .status = g_string_new(NULL)};
    set_option(socket, TCP_NODELAY);
    link->readable = event_new(gateway->base, socket, EV_READ | EV_PERSIST, on_ready, link);
    link->writable = event_new(gateway->base, socket, EV_WRITE, on_ready, link);
    event_add(link->readable, NULL);
    enlist(&gateway->links, &link->in_links, link);
    if (!gateway->tls)
        return;
    if ((link->tls = SSL_new(gateway->tls)) && SSL_set_fd(link->tls, socket))
        SSL_set_accept_state(link->tls);
    else
        link_free(link);
}

void link_free(struct link *link)
{
    if (link->session)
        session_lose_link(link->session);
    delist(&link->gateway->links, &link->in_links);
    delist(&link->gateway->unwritten, &link->in_unwritten);
    event_free(link->readable);
    event_free(link->writable);
    if (link->tls && link->is_closing)
        SSL_shutdown(link->tls);
    SSL_free(link->tls);
    ERR_clear_error();
    close(link->socket);
    g_string_free(link->input, true);
    g_string_free(link->status, true);
    g_free(link);
}

void link_close_when_written(struct link *link)
{
    link->is_closing = true;
    link->since = link->gateway->now;
    link_will_write(link);
}

void links_sweep(fw_gateway *gateway)
{
    for (GList *node = gateway->links.head, *next; node; node = next) {
        struct link *link = node->data;
        next = node->next;
        if ((!link->session || link->is_closing) && gateway->now > link->since + seconds_without_session)
            link_free(link);
    }
}
