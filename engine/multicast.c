#include "engine/multicast.h"

#include "engine/regions/atlas.h"
#include "engine/regions/tray.h"
#include "engine/relay.h"
#include "engine/send.h"

enum {
    TIDIED_EACH_ROUND = 2,
    LEAST_PRUNING = 4,
    LONG_LIST = 1 << 12, /* of kept multicasts, whose fossils take memory that counts */
    RELEASED_AT_ONCE = 32,
    SCANNED_AHEAD_BYTES = 2048,
};

/* ---- What a group keeps ---- */

bool multicast_is_fossil(const struct rank *rank, struct payload *payload)
{
    const struct multicast *multicast = multicast_in(payload);
    return position_before(&multicast->due, &rank->gvt.value) ||
           position_before(&multicast->withdrawn, &rank->gvt.value);
}

void multicast_release(struct rank *rank, const struct group *group, struct payload *payload)
{
    struct multicast *multicast = multicast_in(payload);
    struct row *row = rank->groups.index.count && multicast->indexed
                          ? table_find(&rank->groups.index, index_key(group, &multicast->due))
                          : NULL;
    if (row && row->pointer == multicast)
        table_remove(&rank->groups.index, NULL, row);
    if (multicast->has_footprint && multicast->sent_here && rank->placement.ranks > FEW_RANKS)
        footprint_forget_ranks(footprint_at_end(payload));
    payload_release(&rank->payloads, payload);
}

static void release_all(struct rank *rank, const struct group *group, struct payload *const *payloads, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        prefetch(payloads[i], sizeof(struct payload) + sizeof(struct multicast));
    for (uint32_t i = 0; i < count; i++)
        multicast_release(rank, group, payloads[i]);
}

/* Sorts without a branch that could not be predicted. Those that stay keep their order. */
static void drop_fossils(struct rank *rank, struct group *group)
{
    struct kept *kept = group->kept.items;
    struct payload *fossils[RELEASED_AT_ONCE];
    int64_t gvt = rank->gvt.value.time;
    bool has_withdrawn = group->withdrawals > group->kept.count / 4;
    uint32_t count = 0, fossil_count = 0;
    for (uint32_t i = 0, all = group->kept.count; i < all; i++) {
        struct kept one = kept[i];
        prefetch((const void *)((uintptr_t)(kept + i) + SCANNED_AHEAD_BYTES), 1);
        bool stays = one.until > gvt;
        if (G_UNLIKELY(one.until == gvt || has_withdrawn))
            stays = !multicast_is_fossil(rank, one.payload);
        kept[count] = one;
        fossils[fossil_count] = one.payload;
        count += stays;
        fossil_count += !stays;
        if (G_UNLIKELY(fossil_count == RELEASED_AT_ONCE)) {
            release_all(rank, group, fossils, fossil_count);
            fossil_count = 0;
        }
    }
    if (fossil_count)
        release_all(rank, group, fossils, fossil_count);
    group->kept.count = count;
    group->scanned = 0;
    group->withdrawals = has_withdrawn ? 0 : group->withdrawals;
    group->prune_at = count + count / (count < LONG_LIST ? 2 : 8) + LEAST_PRUNING;
}

/* A list is left until the middle of what stayed last time has passed, or every round would read all of a long one. It
 * must be the same place each time, since some place soon holds a fossil. */
static bool is_worth_tidying(const struct rank *rank, const struct group *group)
{
    uint32_t middle = MIN(group->prune_at / 3, group->kept.count / 2);
    return group->kept.count && multicast_is_fossil(rank, group->kept.items[middle].payload);
}

void multicast_tidy(struct rank *rank, bool all)
{
    struct groups *groups = &rank->groups;
    for (unsigned i = 0; i < groups->all.count && (all || i < TIDIED_EACH_ROUND); i++) {
        struct group *group = groups->all.items[groups->next_to_tidy++ % groups->all.count];
        if (!all && !is_worth_tidying(rank, group))
            continue;
        drop_fossils(rank, group);
        if (group->atlas)
            atlas_prune(rank, group->atlas);
    }
}

