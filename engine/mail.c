#include "engine/mail.h"

#include <stdlib.h>

/* The power of the radix that the first hop over that distance is a multiple of. */
static unsigned level_of(const struct mail *mail, unsigned distance)
{
    return distance > 1 ? g_bit_storage(distance - 1) / (unsigned)__builtin_ctz(mail->radix) : 0;
}

void mail_init(struct mail *mail, struct transport *transport, struct gvt *gvt)
{
    int radix = transport->radix, ranks = transport->ranks;
    *mail = (struct mail){transport, gvt, .first_near = transport->rank - radix / 2, (unsigned)radix,
                          .after_newest = &mail->oldest};
    unsigned levels = level_of(mail, (unsigned)ranks / 2) + 1;
    struct outbox *outbox = mail->outboxes = g_new0(struct outbox, (size_t)levels * (mail->radix + 1));
    for (int64_t step = 1; levels-- > 0; step *= radix)
        for (int digit = -radix / 2; digit <= radix / 2; digit++)
            (outbox++)->neighbour = (int)(((transport->rank + digit * step) % ranks + ranks) % ranks);
}

void mail_destroy(struct mail *mail)
{
    g_free(mail->outboxes);
}

/* A hop leaves at most half a step, which the next lower power reaches. */
struct outbox *mail_route(const struct mail *mail, int to)
{
    int ranks = mail->transport->ranks, way = to - mail->transport->rank;
    way += 2 * way > ranks ? -ranks : 2 * way < -ranks ? ranks : 0;
    unsigned distance = (unsigned)abs(way), level = level_of(mail, distance);
    unsigned shift = level * (unsigned)__builtin_ctz(mail->radix);
    int digit = (int)((distance + ((1U << shift) - 1) / 2) >> shift);
    return &mail->outboxes[level * (mail->radix + 1) + mail->radix / 2] + (way < 0 ? -digit : digit);
}

static void send_batch(struct mail *mail, struct outbox *outbox)
{
    size_t bytes = (size_t)(outbox->end - outbox->batch);
    mail->transport->send(mail->transport, outbox->neighbour, outbox->batch, bytes);
    mail->bytes_to_block[mail_block(outbox->neighbour, mail->transport->ranks)] += bytes;
    mail->batches_sent++;
    outbox->batch = outbox->end = outbox->limit = NULL;
}

void mail_open_batch(struct mail *mail, struct outbox *outbox, size_t bytes)
{
    if (outbox->batch) {
        send_batch(mail, outbox);
    } else {
        *mail->after_newest = outbox;
        mail->after_newest = &outbox->next;
    }
    size_t capacity = MAX(bytes, BATCH_BYTES);
    outbox->end = outbox->batch = mail->transport->reserve(mail->transport, capacity);
    outbox->limit = outbox->batch + capacity;
}

void mail_flush(struct mail *mail, unsigned most)
{
    for (; mail->oldest && most > 0; most--) {
        send_batch(mail, mail->oldest);
        mail->oldest = g_steal_pointer(&mail->oldest->next);
    }
    if (!mail->oldest)
        mail->after_newest = &mail->oldest;
}
