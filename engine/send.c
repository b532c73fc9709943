#include "engine/send.h"

enum { HERE = -1 };

void send_check_present(struct rank *rank, fw_time at)
{
    fw_lp *lp = &rank->view;
    if (rank->phase == PHASE_FINISH)
        fw_fail(lp, "sent an event from its finish callback");
    if (lp->time_type == FW_FLOAT64 ? at.real == lp->now.real : at.integer == lp->now.integer)
        return;
    if (lp->time_type == FW_FLOAT64 && at.real != at.real)
        fw_fail(lp, "sent an event for a time that is not a number");
    if (lp->time_type == FW_INT64 && at.integer < 0)
        fw_fail(lp, "sent an event for a time that is negative, not whole, or too large for int64");
    fw_fail(lp, "sent an event into the past, for time %s", fw_time_to_text(lp->time_type, at).text);
}

void send_weigh_large(struct rank *rank, size_t size)
{
    if (size > FW_MAX_PAYLOAD)
        fw_fail(&rank->view, "sent a payload of %zu bytes; the limit is %zu", size, FW_MAX_PAYLOAD);
    guard_check_overdue(rank);
    struct weight_entry *entry = rank_log(rank, ENTRY_WEIGHT, sizeof *entry);
    if (entry)
        rank->sent_bytes += entry->bytes = size;
}

void send_fail_lookahead(struct rank *rank, int64_t time)
{
    fw_lp *lp = &rank->view;
    fw_fail(lp, "sent an event for time %s, which is within the declared lookahead of %s",
            fw_time_to_text(lp->time_type, fw_integer(time)).text,
            fw_time_to_text(lp->time_type, rank->lookahead).text);
}

/* The commonest sizes need no call. */
static inline uint64_t inline_bytes(const void *data, size_t size)
{
    uint64_t bytes = 0;
    if (size == sizeof bytes)
        memcpy(&bytes, data, sizeof bytes);
    else if (size)
        memcpy(&bytes, data, size);
    return bytes;
}

static inline struct payload *copy_payload(struct rank *rank, const void *data, size_t size)
{
    struct payload *payload = payload_new(&rank->payloads, size);
    memcpy(payload->bytes, data, size);
    return payload;
}

/* The data is read before anything is added, so that a bad pointer leaves nothing half made. */
static inline __attribute__((always_inline)) void post(struct rank *rank, fw_id to, struct position at, uint16_t kind,
                                                       uint16_t flags, const void *data, size_t size, bool is_timer)
{
    if (G_UNLIKELY(!is_timer && to >= rank->placement.lp_count))
        fw_fail(&rank->view, "sent an event to LP %u, but the last LP is %u", to, rank->placement.lp_count - 1);
    if (rank->lookahead.integer && !is_timer)
        send_check_lookahead(rank, to == rank->view.id ? INT64_MAX : at.time);
    send_check_size(rank, size);
    if (!send_is_wanted(rank, to, at, kind, data, size))
        return;
    struct payload *payload = NULL;
    uint64_t bytes = 0;
    if (size > EVENT_INLINE_BYTES) {
        payload = copy_payload(rank, data, size);
        flags |= EVENT_PAYLOAD;
    } else {
        bytes = inline_bytes(data, size);
    }

    const struct lp_set *set = is_timer ? rank->set : set_with(&rank->placement, to);
    struct event *event;
    int peer = is_timer || set_has_in_block(set, to) ? HERE : set_rank(set, to);
    if (peer == HERE || peer == (int)rank->placement.rank) {
        event = queue_add_for(&rank->pending, at, set_slot(set, to));
        event->bytes = payload ? (uintptr_t)payload : bytes;
    } else {
        event = mail_post(&rank->mail, peer, LETTER_EVENT, sizeof *event + (payload ? size : 0), &at);
        event->at = at;
        event->receiver = to;
        event->bytes = bytes;
        if (payload) {
            memcpy(event + 1, payload->bytes, size);
            payload_release(&rank->payloads, payload);
        }
        rank->figures.remote_events++;
    }
    event->kind = kind;
    event->flags = flags;
    event->size = (uint32_t)size;
    event->incarnation = rank->incarnation;

    struct send_entry *entry = rank->is_unsaved ? NULL : rank_log(rank, ENTRY_SEND, sizeof *entry);
    if (entry)
        entry->sent = (struct sent_event){at, to, rank->incarnation};
}

