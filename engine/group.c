#include "engine/rank.h"
#include "engine/regions/atlas.h"
#include "engine/regions/tray.h"

enum { LEAST_CHAINS = 64 };

static struct key group_key(fw_group id, unsigned level)
{
    return (struct key){.id = id, .kind = 1 + level};
}

__attribute__((noinline)) static struct group *add_group(struct groups *groups, fw_group id, unsigned level)
{
    struct group *group = pool_take(&groups->pool, sizeof *group);
    *group = (struct group){
        .id = id, .level = (uint8_t)level, .number = groups->all.count, .announced = {POSITION_NEVER, POSITION_NEVER}};
    table_edit(&groups->by_id, NULL, group_key(id, level))->pointer = group;
    *vector_push(&groups->all) = group;
    return group;
}

struct group *group_get_at(struct rank *rank, fw_group id, unsigned level)
{
    const struct row *row = table_find(&rank->groups.by_id, group_key(id, level));
    return G_LIKELY(row) ? row->pointer : add_group(&rank->groups, id, level);
}

static uint32_t *chain_of(const struct groups *groups, const struct group *group, uint32_t slot, uint64_t key)
{
    struct key hashed = {.id = key, .kind = tie_of(group->number, slot)};
    return &groups->chains[table_home(&(struct table){.capacity = groups->chain_count}, hashed)];
}

static void set_active(struct groups *groups, uint32_t index, bool active)
{
    struct member *member = &groups->members.items[index];
    member->active = active;
    uint32_t *link = chain_of(groups, member->group, member->slot, member->key);
    if (active) {
        member->next = *link;
        *link = index + 1;
        return;
    }
    while (*link != index + 1)
        link = &groups->members.items[*link - 1].next;
    *link = member->next;
}

/* The running LP's active member; NULL if it has none. */
static struct member *find_member(struct rank *rank, const struct group *group, uint64_t key)
{
    struct groups *groups = &rank->groups;
    uint32_t slot = slot_of(&rank->placement, rank->lp);
    for (uint32_t link = groups->chains ? *chain_of(groups, group, slot, key) : 0; link;) {
        struct member *member = &groups->members.items[link - 1];
        if (member->group == group && member->slot == slot && member->key == key)
            return member;
        link = member->next;
    }
    return NULL;
}

static void add_chains(struct groups *groups)
{
    g_free(groups->chains);
    groups->chain_count = MAX(4 * groups->chain_count, LEAST_CHAINS);
    groups->chains = g_new0(uint32_t, groups->chain_count);
    for (uint32_t i = 0; i < groups->members.count; i++)
        if (groups->members.items[i].active)
            set_active(groups, i, true);
}

static uint32_t new_member(struct groups *groups)
{
    if (groups->unused_members.count)
        return groups->unused_members.items[--groups->unused_members.count];
    if (groups->members.count >= groups->chain_count)
        add_chains(groups);
    vector_push(&groups->members)->generation = 0;
    vector_push(&groups->addresses)->generation = 0;
    return groups->members.count - 1;
}

static bool has_box(const struct member *member, const struct ddm_range *box)
{
    const struct atlas *atlas = member->group->atlas;
    struct ddm_range own[atlas->dimensions];
    ddm_get(&atlas->members, member->place, own);
    return memcmp(own, box, sizeof own) == 0;
}

