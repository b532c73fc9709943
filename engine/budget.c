#include "engine/budget.h"

#include "engine/cancel.h"
#include "engine/collective.h"
#include "engine/history.h"
#include "engine/node_memory.h"
#include "engine/round.h"
#include "engine/undo.h"

#include <malloc.h>

/* The rest is for the system, and for what one event or one sort takes before the limit is next looked at. */
static const double share_of_node = 0.75;
static const double tight_share = 0.8;
static const double journal_share = 0.1;
enum { LARGEST_JOURNAL_BYTES = 16 << 20 }; /* more would only leave the cache */

/* Measuring takes about ten microseconds, and even the clock is too slow to read for each LP that starts. */
static const double seconds_between_measures = 0.005;
enum { REVIEWS_BETWEEN_CLOCKS = 8 };

/* Pools keep what is freed, to use again: so that is neither live nor other. */
static void measure(struct rank *rank)
{
    size_t pooled_payloads = 0;
    for (size_t i = 0; i < PAYLOAD_CLASSES; i++)
        pooled_payloads += rank->payloads.classes[i].bytes;
    size_t counted = rank->pending.chunks.bytes + MAX(rank->payloads.bytes, pooled_payloads) + rank->journal.bytes +
                     rank->history_bytes;
    size_t resident = rank->transport->ranks_on_node ? resident_bytes() : 0;
    rank->budget.other_bytes = resident > counted ? resident - counted : 0;
    rank->budget.measured = rank_seconds(rank);
}

void budget_init(struct rank *rank)
{
    struct budget *budget = &rank->budget;
    budget->limit = (size_t)rank->settings->memory_limit;
    if (!budget->limit)
        budget->limit =
            (size_t)(share_of_node * (double)node_memory_bytes("")) / MAX(rank->transport->ranks_on_node, 1);
    budget->journal_bytes = MIN((size_t)(journal_share * (double)budget->limit), LARGEST_JOURNAL_BYTES);
    measure(rank);
    budget->first_bytes = budget->other_bytes;
}

bool budget_has_room(const struct rank *rank, size_t bytes)
{
    return (double)(budget_live_bytes(rank) + rank->budget.other_bytes + bytes) <=
           tight_share * (double)rank->budget.limit;
}

void budget_review(struct rank *rank)
{
    struct budget *budget = &rank->budget;
    if (budget_is_spent(rank) || (++budget->unmeasured_reviews % REVIEWS_BETWEEN_CLOCKS == 0 &&
                                  rank_seconds(rank) - budget->measured > seconds_between_measures))
        measure(rank);
    budget->is_tight = !budget_has_room(rank, 0);
    budget->is_exceeded = budget_is_spent(rank);
}

void budget_trim(struct rank *rank)
{
    if (rank->transport->ranks_on_node)
        malloc_trim(0);
    measure(rank);
}

bool budget_relieve(struct rank *rank)
{
    undo_all(rank, false);
    round_settle(rank);
    history_free_all(rank);
    cancel_collect_garbage(rank, true);
    multicast_tidy(rank, true);
    if (rank->journal_events == 0)
        journal_destroy(&rank->journal);
    budget_trim(rank);
    rank->throttle.window = 1;
    rank->figures.memory_reliefs++;
    budget_review(rank);
    if (rank->budget.is_exceeded)
        rank_break(rank, budget_describe(rank));
    return !collective_max(rank->transport, rank->budget.is_exceeded);
}

/* ---- What filled it ---- */

enum use { USE_EVENTS, USE_STATES, USE_HEAPS, USES };

struct census {
    const struct placement *placement;
    size_t *bytes; /* by set and use */
};

static bool count_event(const struct event *event, void *context)
{
    struct census *census = context;
    size_t set = (size_t)(set_with(census->placement, position_sender(&event->at)) - census->placement->sets);
    size_t payload = event->flags & EVENT_PAYLOAD ? event->payload->size / event->payload->references : 0;
    census->bytes[set * USES + USE_EVENTS] += sizeof *event + payload;
    return false;
}

static void count_lp(struct rank *rank, struct lp *lp, size_t bytes[USES])
{
    rank_enter(rank, lp);
    bytes[USE_STATES] += (size_t)rank->set->stride * SLOT_BYTES;
    for (enum heap_kind kind = 0; kind < HEAP_KINDS; kind++) {
        struct heap heap = rank_heap(rank, kind);
        struct span spans[HEAP_MAX_SPANS];
        bytes[USE_HEAPS] += spans_size(spans, heap_spans(&heap, spans));
    }
}

char *budget_describe(struct rank *rank)
{
    static const char *const uses[USES] = {"pending events sent by", "the states of", "the heaps of"};
    const struct placement *placement = &rank->placement;
    g_autofree size_t *bytes = g_new0(size_t, (size_t)placement->set_count * USES + 1);
    queue_sweep(&rank->pending, count_event, &(struct census){placement, bytes});
    for (struct lp *lp = NULL; (lp = lp_after(placement, lp));)
        count_lp(rank, lp, &bytes[(size_t)lp->core.set * USES]);
    size_t largest = 0, counted = 0, used = budget_live_bytes(rank) + rank->budget.other_bytes;
    for (size_t i = 0; i < (size_t)placement->set_count * USES; i++) {
        counted += bytes[i];
        largest = bytes[i] > bytes[largest] ? i : largest;
    }

    g_autofree char *limit = size_text(rank->budget.limit), *most = size_text(bytes[largest]);
    g_autofree char *rest = size_text(used > counted ? used - counted : 0);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "rank %d is over its memory limit of %s at time %s, with nothing left to cancel: ", rank->transport->rank,
        limit, fw_time_to_text(rank->view.time_type, fw_integer(rank->gvt.value.time)).text);
    if (bytes[largest])
        g_string_append_printf(text, "%s '%s' (type %s) take %s, and ", uses[largest % USES],
                               placement->sets[largest / USES].name, placement->sets[largest / USES].type.name, most);
    g_string_append_printf(
        text, "%s is libraries, shared data, results and the engine's tables; raise --memory-limit or use more ranks",
        rest);
    return g_string_free(text, false);
}
