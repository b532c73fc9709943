#include "gvt/gvt.h"

static struct gvt_epoch *epoch_at(const struct gvt *gvt, uint32_t age)
{
    return (struct gvt_epoch *)&gvt->epochs[(gvt->epoch - age) % GVT_EPOCHS];
}

void gvt_init(struct gvt *gvt)
{
    *gvt = (struct gvt){.now.earliest = POSITION_NEVER};
}

struct gvt_share gvt_share(const struct gvt *gvt, const struct position *pending)
{
    struct gvt_share share = {*pending, {gvt->now}};
    for (uint32_t age = 1; age < GVT_AGES; age++)
        share.by_age[age] = *epoch_at(gvt, age);
    return share;
}

void gvt_combine(struct gvt_share *total, const struct gvt_share *share)
{
    position_lower(&total->pending, &share->pending);
    for (uint32_t age = 0; age < GVT_AGES; age++) {
        position_lower(&total->by_age[age].earliest, &share->by_age[age].earliest);
        total->by_age[age].unreceived += share->by_age[age].unreceived;
    }
}

bool gvt_has_old_messages(const struct gvt_share *total)
{
    bool has_some = false;
    for (uint32_t age = 1; age < GVT_AGES; age++)
        has_some |= total->by_age[age].unreceived != 0;
    return has_some;
}

/* The oldest epoch's place is cleared a round early: other ranks may begin the epoch that takes it before this one. */
static void begin_epoch(struct gvt *gvt)
{
    *epoch_at(gvt, GVT_AGES - 1) = (struct gvt_epoch){POSITION_NEVER};
    epoch_at(gvt, 0)->earliest = gvt->now.earliest;
    epoch_at(gvt, 0)->unreceived += gvt->now.unreceived;
    gvt->now = (struct gvt_epoch){POSITION_NEVER};
    gvt->epoch++;
}

/* What a rank sends after making its share needs no accounting in that round: its cause was pending there, or was
 * itself a message under way, and so is covered already. */
void gvt_conclude(struct gvt *gvt, const struct gvt_share *total)
{
    gvt->pending = total->pending;
    gvt->in_flight = POSITION_NEVER;
    gvt->quiet = true;
    for (const struct gvt_epoch *epoch = total->by_age; epoch < total->by_age + GVT_AGES; epoch++) {
        if (epoch->unreceived != 0) {
            position_lower(&gvt->in_flight, &epoch->earliest);
            gvt->quiet = false;
        }
    }

    /* A stamp can be lower than an earlier round's result, which stays true. */
    struct position bound = gvt->pending;
    position_lower(&bound, &gvt->in_flight);
    if (position_before(&gvt->value, &bound))
        gvt->value = bound;

    if (total->by_age[GVT_AGES - 1].unreceived == 0)
        begin_epoch(gvt);
}

void gvt_reopen(struct gvt *gvt, const struct position *position)
{
    gvt->value = gvt->pending = gvt->in_flight = *position;
}
