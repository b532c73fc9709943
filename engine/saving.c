#include "engine/saving.h"

#include "engine/budget.h"
#include "engine/execute.h"

/* A history's events may take this much, or this part of what its snapshot takes. */
enum { LEAST_HISTORY_BYTES = 2048, SNAPSHOTS_FOR_A_HISTORY = 3 };

/* A pool has huge pages, and so far fewer faults than malloc has. */
enum { LARGEST_POOLED_BYTES = 256 << 10 };

/* Near the memory limit, an LP is copied only if this many copies fit in the journal. */
enum { COPIES_IN_JOURNAL = 16 };

/* Memory that is used for the first time has to be faulted in and cleared. */
static const double fresh_byte_seconds = 1e-9;

struct history {
    struct snapshot *snapshot;
    struct pool *pool; /* that the snapshot is from, if any */
    size_t snapshot_bytes, event_bytes;
    uint32_t interval;
    VECTOR(struct event) events;
};

/* 0 if it is to be chosen. A check must try the reverse handler, and gains nothing from replays. */
static int64_t fixed_interval(const struct lp_set *set, const fw_settings *settings)
{
    return !settings->check ? settings->snapshot_interval : set->type.reverse ? UINT32_MAX : 1;
}

void saving_plan(struct rank *rank, struct lp_set *set)
{
    const fw_settings *settings = rank->settings;
    bool is_alone = rank->transport->ranks == 1; /* so no straggler can come */
    bool is_pinned = set->type.pinned || settings->mode == FW_CONSERVATIVE;
    set->is_saved = settings->check ? !set->type.pinned : !is_alone && !is_pinned;
    set->waits = is_pinned && !is_alone;
    set->copied_bytes = set->type.logs_writes ? sizeof(struct lp_core) + set->state_offset : set->saved_bytes;
    set->is_always_copied =
        set->type.logs_writes || (set->saved_bytes <= SAVING_ALWAYS_COPIED && fixed_interval(set, settings) <= 1);
    saving_costs_init(&set->costs);
    if (!set->is_always_copied) /* what the first snapshots would cost */
        rank->patience.credit += (double)set->local_count * (double)set->saved_bytes * fresh_byte_seconds;
}

static size_t event_bytes(const struct event *event)
{
    return sizeof *event + (event->flags & EVENT_PAYLOAD ? event->payload->size : 0);
}

static void remember(struct rank *rank, struct history *history, const struct event *event)
{
    *vector_push(&history->events) = *event;
    if (event->flags & EVENT_PAYLOAD)
        event->payload->references++;
    history->event_bytes += event_bytes(event);
    rank->history_bytes += sizeof *event;
}

static void forget_last(struct rank *rank, struct history *history)
{
    const struct event *event = &history->events.items[--history->events.count];
    history->event_bytes -= event_bytes(event);
    rank->history_bytes -= sizeof *event;
    event_release(&rank->payloads, event);
}

void saving_free_history(struct rank *rank, struct history *history)
{
    if (!history)
        return;
    while (history->events.count)
        forget_last(rank, history);
    rank->history_bytes -= history->snapshot_bytes;
    g_free(history->events.items);
    if (history->pool)
        pool_give(history->pool, history->snapshot);
    else
        g_free(history->snapshot);
    g_free(history);
}

void saving_free_histories(struct rank *rank)
{
    for (struct lp *lp = NULL; rank->history_bytes && (lp = lp_after(&rank->placement, lp));)
        saving_free_history(rank, g_steal_pointer(&lp->history));
    for (uint32_t i = 0; rank->history_bytes == 0 && i < rank->placement.set_count; i++)
        pool_destroy(&rank->placement.sets[i].snapshots);
}

static bool has_room(const struct history *history)
{
    return history && history->events.count < history->interval &&
           history->event_bytes < MAX(history->snapshot_bytes / SNAPSHOTS_FOR_A_HISTORY, LEAST_HISTORY_BYTES);
}

static double seconds(const struct rank *rank)
{
    return rank->transport->seconds(rank->transport);
}

static struct history *open_history(struct rank *rank, const struct span *spans, unsigned count, double interval)
{
    double began = seconds(rank);
    struct history *history = g_new(struct history, 1);
    size_t size = (snapshot_size(spans, count) + CACHE_LINE_BYTES - 1) & -(size_t)CACHE_LINE_BYTES;
    struct pool *pool = count == 1 && size <= LARGEST_POOLED_BYTES ? &rank->set->snapshots : NULL;
    *history = (struct history){.snapshot = snapshot_take(pool ? pool_take(pool, size) : g_malloc(size), spans, count),
                                .pool = pool,
                                .snapshot_bytes = spans_size(spans, count),
                                .interval = (uint32_t)MIN(interval, UINT32_MAX)};
    saving_costs_add_copy(&rank->set->costs, history->snapshot_bytes, seconds(rank) - began);
    rank->history_bytes += history->snapshot_bytes;
    rank->figures.snapshots++;
    return history;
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
    double now = seconds(rank);
    if (patience->waits_after == rank->executed + 1)
        patience->credit -= now - patience->last_asked;
    patience->waits_after = rank->executed + 1;
    patience->last_asked = now;
    return true;
}

enum { INTERVAL_WAIT = -1, INTERVAL_UNSAVED = 0, INTERVAL_COPY = 1 };

