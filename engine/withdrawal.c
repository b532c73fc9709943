/* Cancelling and retracting multicasts. */
#include "engine/multicast.h"
#include "engine/regions/atlas.h"
#include "engine/relay.h"
#include "engine/send.h"
#include "engine/undo.h"

enum { SEARCHED_BEFORE_INDEXING = 64 }; /* what is withdrawn is nearly always among the newest */

enum { INDEXING_PRICE = 64 }; /* in times looked at */

struct withdrawal {
    fw_group group;
    struct position due, from;
    uint64_t level;
};

/* Letters keep their order, so the newest with that sender and serial is the only one not yet cancelled. */
static struct multicast *find_kept(struct rank *rank, const struct group *group, const struct position *due)
{
    struct key key = index_key(group, due);
    uint32_t at = group->kept.count;
    for (; at > 0 && !multicast_in(group->kept.items[at - 1].payload)->indexed; at--) {
        struct multicast *multicast = multicast_in(group->kept.items[at - 1].payload);
        struct key other = index_key(group, &multicast->due);
        if (other.id == key.id && other.kind == key.kind && group->kept.count - at < SEARCHED_BEFORE_INDEXING)
            return multicast;
    }
    for (; at < group->kept.count; at++) {
        struct multicast *multicast = multicast_in(group->kept.items[at].payload);
        multicast->indexed = true;
        if (!multicast_is_fossil(rank, group->kept.items[at].payload))
            table_edit(&rank->groups.index, NULL, index_key(group, &multicast->due))->pointer = multicast;
    }
    struct row *row = table_find(&rank->groups.index, key);
    return row ? row->pointer : NULL;
}

static void undo_deliveries(struct rank *rank, const struct multicast *multicast, const struct position *changed,
                            const uint32_t *members, uint32_t count)
{
    rank->garbage += count;
    for (uint32_t i = 0; i < count; i++) {
        const struct member *member = &rank->groups.members.items[members[i]];
        struct position at;
        if (delivery_position(multicast, member, &at) && !position_before(&at, changed))
            undo_request(rank, lp_at(&rank->placement, member->slot), &at);
    }
}

void multicast_withdraw(struct rank *rank, struct group *group, struct multicast *multicast, struct position from)
{
    /* A retraction counts for GVT at its own position, even if that is before any delivery. Otherwise GVT could pass it
     * while its undoing is under way, and a listener would take it as final. */
    struct position changed = multicast->withdrawn;
    position_lower(&changed, &from);
    if (position_equal(&from, &POSITION_START))
        changed = first_position(multicast);
    multicast->withdrawn = from;
    group->withdrawals++;

    struct payload *payload = (struct payload *)((char *)multicast - offsetof(struct payload, bytes));
    if (!is_move(payload))
        undo_deliveries(rank, multicast, &changed, group->members.items, group->members.count);
    if (group->atlas) {
        const struct ddm_hits *members = atlas_members(group->atlas, payload, NULL);
        undo_deliveries(rank, multicast, &changed, members->values, members->count);
    }
    struct footprint *footprint = group->level ? NULL : footprint_in(payload);
    const int *listeners = footprint ? footprint_ranks(footprint) : group->listeners.items;
    uint64_t count = footprint ? footprint->sent_count : group->listeners.count;
    for (uint64_t i = 0; is_passed_on(multicast) && i < count; i++) {
        if (group->level && !relay_serves(rank, listeners[i], multicast))
            continue;
        struct withdrawal *letter =
            mail_post(&rank->mail, listener_rank(listeners[i]), LETTER_WITHDRAWAL, sizeof *letter, &changed);
        *letter = (struct withdrawal){group->id, multicast->due, from, listener_level(listeners[i])};
        rank->figures.anti_messages += position_equal(&from, &POSITION_START);
    }
}

/* The times in the list tell most multicasts apart without a look at them. That is quicker than indexing all, unless
 * it has to be done often. */
static struct multicast *find_by_time(struct group *group, const struct position *due)
{
    for (uint32_t at = group->kept.count; at > 0 && group->scanned < (uint64_t)INDEXING_PRICE * group->kept.count;
         at--) {
        const struct kept *kept = &group->kept.items[at - 1];
        group->scanned += kept->until == due->time ? INDEXING_PRICE : 1;
        if (kept->until == due->time && position_equal(&multicast_in(kept->payload)->due, due))
            return multicast_in(kept->payload);
    }
    return NULL;
}

void multicast_receive_withdrawal(struct rank *rank, const void *body)
{
    const struct withdrawal *letter = body;
    struct group *group = group_get_at(rank, letter->group, (unsigned)letter->level);
    struct multicast *multicast = find_by_time(group, &letter->due);
    multicast_withdraw(rank, group, multicast ? multicast : find_kept(rank, group, &letter->due), letter->from);
}

void multicast_retract(struct rank *rank, fw_group id, uint64_t serial)
{
    if (rank->replaying)
        return;
    const struct position *now = &rank->lp->core.last;
    struct group *group = group_get(rank, id);
    struct multicast *multicast = find_kept(rank, group, &(struct position){.tie = rank->lp->id, .serial = serial});
    if (!multicast || !position_before(now, &multicast->due) || !position_equal(&multicast->withdrawn, &POSITION_NEVER))
        return;
    multicast_withdraw(rank, group, multicast, *now);
    struct multicast_entry *entry = rank_log(rank, ENTRY_RETRACT, sizeof *entry);
    if (entry) {
        entry->group = group;
        entry->multicast = multicast;
    }
}
