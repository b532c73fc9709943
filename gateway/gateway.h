/* The server's state. It has one thread, the rank's: sockets are served between events, and calls are made in them. */
#ifndef GATEWAY_GATEWAY_H
#define GATEWAY_GATEWAY_H

#include "gateway/schema.h"

#include <fedwarp/gateway.h>
#include <openssl/sha.h>
#include <openssl/types.h>

struct session;

struct fw_gateway {
    fw_gateway_options options;
    void (*warn)(const char *text, void *context);
    void *warn_context;

    /* All of this is NULL on a rank that does not listen. */
    struct event_base *base;
    struct evconnlistener *listener;
    struct event *alarm, *sweep;
    char *address;
    SSL_CTX *tls;
    bool has_password;
    unsigned char password_digest[SHA256_DIGEST_LENGTH];

    double now;           /* as of the last wait, in seconds */
    bool has_ended;       /* the run has */
    bool has_finished;    /* and did so by reaching its end */
    GQueue links;         /* all */
    GHashTable *sessions; /* by id, until they are freed */
    GQueue unwritten;     /* links with something to write */
    GQueue callers;       /* sessions with calls, or with a seat to give up */
    GQueue slow;          /* sessions that have had more unread than the limit */
    struct session **seats;
    GArray *ready;   /* the seats that the last wait returned */
    GPtrArray *kept; /* scratch for a call */
};

static inline fw_gateway *gateway_of(const fw_lp *lp)
{
    return *(fw_gateway *const *)lp->parameters;
}

/* A node's `data` says whether it is in its queue. */
static inline void enlist(GQueue *queue, GList *node, void *data)
{
    if (!node->data) {
        node->data = data;
        g_queue_push_tail_link(queue, node);
    }
}

static inline void delist(GQueue *queue, GList *node)
{
    if (node->data)
        g_queue_unlink(queue, node);
    node->data = NULL;
}

void gateway_note_time(fw_gateway *gateway);

/* ---- access.c ---- */

/* Reads the certificate, the key and the password, and listens. Returns NULL, or why it cannot. */
char *access_open(fw_gateway *gateway);

/* `credentials` is NULL if the federate gave none. */
bool access_is_granted(const fw_gateway *gateway, const union value *credentials, const char *settings);

/* ---- callbacks.c ---- */

extern const hla_federate_type gateway_federate_type;

void callbacks_tell_of_loss(struct session *session, const char *fault);

/* The letters of the callback of that number; NULL if the protocol has none. */
const char *callback_letters(uint32_t number);

/* ---- seating.c ---- */

/* Returns false if no seat is free. */
bool seating_take(struct session *session);
void seating_leave(struct session *session);

/* Answers the calls that need no seat, frees the sessions that are over, and lists the seats that have work. */
void seating_review(fw_gateway *gateway);

void seating_make_calls(fw_lp *lp);

/* Call after a callback for the session has been queued. `producer` is 0 if it is not a message. */
void seating_weigh(fw_lp *lp, struct session *session, hla_federate producer);

/* Whether some federate has too much unread. */
bool seating_has_slow_reader(fw_gateway *gateway);

#endif
