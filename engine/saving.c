#include "engine/saving.h"

#include "engine/budget.h"
#include "engine/history.h"
#include "engine/meeting/meeting.h"
#include "engine/safety.h"
#include "rollback/changes.h"

/* Near the memory limit, an LP is copied only if this many copies fit in the journal. */
enum { COPIES_IN_JOURNAL = 16 };

/* Memory that is used for the first time has to be faulted in and cleared. */
static const double fresh_byte_seconds = 1e-9;

/* 0 if it is to be chosen. A check must try the reverse handler, and gains nothing from replays. */
static int64_t fixed_interval(const struct lp_set *set, const fw_settings *settings)
{
    return !settings->check ? settings->snapshot_interval : set->type.reverse ? UINT32_MAX : 1;
}

static void plan_set(struct rank *rank, struct lp_set *set)
{
    const fw_settings *settings = rank->settings;
    bool is_alone = rank->placement.is_gathered; /* so no straggler can come */
    bool is_pinned = set->type.pinned || settings->mode == FW_CONSERVATIVE;
    set->is_saved = settings->check ? !set->type.pinned : !is_alone && !is_pinned;
    set->waits = is_pinned && !is_alone;
    set->copied_bytes = set->type.logs_writes ? sizeof(struct lp_core) + set->state_offset : set->saved_bytes;
    set->is_always_copied =
        set->type.logs_writes || (set->saved_bytes <= SAVING_ALWAYS_COPIED && fixed_interval(set, settings) <= 1);
    saving_costs_init(&set->costs);
    if (!set->is_always_copied) /* what the first snapshots would cost */
        rank->patience.credit += (double)set->here.count * (double)set->saved_bytes * fresh_byte_seconds;
}

void saving_plan(struct rank *rank)
{
    rank->has_waiting_lps = false;
    rank->patience.credit = 0;
    for (struct lp_set *set = rank->placement.sets; set < rank->placement.sets + rank->placement.set_count; set++) {
        plan_set(rank, set);
        rank->has_waiting_lps |= set->waits && set->here.count;
    }
}

static inline unsigned add_heap_spans(struct rank *rank, enum heap_kind kind, struct span *spans)
{
    if (!rank->lp->core.has_heap[kind])
        return 0;
    struct heap heap = rank_heap(rank, kind);
    return heap_spans(&heap, spans);
}

static void log_in_history(struct rank *rank, struct lp *lp, const struct event *event)
{
    const fw_lp_type *type = &rank->set->type;
    struct event_entry *entry = saving_log_event(rank, lp, event, sizeof lp->core, type->note_size);
    entry->event.flags |= EVENT_IN_HISTORY | (type->reverse ? EVENT_REVERSIBLE : 0);
    rank->note = entry->saved + sizeof lp->core;
}

/* What an LP consists of. A snapshot takes in the logged heap too, since a replay needs that as it was. */
struct parts {
    struct span spans[1 + HEAP_KINDS * HEAP_MAX_SPANS];
    unsigned copied, all;
    size_t copy_bytes, all_bytes;
};

static void find_parts(struct rank *rank, struct parts *parts)
{
    parts->spans[0] = (struct span){&rank->lp->core, rank->set->saved_bytes};
    parts->copied = 1 + add_heap_spans(rank, HEAP_COPIED, parts->spans + 1);
    parts->all = parts->copied + add_heap_spans(rank, HEAP_LOGGED, parts->spans + parts->copied);
    parts->copy_bytes = spans_size(parts->spans, parts->copied);
    parts->all_bytes = spans_size(parts->spans, parts->all);
}

/* With a lookahead, an event that waits a little needs no saving. A rank waits for as long in all as that has spared
 * it, so it can lose at most what it has won. */
static bool prefers_to_wait(struct rank *rank)
{
    struct patience *patience = &rank->patience;
    if (!rank->lookahead.integer || patience->credit <= 0)
        return false;
    double now = rank_seconds(rank);
    if (patience->waits_after == rank->executed + 1)
        patience->credit -= now - patience->last_asked;
    patience->waits_after = rank->executed + 1;
    patience->last_asked = now;
    return true;
}

enum { INTERVAL_WAIT = -1, INTERVAL_UNSAVED = 0, INTERVAL_COPY = 1 };

/* An event that is not saved cannot be abandoned, so it must be ready for a meeting. That is worth the trouble only if
 * there is no room to save it. */
static bool may_go_unsaved(struct rank *rank, const struct event *event, bool fits)
{
    if (!is_safe(rank, &event->at) || !set_may_meet(rank->set))
        return is_safe(rank, &event->at);
    if (!fits)
        position_lower(&rank->abandoned_at, &event->at);
    return !fits && meeting_could_begin(rank, (struct turn){event->at, rank->lp->id});
}

/* A snapshot stays with its LP. One that is mostly logged heap is not worth that memory to spare a short copy: the
 * longer the copy, the larger the rest must be. */
static bool is_plainly_copied(const struct parts *parts)
{
    enum { LONGEST_SHORT_COPY = 8 << 10 };
    return parts->copy_bytes <= LONGEST_SHORT_COPY &&
           parts->copy_bytes * parts->copy_bytes <= SAVING_ALWAYS_COPIED * parts->all_bytes;
}

