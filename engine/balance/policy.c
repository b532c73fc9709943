/* When to move LPs. A move is made only once not making it has cost more, in periods that follow one another. */
#include "engine/balance/balance.h"

#include <math.h>

/* For each step of a reduction, which the ranks wait for. */
static const double period_seconds_for_step = 0.004;
static const double longest_period_factor = 16, period_growth = 1.5;
enum { LEAST_PROBES_FOR_RANK = 16, VAIN_MOVES = 2 };

/* Until a move has been timed. */
static const double move_seconds_for_byte = 4e-9, least_move_seconds = 2e-4;

/* Only a period that is long beside a move says what the move is worth. A loss must have come to as much. */
static const double moves_in_period = 3;

/* The load is uneven if the slowest rank's work could be shorter by this share of the time. */
static const double least_gain = 0.1;

/* Half as many ranks can be faster only if these spend little more than half their time on events that commit. On
 * shared cores that cannot be told. */
static const double poor_efficiency = 0.58;
/* But one rank is spared the saving too, which may be a third of each event's time, or half where the LPs are large. */
static const double poor_efficiency_of_two = 0.68, poor_efficiency_of_two_with_large_lps = 0.88;
static const double least_speed_up = 1.03;

/* Trials get this share of the time at first, and half of that after each that fails. */
static const double trial_share = 0.05;

static double least_period(uint32_t ranks)
{
    return period_seconds_for_step * g_bit_storage(ranks);
}

void policy_init(struct policy *policy, uint32_t ranks)
{
    *policy = (struct policy){.active = ranks, .period_seconds = least_period(ranks)};
}

void policy_note_move(struct policy *policy, double seconds, bool was_made)
{
    policy->move_seconds = seconds;
    policy->uneven = (struct spell){0};
    policy->poor.moves++;
    if (was_made || !policy->active_before)
        return;
    g_clear_pointer(&policy->before_trial, g_array_unref);
    policy->active = policy->active_before;
    policy->trial_gap = MAX(2 * policy->trial_gap, seconds / trial_share);
    policy->next_trial = policy->elapsed + policy->trial_gap;
}

static double move_cost(const struct policy *policy, const struct period *period)
{
    return policy->move_seconds > 0 ? policy->move_seconds
                                    : least_move_seconds + move_seconds_for_byte * period->lp_bytes;
}

/* `share` is that of the period which was lost, or 0. Returns whether the spell is reason enough for a move. One period
 * may be a passing disturbance, unless it is very bad. */
static bool prolong(struct spell *spell, double share, const struct policy *policy, const struct period *period)
{
    const double very_bad_share = 0.25;
    *spell = share > 0 ? (struct spell){spell->periods + 1, spell->lost_seconds + share * period->seconds, spell->moves}
                       : (struct spell){0};
    return (spell->periods > 1 || share > very_bad_share) &&
           spell->lost_seconds >= moves_in_period * move_cost(policy, period);
}

/* `active_before` is what holds if the move is not made. */
static GArray *move_to(struct policy *policy, GArray *cuts, uint32_t active)
{
    policy->active_before = policy->active;
    policy->active = active;
    return cuts;
}

static GArray *end_trial(struct policy *policy, const struct period *period)
{
    g_autoptr(GArray) before = g_steal_pointer(&policy->before_trial);
    bool is_faster = period->committed_events / period->seconds > least_speed_up * policy->rate_before;
    double gap = (period->seconds + 2 * move_cost(policy, period)) / trial_share;
    bool can_go_on = is_faster && policy->active > 1;
    policy->trial_gap = is_faster ? gap : MAX(2 * policy->trial_gap, gap);
    policy->next_trial = policy->elapsed + (can_go_on ? 0 : policy->trial_gap);
    policy->has_tried_one &= !is_faster;
    policy->tries_more = is_faster == (policy->active > policy->active_before);
    return is_faster ? NULL : move_to(policy, g_steal_pointer(&before), policy->active_before);
}

static bool all_can_move(const struct placement *placement)
{
    for (uint32_t i = 0; i < placement->line_count; i++)
        if (placement->lines[i].is_fixed)
            return false;
    return true;
}