void send_event(struct rank *rank, fw_id to, struct position at, uint16_t kind, uint16_t flags, const void *data,
                size_t size)
{
    post(rank, to, at, kind, flags, data, size, false);
}

void send_receive(struct rank *rank, const void *body)
{
    const struct event *sent = body;
    uint32_t slot = set_slot(set_with(&rank->placement, sent->receiver), sent->receiver);
    struct event *event = queue_add_for(&rank->pending, sent->at, slot);
    *event = *sent;
    event->receiver = slot;
    if (sent->flags & EVENT_PAYLOAD)
        event->payload = copy_payload(rank, sent + 1, sent->size);
}

static inline __attribute__((always_inline)) fw_timer set_timer(struct rank *rank, fw_time at, enum moment moment,
                                                                uint16_t kind, const void *data, size_t size)
{
    struct position position = send_position(rank, at, moment);
    post(rank, rank->lp->id, position, kind, moment == MOMENT_HOLD ? EVENT_HOLD : 0, data, size, true);
    return (fw_timer){fw_integer(position.time), {position.tie, position.serial}};
}

fw_timer send_timer(struct rank *rank, fw_time at, enum moment moment, uint16_t kind)
{
    return set_timer(rank, at, moment, kind, NULL, 0);
}

/* ---- The models' calls ---- */

static inline struct rank *rank_of_plain(fw_lp *lp, const char *call)
{
    struct rank *rank = rank_of(lp);
    if (G_UNLIKELY(rank->set->layer))
        fw_fail(lp, "a %s cannot call %s", rank->set->layer->noun, call);
    return rank;
}

static struct rank *rank_for_group(fw_lp *lp, fw_group group, const char *call)
{
    if (group & LAYER_GROUP)
        fw_fail(lp, "%s: group %" G_GUINT64_FORMAT " is not below 2^63", call, group);
    guard_check_overdue(rank_of(lp));
    return rank_of_plain(lp, call);
}

void fw_send(fw_lp *lp, fw_id to, fw_time at, uint16_t kind, const void *data, size_t size)
{
    struct rank *rank = rank_of_plain(lp, __func__);
    post(rank, to, send_position(rank, at, MOMENT_ORDINARY), kind, 0, data, size, false);
}

void fw_send_late(fw_lp *lp, fw_id to, fw_time at, uint16_t kind, const void *data, size_t size)
{
    struct rank *rank = rank_of_plain(lp, __func__);
    send_event(rank, to, send_position(rank, at, MOMENT_LATE), kind, 0, data, size);
}

fw_timer fw_timer_set(fw_lp *lp, fw_time at, uint16_t kind, const void *data, size_t size)
{
    return set_timer(rank_of_plain(lp, __func__), at, MOMENT_ORDINARY, kind, data, size);
}

void fw_group_join(fw_lp *lp, fw_group group)
{
    group_join(rank_for_group(lp, group, __func__), group, false);
}

void fw_group_leave(fw_lp *lp, fw_group group)
{
    group_leave(rank_for_group(lp, group, __func__), group);
}

void fw_multicast(fw_lp *lp, fw_group group, fw_time at, uint16_t kind, const void *data, size_t size)
{
    struct rank *rank = rank_for_group(lp, group, __func__);
    void *draft = multicast_draft(rank, size);
    if (size)
        memcpy(draft, data, size);
    multicast_send(rank, group, at, kind, false);
}