/* Not inlined, so that groups without boxes do not pay for its registers. */
__attribute__((noinline)) static void deliver_by_boxes(struct rank *rank, struct group *group, struct payload *payload)
{
    const struct footprint *footprint = footprint_in(payload);
    struct atlas *atlas = footprint ? atlas_get(group, footprint->dimensions) : group->atlas;
    atlas_file(rank, atlas, payload);
    if (footprint && tray_take(rank, group, payload))
        return;
    bool is_near;
    const struct ddm_hits *members = atlas_members(atlas, payload, &is_near);
    for (uint32_t i = 0; i < members->count; i++)
        prefetch(&rank->groups.addresses.items[members->values[i]], 1);
    for (uint32_t i = 0; i < members->count; i++)
        deliver(rank, payload, members->values[i]);
    if (footprint)
        holes_note_arrival(rank, group, payload, is_near);
}

/* Takes over the caller's reference. What has just been cancelled must stay until its deliveries have been undone. */
static inline void keep(struct rank *rank, struct group *group, struct payload *payload)
{
    if (G_UNLIKELY(group->kept.count >= group->prune_at) && !rank->rollbacks.count)
        drop_fossils(rank, group);
    *vector_push(&group->kept) = (struct kept){multicast_in(payload)->due.time, payload};
}

static void keep_and_deliver(struct rank *rank, struct group *group, struct payload *payload)
{
    keep(rank, group, payload);
    if (group->atlas || multicast_in(payload)->has_footprint) {
        deliver_by_boxes(rank, group, payload);
        if (is_move(payload))
            return;
    }
    for (uint32_t i = 0; i < group->members.count; i++)
        deliver(rank, payload, group->members.items[i]);
}

/* ---- Sending ---- */

void multicast_post(struct rank *rank, int listener, struct payload *payload)
{
    const struct multicast *multicast = multicast_in(payload);
    if (multicast->level ? !relay_serves(rank, listener, multicast)
                         : multicast->has_footprint && !footprint_add_rank(footprint_at_end(payload), listener))
        return;
    struct position stamp = first_position(multicast);
    struct multicast *copy = mail_post(&rank->mail, listener_rank(listener), LETTER_MULTICAST, payload->size, &stamp);
    memcpy(copy, multicast, payload->size);
    if (G_UNLIKELY(listener_level(listener) != multicast->level))
        copy->level = listener_level(listener);
    if (multicast->has_footprint) {
        struct footprint *footprint = (struct footprint *)((char *)copy + payload->size) - 1;
        footprint->sent_count = 0;
        footprint->sent_to.origin = multicast->level ? FROM_RELAY : rank->transport->rank;
    }
    rank->figures.remote_events++;
}

__attribute__((noinline)) static void post_by_boxes(struct rank *rank, struct group *group, struct payload *payload)
{
    struct footprint *footprint = footprint_at_end(payload);
    struct layer_boxes boxes = footprint_boxes(footprint);
    const struct ddm_hits *listeners = listeners_of(atlas_get(group, boxes.dimensions), &boxes);
    for (uint32_t i = 0; i < listeners->count; i++)
        multicast_post(rank, (int)listeners->values[i], payload);
}

void *multicast_draft(struct rank *rank, size_t size)
{
    send_check_size(rank, size);
    if (rank->groups.draft) /* its event failed, or was a replay */
        payload_release(&rank->payloads, rank->groups.draft);
    rank->groups.draft = payload_new(&rank->payloads, sizeof(struct multicast) + size);
    struct multicast *multicast = multicast_in(rank->groups.draft);
    multicast->level = multicast->has_footprint = multicast->marks = 0;
    multicast->sent_here = true;
    return multicast->data;
}