static void join(struct rank *rank, struct group *group, uint64_t key, bool early, const struct ddm_range *box)
{
    struct groups *groups = &rank->groups;
    tray_empty(rank);
    struct member *member = find_member(rank, group, key);
    if (member && member->early == early && (!box || has_box(member, box)))
        return;
    if (member)
        member_leave(rank, (uint32_t)(member - groups->members.items));

    uint32_t index = new_member(groups);
    member = &groups->members.items[index];
    *member = (struct member){.joined = rank->lp->core.last,
                              .group = group,
                              .slot = slot_of(&rank->placement, rank->lp),
                              .generation = member->generation,
                              .place = box ? ddm_insert(&group->atlas->members, box, index) : group->members.count,
                              .early = early,
                              .key = key};
    groups->addresses.items[index] = (struct address){early ? EARLY_SLOT : member->slot, member->generation};
    if (position_before(&groups->last_join, &member->joined))
        groups->last_join = member->joined;
    if (box)
        group->atlas->early_members += early;
    else
        *vector_push(&group->members) = index;
    set_active(groups, index, true);
    struct member_entry *entry = rank_log(rank, ENTRY_JOIN, sizeof *entry);
    if (entry)
        entry->member = index;

    interest_announce(rank, group, ROLE_LISTENER);
    if (group->atlas)
        holes_close(rank, group, box ? box : group->atlas->whole);
    multicast_catch_up_member(rank, index, box);
}

static bool may_join(const struct rank *rank)
{
    return !rank->replaying && rank->phase != PHASE_FINISH;
}

void group_join(struct rank *rank, fw_group id, bool early)
{
    if (may_join(rank))
        join(rank, group_get(rank, id), 0, early, NULL);
}

void layer_join_box(fw_lp *lp, fw_group group, uint64_t key, bool early, const struct ddm_range *box,
                    uint32_t dimensions)
{
    struct rank *rank = rank_of(lp);
    if (!may_join(rank))
        return;
    struct group *joined = group_get(rank, group);
    atlas_get(joined, dimensions);
    join(rank, joined, key, early, box);
}

void member_leave(struct rank *rank, uint32_t member)
{
    set_active(&rank->groups, member, false);
    struct member_entry *entry = rank_log(rank, ENTRY_LEAVE, sizeof *entry);
    if (entry)
        entry->member = member;
    else
        member_end(rank, member);
}

static void leave(struct rank *rank, fw_group id, uint64_t key)
{
    const struct row *group = table_find(&rank->groups.by_id, group_key(id, 0));
    const struct member *member = group && !rank->replaying ? find_member(rank, group->pointer, key) : NULL;
    if (member)
        member_leave(rank, (uint32_t)(member - rank->groups.members.items));
}

void group_leave(struct rank *rank, fw_group id)
{
    leave(rank, id, 0);
}

void layer_leave_box(fw_lp *lp, fw_group group, uint64_t key)
{
    leave(rank_of(lp), group, key);
}

uint32_t layer_step(const fw_lp *lp)
{
    return position_step(&rank_of(lp)->lp->core.last);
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
    if (members[member].key) {
        ddm_remove(&group->atlas->members, members[member].place);
        group->atlas->early_members -= members[member].early;
        rank->garbage++;
    } else {
        uint32_t moved = group->members.items[--group->members.count];
        group->members.items[members[member].place] = moved;
        members[moved].place = members[member].place;
        rank->garbage += group->kept.count;
    }
    members[member].generation++;
    *vector_push(&rank->groups.unused_members) = member;
}

void groups_destroy(struct rank *rank)
{
    struct groups *groups = &rank->groups;
    for (uint32_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        for (uint32_t k = 0; k < group->kept.count; k++)
            multicast_release(rank, group, group->kept.items[k].payload);
        atlas_free(rank, group);
        g_free(group->members.items);
        g_free(group->kept.items);
        g_free(group->listeners.items);
        g_free(group->registered[ROLE_SENDER].items);
        g_free(group->registered[ROLE_LISTENER].items);
    }
    if (groups->draft)
        payload_release(&rank->payloads, groups->draft);
    table_clear(&groups->by_id, NULL);
    g_free(groups->chains);
    table_clear(&groups->acquaintances, NULL);
    table_clear(&groups->index, NULL);
    pool_destroy(&groups->pool);
    g_free(groups->all.items);
    g_free(groups->members.items);
    g_free(groups->addresses.items);
    g_free(groups->unused_members.items);
}
