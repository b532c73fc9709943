/* Global virtual time: the position below which nothing can change.
 *
 * Ranks repeat one round: each makes a share, any reduction combines the shares while the ranks work on, and each
 * concludes from the total. A message carries the epoch in which it was sent. Until the counts show that all messages
 * of an epoch have arrived, the earliest position that any of them could affect bounds GVT. Nothing is assumed about
 * the routes that messages take or the order in which they arrive. */
#ifndef GVT_GVT_H
#define GVT_GVT_H

#include "gvt/position.h"

/* A round ends an epoch, unless messages of the oldest are still under way. A message is from one of the receiver's
 * last GVT_AGES epochs, or from the next. */
enum { GVT_EPOCH_BITS = 3, GVT_EPOCHS = 1 << GVT_EPOCH_BITS, GVT_AGES = GVT_EPOCHS - 1 };

struct gvt_epoch {
    struct position earliest; /* stamp that was sent in it */
    int64_t unreceived;       /* messages, sent less received; while it lasts, all that were sent */
};

struct gvt_share {
    struct position pending; /* the earliest event that waits on a rank */
    struct gvt_epoch by_age[GVT_AGES];
};

struct gvt {
    struct position value;
    struct position pending, in_flight; /* the two bounds from the last round, of which `value` is the lesser */
    bool quiet;                         /* the last round found no message under way */
    uint32_t epoch;
    struct gvt_epoch now, epochs[GVT_EPOCHS]; /* the first has what was sent in this one */
};

void gvt_init(struct gvt *gvt);

/* Counts a message that is sent, with the earliest position that it can affect. Returns the epoch that it must carry.
 */
static inline uint32_t gvt_count_sent(struct gvt *gvt, const struct position *stamp)
{
    position_lower(&gvt->now.earliest, stamp);
    gvt->now.unreceived++;
    return gvt->epoch % GVT_EPOCHS;
}

static inline void gvt_count_received(struct gvt *gvt, uint32_t epoch)
{
    gvt->epochs[epoch].unreceived--;
}

struct gvt_share gvt_share(const struct gvt *gvt, const struct position *pending);
void gvt_combine(struct gvt_share *total, const struct gvt_share *share);

/* Whether a round found any under way from before the present epoch. */
bool gvt_has_old_messages(const struct gvt_share *total);

/* Updates the value. A new epoch may begin, on all ranks in the same round. */
void gvt_conclude(struct gvt *gvt, const struct gvt_share *total);

/* Moves GVT back. Every rank must do so between the same two rounds, after a quiet one. */
void gvt_reopen(struct gvt *gvt, const struct position *position);

#endif
