/* Measuring the load, and acting on what rank 0 makes of it. */
#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/collective.h"
#include "engine/scheduler.h"

/* One event that lost the processor must not pass for a hot LP. */
static const double longest_probe_share = 0.05;

/* A probe costs about a fifth of a microsecond. */
static const double least_probe_gap = 40e-6;

struct account {
    double committed_events, lp_bytes;
    struct probe probes[];
};

static double lost_seconds(const struct timesheet *sheet)
{
    double lost = sheet->exchanging;
    for (enum wait cause = 0; cause < WAITS; cause++)
        lost += sheet->waited[cause];
    return lost;
}

static void begin_period(struct rank *rank, double seconds)
{
    struct balance *balance = &rank->balance;
    balance->began = rank_seconds(rank);
    balance->review_due = balance->is_on && rank->transport->rank == 0 ? balance->began + seconds : 0;
    balance->probe_gap = MAX(seconds / PROBES_IN_PERIOD, least_probe_gap);
    balance->probe_count = 0;
    balance->lost_seconds = lost_seconds(&rank->timesheet);
    balance->executed = rank->executed;
    balance->rolled_back = rank->figures.rolled_back_events;
    rank->timesheet.mark = 0;
    rank->timesheet.is_waiting = false;
}

/* A paced run is idle by choice, so its rate says nothing. */
void balance_begin(struct rank *rank)
{
    struct balance *balance = &rank->balance;
    const struct placement *placement = &rank->placement;
    bool can_move = false;
    for (uint32_t i = 0; i < placement->set_count; i++)
        can_move |= !set_saves_itself(&placement->sets[i]);
    balance->is_on = can_move && placement->ranks > 1 && !placement->own_arena_bytes &&
                     !rank->settings->keeps_placement && rank->settings->real_time == 0;
    if (!balance->choose)
        balance->choose = policy_choose;
    policy_init(&balance->policy, placement->ranks);
    begin_period(rank, balance->policy.period_seconds);
}

void balance_destroy(struct rank *rank)
{
    g_clear_pointer(&rank->balance.policy.before_trial, g_array_unref);
}

void balance_probe(struct rank *rank)
{
    struct balance *balance = &rank->balance;
    uint64_t executed = rank->executed, rollbacks = rank->figures.rollbacks;
    double began = rank_seconds(rank);
    scheduler_run_batch(rank, 1);
    if (rank->executed == executed || rank->figures.rollbacks != rollbacks)
        return;
    double now = rank_seconds(rank);
    if (balance->probe_count < G_N_ELEMENTS(balance->probes))
        balance->probes[balance->probe_count++] = (struct probe){rank->lp->id, (float)(now - began)};
    balance->wants_probe = false;
    balance->probe_due = now + balance->probe_gap;
}

/* Heaps and groups show only in the resident set, which libraries and buffers add some megabytes to. */
static double bytes_of_lps(const struct rank *rank)
{
    double bytes = (double)(rank->pending.bytes + rank->payloads.bytes);
    for (uint32_t i = 0; i < rank->placement.set_count; i++)
        bytes += (double)rank->placement.sets[i].local_count * rank->placement.sets[i].stride * SLOT_BYTES;
    const double buffer_bytes = 16 << 20;
    return MAX(bytes, (double)(budget_live_bytes(rank) + rank->budget.other_bytes) - (double)rank->budget.first_bytes -
                          buffer_bytes);
}

/* The probes only divide the rank's useful time, which is known far better than they could tell it. */
static GBytes *give_account(const struct rank *rank, double seconds)
{
    const struct balance *balance = &rank->balance;
    double executed = (double)(rank->executed - balance->executed);
    double committed = MAX(executed - (double)(rank->figures.rolled_back_events - balance->rolled_back), 0);
    double busy = MAX(seconds - (lost_seconds(&rank->timesheet) - balance->lost_seconds), 0);
    double timed = 0, counted = 0;
    for (uint32_t i = 0; i < balance->probe_count; i++)
        timed += balance->probes[i].seconds;

    size_t size = sizeof(struct account) + balance->probe_count * sizeof(struct probe);
    struct account *account = g_malloc(size);
    *account = (struct account){committed, bytes_of_lps(rank)};
    for (uint32_t i = 0; i < balance->probe_count; i++) {
        account->probes[i] = balance->probes[i];
        counted += account->probes[i].seconds = (float)MIN(balance->probes[i].seconds, longest_probe_share * timed);
    }
    for (uint32_t i = 0; counted > 0 && i < balance->probe_count; i++)
        account->probes[i].seconds *= (float)(busy * committed / MAX(executed, 1) / counted);
    return g_bytes_new_take(account, size);
}

static int compare_probes(gconstpointer left, gconstpointer right)
{
    const struct probe *a = left, *b = right;
    return (a->lp > b->lp) - (a->lp < b->lp);
}

/* The bytes are the length of the next period, and the cuts to move to, if any. */
static GBytes *decide(struct rank *rank, const GPtrArray *accounts, double seconds)
{
    g_autoptr(GArray) probes = g_array_new(false, false, sizeof(struct probe));
    struct period period = {seconds, .probes = probes};
    for (guint i = 0; i < accounts->len; i++) {
        size_t size;
        const struct account *account = g_bytes_get_data(accounts->pdata[i], &size);
        period.committed_events += account->committed_events;
        period.lp_bytes = MAX(period.lp_bytes, account->lp_bytes);
        g_array_append_vals(probes, account->probes, (guint)((size - sizeof *account) / sizeof(struct probe)));
    }
    g_array_sort(probes, compare_probes);
    g_autoptr(GArray) cuts = rank->balance.choose(rank, &period);
    GByteArray *decision = g_byte_array_new();
    g_byte_array_append(decision, (const guint8 *)&rank->balance.policy.period_seconds, sizeof(double));
    if (cuts)
        g_byte_array_append(decision, (const guint8 *)cuts->data, cuts->len * (guint)sizeof(struct cut));
    return g_byte_array_free_to_bytes(decision);
}

void balance_review(struct rank *rank)
{
    struct balance *balance = &rank->balance;
    struct transport *transport = rank->transport;
    double began = rank_seconds(rank);
    g_autoptr(GBytes) account = give_account(rank, began - balance->began);
    g_autoptr(GPtrArray) accounts = collective_gather(transport, account);
    g_autoptr(GBytes) own = accounts ? decide(rank, accounts, began - balance->began) : NULL;
    g_autoptr(GBytes) decision = transport->broadcast(transport, 0, own);
    size_t size;
    const double *next_seconds = g_bytes_get_data(decision, &size);
    if (size > sizeof *next_seconds) {
        g_autoptr(GArray) cuts = g_array_new(false, false, sizeof(struct cut));
        g_array_append_vals(cuts, next_seconds + 1, (guint)((size - sizeof *next_seconds) / sizeof(struct cut)));
        enum move_outcome outcome = move_lps(rank, cuts);
        balance->is_on = outcome != MOVE_IMPOSSIBLE;
        rank->figures.moves += outcome == MOVE_MADE;
        rank->figures.refused_moves += outcome != MOVE_MADE;
        policy_note_move(&balance->policy, rank_seconds(rank) - began, outcome == MOVE_MADE);
    }
    rank->figures.balancing_microseconds += (uint64_t)(1e6 * (rank_seconds(rank) - began));
    begin_period(rank, *next_seconds);
}
