#include "gvt/gvt.h"

void gvt_init(struct gvt *gvt)
{
    *gvt = (struct gvt){.own = {.sent_before = POSITION_NEVER, .sent_now = POSITION_NEVER}};
}

struct gvt_share gvt_share(const struct gvt *gvt, const struct position *pending)
{
    struct gvt_share share = gvt->own;
    share.pending = *pending;
    share.unreceived = (int64_t)(gvt->messages_before - gvt->received[(gvt->epoch - 1) % GVT_EPOCHS]);
    return share;
}

void gvt_combine(struct gvt_share *total, const struct gvt_share *share)
{
    position_lower(&total->pending, &share->pending);
    position_lower(&total->sent_before, &share->sent_before);
    position_lower(&total->sent_now, &share->sent_now);
    total->unreceived += share->unreceived;
    total->messages_now += share->messages_now;
}

/* What a rank sends after making its share needs no accounting in that round: its cause was pending there, or was
 * itself a message under way, and so is covered already. */
void gvt_conclude(struct gvt *gvt, const struct gvt_share *total)
{
    bool drained = total->unreceived == 0;
    gvt->pending = total->pending;
    gvt->in_flight = total->sent_now;
    if (!drained)
        position_lower(&gvt->in_flight, &total->sent_before);
    gvt->quiet = drained && total->messages_now == 0;

    /* A stamp can be lower than an earlier round's result, which stays true. */
    struct position bound = gvt->pending;
    position_lower(&bound, &gvt->in_flight);
    if (position_before(&gvt->value, &bound))
        gvt->value = bound;

    if (drained) {
        gvt->received[(gvt->epoch - 1) % GVT_EPOCHS] = 0;
        gvt->messages_before = gvt->own.messages_now;
        gvt->epoch++;
        gvt->own = (struct gvt_share){.sent_before = gvt->own.sent_now, .sent_now = POSITION_NEVER};
    }
}

void gvt_reopen(struct gvt *gvt, const struct position *position)
{
    gvt->value = gvt->pending = gvt->in_flight = *position;
}
