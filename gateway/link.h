/* A connection, plain or with TLS. It carries at most one session, which may outlast it. */
#ifndef GATEWAY_LINK_H
#define GATEWAY_LINK_H

#include "gateway/gateway.h"

struct link {
    fw_gateway *gateway;
    struct session *session;
    int socket;
    SSL *tls;
    struct event *readable, *writable;
    bool is_paused;  /* its session has calls enough */
    bool is_closing; /* once all has been written */
    double since;    /* when it was opened, or began to close */
    GString *input;  /* less than a frame, unless it is paused */
    GString *status; /* the answer to its first frame, which goes before the session's */
    GList in_links, in_unwritten;
};

/* Takes over the socket, and closes it if there are too many. */
void link_accept(fw_gateway *gateway, int socket);

/* Its session, if any, is lost until it resumes. */
void link_free(struct link *link);

/* Reads what has arrived, which may free the link. */
void link_read(struct link *link);

void link_pause(struct link *link, bool is_paused);
void link_close_when_written(struct link *link);

static inline void link_will_write(struct link *link)
{
    enlist(&link->gateway->unwritten, &link->in_unwritten, link);
}

/* Writes as much as the sockets take. */
void links_write(fw_gateway *gateway);

/* Frees those that have taken too long to begin a session, or to close. */
void links_sweep(fw_gateway *gateway);

#endif
