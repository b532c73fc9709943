/* Each group has a home, by hash, which introduces the ranks that listen to it to the ranks that send to it. After
 * that the home is off the path. An announcement is stamped with the position of the act that made it, and so is every
 * introduction that follows from it: GVT waits for them, so a sender still keeps all that a new listener has missed.
 * If a rollback leads to an earlier act, it is announced again. Interest never shrinks. */
#include "engine/digest.h"
#include "engine/rank.h"

enum { INTRODUCTION = ROLES };

struct interest {
    fw_group group;
    struct position stamp;
    int rank;
    uint32_t what; /* a role that `rank` has taken, or an introduction to `rank` as a listener */
};

static void post(struct rank *rank, int to, struct interest interest)
{
    *(struct interest *)mail_post(&rank->mail, to, LETTER_INTEREST, sizeof interest, &interest.stamp) = interest;
}

void interest_announce(struct rank *rank, struct group *group, enum role role)
{
    const struct position *now = &rank->lp->core.last;
    if (G_LIKELY(!position_before(now, &group->announced[role])) || rank->placement.ranks == 1)
        return;
    group->announced[role] = *now;
    position_lower(&rank->groups.uncounted_interest, now);
    rank->groups.announced_since_vote = true;
    rank->patience.safe_time = 0;
    int home = (int)(digest_add(0, &group->id, sizeof group->id) % rank->placement.ranks);
    post(rank, home, (struct interest){group->id, *now, rank->transport->rank, role});
}

static bool is_news(struct rank *rank, const struct interest *interest)
{
    struct key key = {.id = interest->group, .kind = tie_of(interest->what + 1, (uint32_t)interest->rank)};
    return table_edit(&rank->groups.acquaintances, NULL, key)->words[0]++ == 0;
}

static void introduce(struct rank *rank, const struct interest *cause, int listener, int sender)
{
    if (listener != sender)
        post(rank, sender, (struct interest){cause->group, cause->stamp, listener, INTRODUCTION});
}

void interest_receive(struct rank *rank, const void *body)
{
    const struct interest *interest = body;
    struct group *group = group_get(rank, interest->group);
    if (interest->what == INTRODUCTION) {
        if (is_news(rank, interest)) {
            *vector_push(&group->listeners) = interest->rank;
            multicast_catch_up_rank(rank, group, interest->rank);
        }
        return;
    }
    if (is_news(rank, interest))
        *vector_push(&group->registered[interest->what]) = interest->rank;
    if (interest->what == ROLE_SENDER)
        for (uint32_t i = 0; i < group->registered[ROLE_LISTENER].count; i++)
            introduce(rank, interest, group->registered[ROLE_LISTENER].items[i], interest->rank);
    else
        for (uint32_t i = 0; i < group->registered[ROLE_SENDER].count; i++)
            introduce(rank, interest, interest->rank, group->registered[ROLE_SENDER].items[i]);
}