/* The draft has its header. */
static inline __attribute__((always_inline)) struct group *launch(struct rank *rank)
{
    struct payload *payload = g_steal_pointer(&rank->groups.draft);
    struct group *group = group_get(rank, multicast_in(payload)->group);
    if (G_UNLIKELY(!group->is_known_sender)) {
        interest_announce(rank, group, ROLE_SENDER);
        group->is_known_sender = position_before(&group->announced[ROLE_SENDER], &rank->gvt.value);
    }
    if (G_UNLIKELY(multicast_in(payload)->has_footprint))
        post_by_boxes(rank, group, payload);
    else
        for (uint32_t i = 0; i < group->listeners.count; i++)
            multicast_post(rank, group->listeners.items[i], payload);
    keep_and_deliver(rank, group, payload);
    return group;
}

void multicast_adopt(struct rank *rank, struct multicast header)
{
    struct multicast *draft = multicast_in(rank->groups.draft);
    header.sent_here = true;
    header.indexed = false;
    header.has_footprint = draft->has_footprint;
    *draft = header;
    launch(rank);
}

uint64_t multicast_send(struct rank *rank, fw_group id, fw_time at, uint16_t kind, bool may_be_early)
{
    struct position due = send_position(rank, at, MOMENT_ORDINARY);
    struct multicast *multicast = multicast_in(rank->groups.draft);
    send_check_lookahead(rank, due.time);
    if (!send_is_wanted(rank, id, due, kind, multicast->data, rank->groups.draft->size - sizeof *multicast))
        return due.serial;
    multicast->due = due;
    multicast->withdrawn = POSITION_NEVER;
    multicast->group = id;
    multicast->first_time = may_be_early ? rank->view.now.integer : due.time;
    multicast->first_step = may_be_early ? send_next_step(rank) : position_step(&due);
    multicast->kind = kind;
    struct group *group = launch(rank);
    struct multicast_entry *entry = rank_log(rank, ENTRY_MULTICAST, sizeof *entry);
    if (entry) {
        entry->group = group;
        entry->multicast = multicast;
    }
    return due.serial;
}

void multicast_receive(struct rank *rank, const void *body, size_t size)
{
    struct payload *payload = payload_new(&rank->payloads, size);
    struct multicast *multicast = memcpy(payload->bytes, body, size);
    const struct multicast *sent = body;
    multicast->marks = 0;
    struct group *group = group_get_at(rank, sent->group, sent->level);
    if (G_LIKELY(!sent->level)) {
        keep_and_deliver(rank, group, payload);
        return;
    }
    for (uint32_t i = 0; i < group->listeners.count; i++)
        multicast_post(rank, group->listeners.items[i], payload);
    keep(rank, group, payload);
}

static void catch_up(struct rank *rank, struct payload *payload, const struct ddm_range *box, uint32_t member)
{
    struct layer_boxes boxes =
        footprint_in(payload) ? footprint_boxes(footprint_at_end(payload)) : (struct layer_boxes){0};
    if (!boxes.count || boxes_reach(&boxes, box))
        deliver(rank, payload, member);
}

void multicast_catch_up_member(struct rank *rank, uint32_t member, const struct ddm_range *box)
{
    struct group *group = rank->groups.members.items[member].group;
    if (box && group->kept.count)
        atlas_visit_kept(rank, group, box, catch_up, member);
    for (uint32_t i = 0; !box && i < group->kept.count; i++)
        if (!multicast_is_fossil(rank, group->kept.items[i].payload) && !is_move(group->kept.items[i].payload))
            deliver(rank, group->kept.items[i].payload, member);
}

void multicast_catch_up_rank(struct rank *rank, const struct group *group, int listener)
{
    for (uint32_t i = 0; i < group->kept.count; i++) {
        struct payload *payload = group->kept.items[i].payload;
        if (is_passed_on(multicast_in(payload)) && !multicast_is_fossil(rank, payload))
            multicast_post(rank, listener, payload);
    }
}
