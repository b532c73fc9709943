/* Each group has a home, by hash, which introduces the ranks that listen to it to the ranks that send to it. After
 * that the home is off the path. An announcement is stamped with the position of the act that made it, and so is every
 * introduction that follows from it: GVT waits for them, so a sender still keeps all that a new listener has missed.
 * If a rollback leads to an earlier act, it is announced again. Only holes make interest shrink. */
#include "engine/rank.h"
#include "engine/regions/atlas.h"
#include "engine/relay.h"

enum { DIRECT_LISTENER = ROLES, INTRODUCTION, HOLE_OPENS, HOLE_CLOSES };

struct interest {
    fw_group group;
    struct position stamp;
    int rank;       /* or any listener */
    uint16_t what;  /* a role that `rank` has taken, an introduction to it as a listener, or news of its hole, which
                       follows */
    uint16_t level; /* of the group that is told */
};

static void post(struct rank *rank, int to, struct interest interest)
{
    interest.level = (uint16_t)listener_level(to);
    *(struct interest *)mail_post(&rank->mail, listener_rank(to), LETTER_INTEREST, sizeof interest, &interest.stamp) =
        interest;
}

static void note_growth(struct rank *rank, const struct position *now)
{
    position_lower(&rank->groups.uncounted_interest, now);
    rank->groups.announced_since_vote = true;
    rank->patience.safe_time = 0;
}

void interest_tell_of_hole(struct rank *rank, const struct group *group, int sender, const struct ddm_range *box,
                           bool opens)
{
    struct position stamp = opens ? POSITION_NEVER : rank->lp->core.last;
    if (!opens)
        note_growth(rank, &stamp);
    size_t box_bytes = group->atlas->dimensions * sizeof *box;
    struct interest *interest = mail_post(&rank->mail, sender, LETTER_INTEREST, sizeof *interest + box_bytes, &stamp);
    *interest = (struct interest){group->id, stamp, rank->transport->rank, opens ? HOLE_OPENS : HOLE_CLOSES};
    memcpy(interest + 1, box, box_bytes);
}

__attribute__((noinline)) static void announce(struct rank *rank, struct group *group, enum role role)
{
    const struct position *now = &rank->lp->core.last;
    if (role == ROLE_LISTENER && position_equal(&group->announced[role], &POSITION_NEVER))
        group->shuns_relays = group->atlas;
    group->announced[role] = *now;
    if (rank->placement.ranks == 1)
        return;
    note_growth(rank, now);
    uint16_t what = role == ROLE_LISTENER && group->shuns_relays ? DIRECT_LISTENER : role;
    post(rank, relay_home(rank, group->id), (struct interest){group->id, *now, rank->transport->rank, what});
}

void interest_announce(struct rank *rank, struct group *group, enum role role)
{
    if (G_UNLIKELY(position_before(&rank->lp->core.last, &group->announced[role])))
        announce(rank, group, role);
}

static struct key acquaintance(const struct interest *interest)
{
    return (struct key){.id = interest->group,
                        .kind = tie_of((interest->what + 1U) << 8 | interest->level, (uint32_t)interest->rank)};
}

static bool is_news(struct rank *rank, const struct interest *interest)
{
    return table_edit(&rank->groups.acquaintances, NULL, acquaintance(interest))->words[0]++ == 0;
}

static void introduce(struct rank *rank, const struct interest *cause, int listener, int sender)
{
    if (listener != sender)
        post(rank, sender, (struct interest){cause->group, cause->stamp, listener, INTRODUCTION});
}

/* A relay passes the stamp on, since it must not miss what its new listener needs. */
static void take_introduction(struct rank *rank, struct group *group, const struct interest *interest)
{
    if (is_news(rank, interest)) {
        *vector_push(&group->listeners) = interest->rank;
        if (group->atlas)
            listeners_add(group->atlas, interest->rank);
        multicast_catch_up_rank(rank, group, interest->rank);
    }
    if (!group->level || !position_before(&interest->stamp, &group->announced[ROLE_LISTENER]))
        return;
    group->announced[ROLE_LISTENER] = interest->stamp;
    int own = listener_of(rank->transport->rank, group->level), above = relay_above(rank, group->id, own);
    if (above >= 0)
        introduce(rank, interest, own, above);
    else
        post(rank, relay_home(rank, group->id), (struct interest){group->id, interest->stamp, own, DIRECT_LISTENER});
}

static void take_role(struct rank *rank, struct group *group, struct interest interest)
{
    if (interest.what == ROLE_LISTENER && group->registered[ROLE_LISTENER].count >= (uint32_t)rank->transport->radix &&
        !table_find(&rank->groups.acquaintances, acquaintance(&interest))) {
        introduce(rank, &interest, interest.rank, relay_above(rank, group->id, interest.rank));
        return;
    }
    interest.what = interest.what == ROLE_SENDER ? ROLE_SENDER : ROLE_LISTENER;
    if (is_news(rank, &interest))
        *vector_push(&group->registered[interest.what]) = interest.rank;
    if (interest.what == ROLE_SENDER)
        for (uint32_t i = 0; i < group->registered[ROLE_LISTENER].count; i++)
            introduce(rank, &interest, group->registered[ROLE_LISTENER].items[i], interest.rank);
    else
        for (uint32_t i = 0; i < group->registered[ROLE_SENDER].count; i++)
            introduce(rank, &interest, interest.rank, group->registered[ROLE_SENDER].items[i]);
}

void interest_receive(struct rank *rank, const void *body)
{
    const struct interest *interest = body;
    const struct ddm_range *hole = (const struct ddm_range *)(interest + 1);
    struct group *group = group_get_at(rank, interest->group, interest->level);
    if (interest->what == HOLE_OPENS)
        listeners_open_hole(group, interest->rank, hole);
    else if (interest->what == HOLE_CLOSES)
        listeners_close_hole(rank, group, interest->rank, hole);
    else if (interest->what == INTRODUCTION)
        take_introduction(rank, group, interest);
    else
        take_role(rank, group, *interest);
}
