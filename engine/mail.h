/* Letters to other ranks, gathered into batches and counted for GVT.
 *
 * A rank sends batches only to its neighbours: the ranks at a distance of 1 to radix / 2 times a power of the radix,
 * either way round. A letter for any other goes to the neighbour nearest to it, and on from there. So outboxes,
 * connections and hops all grow as the logarithm of the ranks, and batches stay large. Two ranks' letters always take
 * one way, and keep their order. */
#ifndef ENGINE_MAIL_H
#define ENGINE_MAIL_H

#include "engine/transport.h"

#include <fedwarp/run.h>

enum letter_type { LETTER_EVENT, LETTER_ANTI, LETTER_MULTICAST, LETTER_WITHDRAWAL, LETTER_INTEREST, LETTER_LPS };

struct letter {
    uint32_t type : 5, epoch : GVT_EPOCH_BITS, to : RANK_BITS;
    uint32_t size; /* of the body */
    char body[];
};

struct outbox {
    char *end, *limit;
    char *batch;         /* NULL unless it holds letters */
    struct outbox *next; /* that was opened after it */
    int neighbour;
};

struct mail {
    struct transport *transport;
    struct gvt *gvt;
    struct outbox *outboxes; /* radix + 1 for each power of the radix, by distance */
    int first_near;          /* the rank of the first outbox, were there no wrapping round */
    unsigned radix;
    struct outbox *oldest, **after_newest;
    uint64_t batches_sent, letters_passed_on;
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

void mail_init(struct mail *mail, struct transport *transport, struct gvt *gvt);
void mail_destroy(struct mail *mail);

struct outbox *mail_route(const struct mail *mail, int to);
void mail_open_batch(struct mail *mail, struct outbox *outbox, size_t bytes);

static inline struct letter *mail_make_room(struct mail *mail, int to, size_t bytes)
{
    unsigned near = (unsigned)(to - mail->first_near);
    struct outbox *outbox = G_LIKELY(near <= mail->radix) ? &mail->outboxes[near] : mail_route(mail, to);
    if (G_UNLIKELY(bytes > (size_t)(outbox->limit - outbox->end)))
        mail_open_batch(mail, outbox, bytes);
    outbox->end += bytes;
    return (struct letter *)(outbox->end - bytes);
}

/* Returns the body, to fill in before the next call. `stamp` is the earliest position that the letter can affect. It
 * counts for GVT from now until it has reached `to`. */
static inline void *mail_post(struct mail *mail, int to, enum letter_type type, size_t size,
                              const struct position *stamp)
{
    struct letter *letter = mail_make_room(mail, to, letter_bytes(size));
    *letter = (struct letter){type, gvt_count_sent(mail->gvt, stamp), (uint32_t)to, (uint32_t)size};
    return letter->body;
}

/* For a letter to another rank. */
static inline void mail_pass_on(struct mail *mail, const struct letter *letter)
{
    memcpy(mail_make_room(mail, letter->to, letter_bytes(letter->size)), letter, letter_bytes(letter->size));
    mail->letters_passed_on++;
}

/* Sends that many batches at most: those that have waited longest. */
void mail_flush(struct mail *mail, unsigned most);

#endif
