/* Letters to other ranks, gathered into batches and counted for GVT. */
#ifndef ENGINE_MAIL_H
#define ENGINE_MAIL_H

#include "engine/transport.h"

#include <fedwarp/run.h>

enum letter_type {
    LETTER_EVENT,
    LETTER_ANTI,
    LETTER_MULTICAST,
    LETTER_WITHDRAWAL,
    LETTER_INTEREST,
    LETTER_OUTPUT,
    LETTER_LPS
};

struct letter {
    uint32_t type;
    uint32_t size; /* of the body */
    char body[];
};

struct batch {
    uint64_t epoch;
    char letters[];
};

struct outbox {
    char *end, *limit;
    struct batch *batch;
    int peer;
};

/* Peers share this many outboxes, so that buffers do not grow with the ranks. */
enum { MAIL_OUTBOXES = 1024 };

struct mail {
    struct transport *transport;
    struct gvt *gvt;
    uint64_t batches_sent;
    unsigned open_count;
    struct outbox *open[MAIL_OUTBOXES];
    struct outbox outboxes[MAIL_OUTBOXES];
    uint64_t bytes_to_block[FW_MOST_BLOCKS];
};

/* Traffic is counted by blocks of consecutive ranks. */
static inline int mail_ranks_in_block(int ranks)
{
    return (ranks + FW_MOST_BLOCKS - 1) / FW_MOST_BLOCKS;
}

static inline int mail_block(int rank, int ranks)
{
    return rank / mail_ranks_in_block(ranks);
}

static inline size_t letter_bytes(size_t body_size)
{
    return sizeof(struct letter) + ((body_size + 7) & ~(size_t)7);
}

void mail_open_batch(struct mail *mail, struct outbox *outbox, int peer, size_t bytes);

/* Returns the body, to fill in before the next call. `stamp` is the earliest position that the letter can affect. */
static inline void *mail_post(struct mail *mail, int peer, enum letter_type type, size_t size,
                              const struct position *stamp)
{
    struct outbox *outbox = &mail->outboxes[(unsigned)peer % MAIL_OUTBOXES];
    size_t bytes = letter_bytes(size);
    if (G_UNLIKELY(outbox->peer != peer || bytes > (size_t)(outbox->limit - outbox->end)))
        mail_open_batch(mail, outbox, peer, bytes);
    struct letter *letter = (struct letter *)outbox->end;
    outbox->end += bytes;
    letter->type = type;
    letter->size = (uint32_t)size;
    gvt_stamp(mail->gvt, stamp);
    return letter->body;
}

void mail_flush(struct mail *mail);

#endif
