#include "engine/layer.h"

#include "engine/digest.h"
#include "engine/execute.h"

void *layer_context(const fw_lp *lp)
{
    return rank_of(lp)->set->layer_context;
}

fw_time layer_end(const fw_lp *lp)
{
    rank_of(lp)->checkpoints.depends_on_end = true;
    return fw_integer(rank_of(lp)->end);
}

bool layer_has_end(const fw_lp *lp)
{
    return rank_of(lp)->end != INT64_MAX;
}

bool layer_is_starting(const fw_lp *lp)
{
    return rank_of(lp)->phase == PHASE_START;
}

bool layer_is_finishing(const fw_lp *lp)
{
    return rank_of(lp)->phase == PHASE_FINISH;
}

uint64_t layer_send_count(const fw_lp *lp)
{
    return rank_of(lp)->lp->core.serial;
}

static const struct lp *coming_lp(const struct rank *rank, const struct event *event)
{
    return event->receiver - rank->set->here.first_slot < rank->set->here.slots && !(event->flags & EVENT_STOPS)
               ? lp_at(&rank->placement, event->receiver)
               : NULL;
}

const void *layer_foresee(const fw_lp *lp, unsigned distance, fw_event *event)
{
    const struct rank *rank = rank_of(lp);
    const struct event *coming = rank->pending.next[distance].event;
    if (rank->pending.next + distance >= rank->pending.end || !coming_lp(rank, coming))
        return NULL;
    *event = event_view(coming, &coming->bytes, NULL);
    return coming_lp(rank, coming)->state + rank->set->state_offset;
}

void layer_prefetch(const fw_lp *lp, unsigned distance)
{
    enum { LP_LINES = 9, PAYLOAD_LINES = 4, JOURNAL_LINES = 12, JOURNAL_AHEAD_BYTES = 2048 };
    const struct rank *rank = rank_of(lp);
    const struct lp_set *set = rank->set;
    const struct event *coming = rank->pending.next[distance].event;
    const struct lp *receiver = coming_lp(rank, coming);
    if (rank->log.journal) /* it has left the caches too */
        prefetch((const void *)((uintptr_t)rank->journal.head + JOURNAL_AHEAD_BYTES),
                 JOURNAL_LINES * (size_t)CACHE_LINE_BYTES);
    if (!receiver)
        return;
    prefetch(receiver, MIN(sizeof *receiver + set->saved_bytes, LP_LINES * (size_t)CACHE_LINE_BYTES));
    for (enum heap_kind kind = 0; kind < HEAP_KINDS; kind++)
        if (receiver->core.has_heap[kind])
            prefetch(extent_address(&set->spaces[kind], set->first_owner + receiver->id - set->first, 0),
                     FIRST_EXTENT_BYTES);
    if (coming->flags & EVENT_PAYLOAD)
        prefetch(coming->payload, PAYLOAD_LINES * (size_t)CACHE_LINE_BYTES);
}

bool layer_has_reached(const fw_lp *lp, fw_time time, enum moment moment)
{
    const struct position *now = &rank_of(lp)->lp->core.last;
    return now->time != time.integer ? now->time > time.integer : position_step(now) >= moment_step(moment);
}

fw_timer layer_timer(fw_lp *lp, fw_time at, enum moment moment, uint16_t kind)
{
    bool passed = at.integer < lp->now.integer;
    return send_timer(rank_of(lp), passed ? lp->now : at, passed ? MOMENT_ORDINARY : moment, kind);
}

bool layer_timer_is_pending(const fw_lp *lp, const fw_timer *timer)
{
    struct position at = timer_position(timer);
    return position_before(&rank_of(lp)->lp->core.last, &at);
}

bool layer_timer_fires_by(const fw_timer *timer, fw_time time, enum moment moment)
{
    struct position at = timer_position(timer);
    return at.time != time.integer ? at.time < time.integer : position_step(&at) <= moment_step(moment);
}

void layer_send(fw_lp *lp, fw_id to, uint16_t kind, const void *data, size_t size)
{
    struct rank *rank = rank_of(lp);
    send_event(rank, to, send_position(rank, lp->now, MOMENT_ORDINARY), kind, 0, data, size);
}

void layer_join(fw_lp *lp, fw_group group, bool early)
{
    group_join(rank_of(lp), group, early);
}

void layer_leave(fw_lp *lp, fw_group group)
{
    group_leave(rank_of(lp), group);
}

void *layer_draft(fw_lp *lp, size_t size)
{
    return multicast_draft(rank_of(lp), size);
}

uint64_t layer_multicast(fw_lp *lp, fw_group group, fw_time at, uint16_t kind)
{
    struct rank *rank = rank_of(lp);
    struct payload *draft = rank->groups.draft;
    struct lp_core *core = &rank->lp->core;
    core->digest = digest_add(core->digest, multicast_in(draft)->data, draft->size - sizeof(struct multicast));
    return number_of_serial(multicast_send(rank, group, at, kind, true));
}

void layer_retract(fw_lp *lp, fw_group group, uint64_t number)
{
    multicast_retract(rank_of(lp), group, serial_of_number(number));
}