/* One rank saves no state, which can make its events twice as fast. So it is worth a try before any other number. */
static uint32_t fewer_ranks(struct policy *policy, double useful)
{
    policy->has_tried_one = useful < 2 && !policy->has_tried_one;
    return policy->has_tried_one ? 1 : CLAMP((uint32_t)ceil(useful / poor_efficiency), 1, policy->active / 2);
}

static GArray *begin_trial(struct rank *rank, struct period *period, bool could_shrink)
{
    struct policy *policy = &rank->balance.policy;
    const struct placement *placement = &rank->placement;
    bool could_grow = policy->active < placement->ranks;
    if (policy->elapsed < policy->next_trial || !(could_shrink || could_grow) || !all_can_move(placement))
        return NULL;

    uint32_t active = could_shrink && !(could_grow && policy->tries_more)
                          ? fewer_ranks(policy, period->useful_seconds / period->seconds)
                          : MIN(2 * policy->active, placement->ranks);
    policy->before_trial = placement_cuts(placement);
    policy->rate_before = period->committed_events / period->seconds;
    policy->poor = (struct spell){0};
    return move_to(policy, cuts_make_even(placement, balance_fetch_probes(rank, period), active), active);
}

static GArray *even_out(struct rank *rank, struct period *period)
{
    struct policy *policy = &rank->balance.policy;
    const struct placement *placement = &rank->placement;
    if (period->most_useful_seconds - period->useful_seconds / policy->active <= least_gain * period->seconds) {
        policy->uneven = (struct spell){0};
        return NULL;
    }
    g_autoptr(GArray) now = placement_cuts(placement);
    g_autoptr(GArray) even = cuts_make_even(placement, balance_fetch_probes(rank, period), policy->active);
    uint32_t slowest, other;
    double gain = (cuts_heaviest_load(placement, period->probes, now, &slowest) -
                   cuts_heaviest_load(placement, period->probes, even, &other)) /
                  period->seconds;
    if (slowest != policy->slowest && gain < 2 * least_gain) /* then it may be noise */
        policy->uneven = (struct spell){0};
    policy->slowest = slowest;
    if (!prolong(&policy->uneven, gain > least_gain ? gain : 0, policy, period))
        return NULL;
    return move_to(policy, g_steal_pointer(&even), policy->active);
}

/* An uneven load is first evened out. If that does not end the loss, the load moves too fast to follow. */
static GArray *choose_cuts(struct rank *rank, struct period *period)
{
    struct policy *policy = &rank->balance.policy;
    double laborious = period->laborious_events / MAX(period->committed_events, 1);
    double poor = MAX(poor_efficiency * policy->active,
                      2 * MAX(poor_efficiency_of_two, laborious * poor_efficiency_of_two_with_large_lps));
    double lost = rank->transport->is_crowded ? 0.5 : 1 - period->useful_seconds / (poor * period->seconds);
    bool could_shrink = prolong(&policy->poor, policy->active > 1 ? lost : 0, policy, period);
    bool is_in_trial = policy->before_trial;
    bool tries_first = could_shrink && (policy->poor.moves >= VAIN_MOVES || rank->transport->is_crowded);
    GArray *cuts = is_in_trial ? end_trial(policy, period) : tries_first ? begin_trial(rank, period, true) : NULL;
    if (!cuts && !is_in_trial)
        cuts = even_out(rank, period);
    return cuts || policy->uneven.periods ? cuts : begin_trial(rank, period, could_shrink);
}

GArray *policy_choose(struct rank *rank, struct period *period)
{
    struct policy *policy = &rank->balance.policy;
    double least = MAX(least_period(rank->placement.ranks), moves_in_period * move_cost(policy, period));
    policy->elapsed += period->seconds;
    if (period->probe_count < LEAST_PROBES_FOR_RANK * MIN(policy->active, 4) && policy->period_seconds < 3600) {
        policy->period_seconds *= 2; /* the events are slow */
        return NULL;
    }
    GArray *cuts = choose_cuts(rank, period);
    bool is_settled = !cuts && !policy->uneven.periods;
    bool has_probes_to_spare = period->probe_count > 4 * LEAST_PROBES_FOR_RANK * policy->active;
    if (is_settled && policy->period_seconds < longest_period_factor * least_period(rank->placement.ranks))
        policy->period_seconds *= period_growth;
    else if (!is_settled && has_probes_to_spare)
        policy->period_seconds /= 4;
    policy->period_seconds = MAX(policy->period_seconds, least);
    return cuts;
}
