/* Measuring the load, and acting on what rank 0 makes of it. */
#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/collective.h"
#include "engine/scheduler.h"

#include <stdlib.h>

/* One event that lost the processor must not pass for a hot LP. */
static const double longest_probe_share = 0.05;

/* A probe costs about a fifth of a microsecond. */
static const double least_probe_gap = 40e-6;

/* Reviews that fetch the probes take rank 0 the longer the more ranks there are, and so must be rarer. */
static const double reviews_in_period = 30;

/* What all ranks together report, unless that leaves too few for each. */
enum { REPORTED_PROBES = 1 << 14, LEAST_REPORTED_BY_RANK = 32 };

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
    balance->laborious_events = 0;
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
        balance->probes[balance->probe_count++] =
            (struct probe){set_seat(rank->set, rank->lp->id), (float)(now - began)};
    balance->wants_probe = false;
    balance->probe_due = now + balance->probe_gap;
}

/* Heaps and groups show only in the resident set, which libraries and buffers add some megabytes to. */
static double bytes_of_lps(const struct rank *rank)
{
    double bytes = (double)(rank->pending.bytes + rank->payloads.bytes);
    for (uint32_t i = 0; i < rank->placement.set_count; i++)
        bytes += (double)rank->placement.sets[i].here.count * rank->placement.sets[i].stride * SLOT_BYTES;
    const double buffer_bytes = 16 << 20;
    return MAX(bytes, (double)(budget_live_bytes(rank) + rank->budget.other_bytes) - (double)rank->budget.first_bytes -
                          buffer_bytes);
}

/* The probes only divide the rank's useful time, which is known far better than they could tell it. */
static struct period give_account(struct rank *rank, double seconds)
{
    struct balance *balance = &rank->balance;
    double executed = (double)(rank->executed - balance->executed);
    double committed = MAX(executed - (double)(rank->figures.rolled_back_events - balance->rolled_back), 0);
    double busy = MAX(seconds - (lost_seconds(&rank->timesheet) - balance->lost_seconds), 0);
    double useful = balance->probe_count ? busy * committed / MAX(executed, 1) : 0, timed = 0, counted = 0;
    struct probe *probes = balance->probes, *end = probes + balance->probe_count;
    for (const struct probe *probe = probes; probe < end; probe++)
        timed += probe->seconds;
    for (struct probe *probe = probes; probe < end; probe++)
        counted += probe->seconds = (float)MIN(probe->seconds, longest_probe_share * timed);
    for (struct probe *probe = probes; counted > 0 && probe < end; probe++)
        probe->seconds *= (float)(useful / counted);
    return (struct period){seconds,
                           committed,
                           bytes_of_lps(rank),
                           useful,
                           useful,
                           balance->probe_count,
                           MIN((double)balance->laborious_events, committed)};
}

static GBytes *add_accounts(GBytes *earlier, GBytes *later, void *context G_GNUC_UNUSED)
{
    struct period sum = *(const struct period *)g_bytes_get_data(earlier, NULL);
    const struct period *other = g_bytes_get_data(later, NULL);
    sum.committed_events += other->committed_events;
    sum.lp_bytes = MAX(sum.lp_bytes, other->lp_bytes);
    sum.useful_seconds += other->useful_seconds;
    sum.most_useful_seconds = MAX(sum.most_useful_seconds, other->most_useful_seconds);
    sum.laborious_events += other->laborious_events;
    sum.probe_count += other->probe_count;
    return g_bytes_new(&sum, sizeof sum);
}

static int compare_probes(const void *left, const void *right)
{
    const struct probe *a = left, *b = right;
    return (a->seat > b->seat) - (a->seat < b->seat);
}

/* Neighbours are reported as one, at the middle one's seat. */
static GBytes *report_probes(struct rank *rank)
{
    struct probe *probes = rank->balance.probes;
    uint32_t count = rank->balance.probe_count;
    uint32_t reported = MIN(count, MAX(REPORTED_PROBES / rank->placement.ranks, LEAST_REPORTED_BY_RANK));
    qsort(probes, count, sizeof *probes, compare_probes);
    for (uint32_t i = 0; i < reported; i++) {
        uint32_t first = i * count / reported, end = (i + 1) * count / reported;
        struct probe merged = {probes[(first + end) / 2].seat};
        for (uint32_t k = first; k < end; k++)
            merged.seconds += probes[k].seconds;
        probes[i] = merged;
    }
    return collective_list(rank->transport, probes, reported * sizeof *probes);
}

/* An empty word from rank 0 asks for them. */
const GArray *balance_fetch_probes(struct rank *rank, struct period *period)
{
    if (period->probes)
        return period->probes;
    g_autoptr(GBytes) request = g_bytes_new(NULL, 0);
    g_bytes_unref(rank->transport->broadcast(rank->transport, 0, request));
    g_autoptr(GBytes) all = report_probes(rank);
    period->probes = g_array_new(false, false, sizeof(struct probe));
    g_array_append_vals(period->probes, g_bytes_get_data(all, NULL),
                        (guint)(g_bytes_get_size(all) / sizeof(struct probe)));
    g_array_sort(period->probes, compare_probes);
    return period->probes;
}

/* The bytes are the length of the next period, and the cuts to move to, if any. */
static GBytes *decide(struct rank *rank, struct period period)
{
    struct policy *policy = &rank->balance.policy;
    double began = rank_seconds(rank);
    g_autoptr(GArray) cuts = rank->balance.choose(rank, &period);
    g_clear_pointer(&period.probes, g_array_unref);
    policy->period_seconds = MAX(policy->period_seconds, reviews_in_period * (rank_seconds(rank) - began));
    GByteArray *decision = g_byte_array_new();
    g_byte_array_append(decision, (const guint8 *)&policy->period_seconds, sizeof(double));
    if (cuts)
        g_byte_array_append(decision, (const guint8 *)cuts->data, cuts->len * (guint)sizeof(struct cut));
    return g_byte_array_free_to_bytes(decision);
}

static GBytes *deliberate(struct rank *rank, double seconds)
{
    struct transport *transport = rank->transport;
    struct period account = give_account(rank, seconds);
    g_autoptr(GBytes) sum =
        collective_fold(transport, 0, transport->ranks, g_bytes_new(&account, sizeof account), add_accounts, NULL);
    g_autoptr(GBytes) own = sum ? decide(rank, *(const struct period *)g_bytes_get_data(sum, NULL)) : NULL;
    g_autoptr(GBytes) word = transport->broadcast(transport, 0, own);
    if (g_bytes_get_size(word))
        return g_steal_pointer(&word);
    report_probes(rank);
    return transport->broadcast(transport, 0, NULL);
}

void balance_review(struct rank *rank)
{
    struct balance *balance = &rank->balance;
    double began = rank_seconds(rank);
    g_autoptr(GBytes) decision = deliberate(rank, began - balance->began);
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