static double choose_interval(struct rank *rank, const struct event *event, const struct parts *parts)
{
    int64_t fixed = fixed_interval(rank->set, rank->settings);
    if (rank->check || (fixed <= 1 && is_plainly_copied(parts)))
        return (double)MAX(fixed, INTERVAL_COPY);
    bool fits = budget_has_room(rank, parts->all_bytes);
    if (fixed && fits)
        return (double)fixed;

    if (may_go_unsaved(rank, event, fits)) {
        if (rank->figures.unsaved_events % SAVING_EVENTS_FOR_A_CREDIT == 0)
            rank->patience.credit += SAVING_EVENTS_FOR_A_CREDIT *
                                     saving_choose(&rank->set->costs, parts->copy_bytes, parts->all_bytes).seconds;
        return INTERVAL_UNSAVED;
    }
    if (!fits)
        return parts->copy_bytes <= rank->budget.journal_bytes / COPIES_IN_JOURNAL ? INTERVAL_COPY : INTERVAL_WAIT;
    if (prefers_to_wait(rank))
        return INTERVAL_WAIT;
    return rank->set->type.reverse ? UINT32_MAX
                                   : saving_choose(&rank->set->costs, parts->copy_bytes, parts->all_bytes).interval;
}

static void copy_into_journal(struct rank *rank, const struct event *event, const struct parts *parts)
{
    saving_log_event(rank, rank->lp, event, parts->spans[0].size, 0);
    for (unsigned i = 1; i < parts->copied; i++)
        journal_save_bytes(&rank->log, parts->spans[i].start, parts->spans[i].size);
}

bool saving_copy_if_room(struct rank *rank, const struct event *event)
{
    struct parts parts;
    find_parts(rank, &parts);
    bool has_room = budget_has_room(rank, parts.copy_bytes);
    if (has_room)
        copy_into_journal(rank, event, &parts);
    return has_room;
}

/* The core always changes, and so goes into the event's entry. */
static struct span state_span(const struct rank *rank)
{
    return (struct span){rank->lp->state, rank->set->saved_bytes - sizeof rank->lp->core};
}

static void copy_aside(struct rank *rank, const struct event *event, struct parts *parts)
{
    if (!rank->before_event)
        rank->before_event = g_malloc(sizeof(struct snapshot) + sizeof parts->spans + CHANGES_MOST_BYTES);
    saving_log_event(rank, rank->lp, event, sizeof rank->lp->core, 0)->event.flags |= EVENT_COMPARED;
    parts->spans[0] = state_span(rank);
    snapshot_take(rank->before_event, parts->spans, parts->copied);
    rank->afterwards |= AFTERWARDS_COMPARE;
}

bool saving_has_set_aside(const struct rank *rank, const void *start)
{
    for (size_t i = 0; rank->afterwards & AFTERWARDS_COMPARE && i < rank->before_event->count; i++)
        if (rank->before_event->spans[i].start == start)
            return true;
    return false;
}

/* An event that has become exclusive is final. */
void saving_log_changes(struct rank *rank)
{
    rank->afterwards &= ~AFTERWARDS_COMPARE;
    if (!rank->log.journal)
        return;
    if (!changes_go_beyond_first(rank->before_event)) { /* a heap that ends has changed, by its count of blocks */
        changes_log_first(&rank->log, rank->before_event);
        return;
    }
    struct span spans[1 + HEAP_MAX_SPANS];
    spans[0] = state_span(rank);
    changes_log(&rank->log, rank->before_event, spans, 1 + add_heap_spans(rank, HEAP_COPIED, spans + 1));
}

static bool choose_anew(struct rank *rank, struct lp *lp, const struct event *event)
{
    struct parts parts;
    find_parts(rank, &parts);
    double interval = choose_interval(rank, event, &parts);
    if (interval == INTERVAL_WAIT)
        return false;

    struct history *replaced = lp->history;
    lp->history = interval > INTERVAL_COPY ? history_open(rank, parts.spans, parts.all, interval) : NULL;
    if (lp->history) {
        log_in_history(rank, lp, event);
    } else if (interval == INTERVAL_UNSAVED) {
        saving_log_unsaved(rank, lp, event);
    } else if (parts.copy_bytes >= CHANGES_LEAST_BYTES && parts.copy_bytes <= CHANGES_MOST_BYTES && !rank->check) {
        copy_aside(rank, event, &parts);
    } else {
        copy_into_journal(rank, event, &parts);
    }
    if (replaced || lp->history)
        ((struct history_entry *)rank_log(rank, ENTRY_HISTORY, sizeof(struct history_entry)))->replaced = replaced;
    return true;
}

bool saving_save_large(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (history_has_room(lp->history))
        log_in_history(rank, lp, event);
    else if (!choose_anew(rank, lp, event))
        return false;
    if (lp->history)
        history_add(rank, lp->history, event);
    rank->set->costs.events++;
    rank->balance.laborious_events++;
    return true;
}

void saving_save_void(struct rank *rank, struct lp *lp, const struct event *event)
{
    saving_log_event(rank, lp, event, sizeof lp->core, 0)->event.flags |= EVENT_VOID;
    rank->stretches.has_effects = true;
}

void saving_forbid_reverse(struct rank *rank)
{
    if (rank->set->type.reverse && rank->log.journal)
        event_entry_of(rank->lp->core.newest)->event.flags &= ~EVENT_REVERSIBLE;
}
