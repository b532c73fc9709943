#include "engine/rank.h"

struct group *group_get(struct rank *rank, fw_group id)
{
    struct key key = {.id = id, .kind = 1};
    struct row *row = table_find(&rank->groups.by_id, key);
    if (G_LIKELY(row))
        return row->pointer;
    struct group *group = pool_take(&rank->groups.pool, sizeof *group);
    *group = (struct group){.id = id, .announced = {POSITION_NEVER, POSITION_NEVER}};
    table_edit(&rank->groups.by_id, NULL, key)->pointer = group;
    *vector_push(&rank->groups.all) = group;
    return group;
}

static struct key membership_key(fw_group id, uint32_t slot)
{
    return (struct key){.id = id, .kind = slot + UINT64_C(1)};
}

static void set_active(struct groups *groups, uint32_t index, bool active)
{
    struct member *member = &groups->members.items[index];
    member->active = active;
    struct row *row = table_edit(&groups->memberships, NULL, membership_key(member->group->id, member->slot));
    if (active)
        row->words[0] = index;
    else
        table_remove(&groups->memberships, NULL, row);
}

static struct row *find_membership(struct rank *rank, fw_group id)
{
    return table_find(&rank->groups.memberships, membership_key(id, slot_of(&rank->placement, rank->lp)));
}

static uint32_t new_member(struct groups *groups)
{
    if (groups->unused_members.count)
        return groups->unused_members.items[--groups->unused_members.count];
    vector_push(&groups->members)->generation = 0;
    return groups->members.count - 1;
}

void group_join(struct rank *rank, fw_group id, bool early)
{
    struct groups *groups = &rank->groups;
    struct row *row = find_membership(rank, id);
    if (rank->replaying || rank->phase == PHASE_FINISH || (row && groups->members.items[row->words[0]].early == early))
        return;
    group_leave(rank, id);

    struct group *group = group_get(rank, id);
    uint32_t index = new_member(groups);
    struct member *member = &groups->members.items[index];
    *member = (struct member){.joined = rank->lp->core.last,
                              .group = group,
                              .slot = slot_of(&rank->placement, rank->lp),
                              .generation = member->generation,
                              .place = group->members.count,
                              .early = early};
    *vector_push(&group->members) = index;
    set_active(groups, index, true);
    struct member_entry *entry = rank_log(rank, ENTRY_JOIN, sizeof *entry);
    if (entry)
        entry->member = index;

    interest_announce(rank, group, ROLE_LISTENER);
    multicast_catch_up_member(rank, index);
}

void group_leave(struct rank *rank, fw_group id)
{
    struct row *row = find_membership(rank, id);
    if (!row || rank->replaying)
        return;
    uint32_t index = (uint32_t)row->words[0];
    set_active(&rank->groups, index, false);
    struct member_entry *entry = rank_log(rank, ENTRY_LEAVE, sizeof *entry);
    if (entry)
        entry->member = index;
    else
        member_end(rank, index);
}

void member_undo_join(struct rank *rank, uint32_t member)
{
    set_active(&rank->groups, member, false);
    member_end(rank, member);
}

void member_undo_leave(struct rank *rank, uint32_t member)
{
    set_active(&rank->groups, member, true);
}

void member_end(struct rank *rank, uint32_t member)
{
    struct member *members = rank->groups.members.items;
    struct group *group = members[member].group;
    uint32_t moved = group->members.items[--group->members.count];
    group->members.items[members[member].place] = moved;
    members[moved].place = members[member].place;
    members[member].generation++;
    *vector_push(&rank->groups.unused_members) = member;
    rank->garbage += group->kept.count;
}

void groups_destroy(struct rank *rank)
{
    struct groups *groups = &rank->groups;
    for (uint32_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        for (uint32_t k = 0; k < group->kept.count; k++)
            payload_release(&rank->payloads, group->kept.items[k].payload);
        g_free(group->members.items);
        g_free(group->kept.items);
        g_free(group->listeners.items);
        g_free(group->registered[ROLE_SENDER].items);
        g_free(group->registered[ROLE_LISTENER].items);
    }
    if (groups->draft)
        payload_release(&rank->payloads, groups->draft);
    table_clear(&groups->by_id, NULL);
    table_clear(&groups->memberships, NULL);
    table_clear(&groups->acquaintances, NULL);
    table_clear(&groups->index, NULL);
    pool_destroy(&groups->pool);
    g_free(groups->all.items);
    g_free(groups->members.items);
    g_free(groups->unused_members.items);
}