static double choose_interval(struct rank *rank, const struct event *event, const struct parts *parts)
{
    int64_t fixed = fixed_interval(rank->set, rank->settings);
    if (rank->check || (fixed <= 1 && parts->copy_bytes <= SAVING_ALWAYS_COPIED))
        return (double)MAX(fixed, INTERVAL_COPY);
    bool fits = budget_has_room(rank, parts->all_bytes);
    if (fixed && fits)
        return (double)fixed;

    if (is_safe(rank, &event->at)) {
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

static bool choose_anew(struct rank *rank, struct lp *lp, const struct event *event)
{
    struct parts parts;
    find_parts(rank, &parts);
    double interval = choose_interval(rank, event, &parts);
    if (interval == INTERVAL_WAIT)
        return false;

    struct history *replaced = lp->history;
    lp->history = interval > INTERVAL_COPY ? open_history(rank, parts.spans, parts.all, interval) : NULL;
    if (lp->history) {
        log_in_history(rank, lp, event);
    } else if (interval == INTERVAL_UNSAVED) {
        saving_log_unsaved(rank, lp, event);
    } else {
        saving_log_event(rank, lp, event, parts.spans[0].size, 0);
        for (unsigned i = 1; i < parts.copied; i++)
            journal_save_bytes(&rank->log, parts.spans[i].start, parts.spans[i].size);
    }
    if (replaced || lp->history)
        ((struct history_entry *)rank_log(rank, ENTRY_HISTORY, sizeof(struct history_entry)))->replaced = replaced;
    return true;
}

bool saving_save_large(struct rank *rank, struct lp *lp, const struct event *event)
{
    if (has_room(lp->history))
        log_in_history(rank, lp, event);
    else if (!choose_anew(rank, lp, event))
        return false;
    if (lp->history)
        remember(rank, lp->history, event);
    rank->set->costs.events++;
    return true;
}

void saving_save_void(struct rank *rank, struct lp *lp, const struct event *event)
{
    saving_log_event(rank, lp, event, sizeof lp->core, 0)->event.flags |= EVENT_VOID;
}

void saving_forbid_reverse(struct rank *rank)
{
    if (rank->set->type.reverse && rank->log.journal)
        event_entry_of(rank->lp->core.newest)->event.flags &= ~EVENT_REVERSIBLE;
}

/* Runs some of the LP's code with its effects suppressed. Returns false if that failed. */
static bool run_quietly(struct rank *rank, struct lp *lp, void (*work)(struct rank *, void *), void *context)
{
    rank_enter(rank, lp);
    rank->replaying = true;
    rank->log.journal = NULL;
    rank->note = rank->spare_note;
    bool returned = execute_guarded(rank, work, context);
    rank->replaying = false;
    g_clear_pointer(&rank->failure, g_free);
    return returned;
}

static void reverse(struct rank *rank, void *context)
{
    struct event_entry *entry = context;
    fw_event view = event_view(&entry->event, entry->saved + sizeof(struct lp_core));
    guard_enter(rank);
    rank->set->type.reverse(&rank->view, &view);
    guard_leave();
}

void saving_undo_event(struct rank *rank, struct lp *lp, struct event_entry *entry, const struct history_entry *change,
                       bool *stale)
{
    uint16_t flags = entry->event.flags;
    bool may_reverse = flags & EVENT_REVERSIBLE && !*stale;
    if (change) {
        if (lp->history)
            snapshot_restore(lp->history->snapshot);
        saving_free_history(rank, lp->history);
        lp->history = change->replaced;
        *stale = false;
    } else if (flags & EVENT_IN_HISTORY) {
        forget_last(rank, lp->history);
        *stale = !may_reverse || !run_quietly(rank, lp, reverse, entry);
    } else if (!(flags & EVENT_VOID)) {
        *stale = false;
    }
    memcpy(&lp->core, entry->saved,
           flags & EVENT_JOURNAL_FLAGS ? sizeof lp->core : set_of(&rank->placement, lp)->copied_bytes);
}

static void replay(struct rank *rank, void *context G_GNUC_UNUSED)
{
    const struct history *history = rank->lp->history;
    for (uint32_t i = 0; i < history->events.count; i++)
        execute(rank, rank->lp, &history->events.items[i]);
}

void saving_finish_rollback(struct rank *rank, struct lp *lp, bool stale)
{
    struct lp_set *set = set_of(&rank->placement, lp);
    set->costs.rollbacks += lp->history || !set->is_always_copied || lp->core.has_heap[HEAP_COPIED];
    if (!stale || !lp->history)
        return;

    struct lp_core core = lp->core;
    snapshot_restore(lp->history->snapshot);
    double began = seconds(rank);
    bool returned = run_quietly(rank, lp, replay, NULL);
    saving_costs_add_replay(&set->costs, lp->history->events.count, seconds(rank) - began);
    rank->figures.replayed_events += lp->history->events.count;

    if (!returned || lp->core.digest != core.digest || lp->core.serial != core.serial || lp->core.draws != core.draws)
        rank_break(rank,
                   g_strdup_printf("%s[%u] (LP %u) had another outcome when its events were replayed, so it depends "
                                   "on something outside its state; try --check",
                                   set->name, lp->id - set->first, lp->id));
    lp->core = core;
}
