/* Global virtual time: the position below which nothing can change.
 *
 * Ranks repeat one round: each makes a share, any reduction combines the shares while the ranks work on, and each
 * concludes from the total. A message carries the epoch in which it was sent. Until the counts show that all messages
 * of an epoch have arrived, the earliest position that any of them could affect bounds GVT. Nothing is assumed about
 * the routes that messages take or the order in which they arrive. */
#ifndef GVT_GVT_H
#define GVT_GVT_H

#include "gvt/position.h"

/* A message is from the receiver's epoch, the one before, or the one after. */
enum { GVT_EPOCHS = 4 };

struct gvt_share {
    struct position pending;     /* the earliest event that waits on a rank */
    struct position sent_before; /* the earliest stamp sent in the previous epoch */
    struct position sent_now;    /* and in this one */
    int64_t unreceived;          /* messages of the previous epoch, sent less received */
    uint64_t messages_now;       /* sent in this epoch */
};

struct gvt {
    struct position value;
    struct position pending, in_flight; /* the two bounds from the last round, of which `value` is the lesser */
    bool quiet;                         /* the last round found no message under way */
    uint32_t epoch;
    struct gvt_share own;
    uint64_t messages_before, received[GVT_EPOCHS];
};

void gvt_init(struct gvt *gvt);

/* Counts a message that is sent, with the earliest position that it can affect. Returns the epoch that it must carry.
 */
static inline uint32_t gvt_count_sent(struct gvt *gvt, const struct position *stamp)
{
    position_lower(&gvt->own.sent_now, stamp);
    gvt->own.messages_now++;
    return gvt->epoch % GVT_EPOCHS;
}

static inline void gvt_count_received(struct gvt *gvt, uint32_t epoch)
{
    gvt->received[epoch]++;
}

struct gvt_share gvt_share(const struct gvt *gvt, const struct position *pending);
void gvt_combine(struct gvt_share *total, const struct gvt_share *share);

/* Updates the value. A new epoch may begin, on all ranks in the same round. */
void gvt_conclude(struct gvt *gvt, const struct gvt_share *total);

/* Moves GVT back. Every rank must do so between the same two rounds, after a quiet one. */
void gvt_reopen(struct gvt *gvt, const struct position *position);

#endif
