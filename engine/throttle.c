#include "engine/throttle.h"

#include <glib.h>

enum {
    LEAST_WINDOW = 64,
    FIRST_WINDOW = 1024, /* for each step of a round */
    LARGEST_WINDOW = 1 << 17,
    LEAST_BATCH = 8, /* unless events are slow */
    LARGEST_BATCH = 512,
    LONGEST_ROUND = 512, /* keeps the journal of a rank that is not ahead in the cache */
    /* GVT lags by two or three rounds, and a letter waits for up to two batches. Both must fit in the window. */
    ROUNDS_IN_WINDOW = 4,
    BATCHES_IN_WINDOW = 8,
    WINDOWS_WITHOUT_SLACK = 2,
    FRUITLESS_ROLLBACKS = 20000, /* events, over all ranks, before a pause */
    SHORTEST_PERIOD = 512,       /* events: fewer say too little about the waste */
};

/* Between these shares of rolled-back work the window stays. A rank that is ahead would otherwise be idle, so some
 * waste costs nothing. */
static const double little_waste = 0.03, much_waste = 0.1;

/* GVT moves in jumps, so the ranks' mean lead over it is taken near its peaks. */
static const double ahead_of_mean = 1.25, lead_fading = 0.98;

/* Of all ranks together, over some tens of rounds, since rollbacks come in bursts. */
static const double tolerated_waste = 0.05, waste_fading = 0.95;

static const double growth = 1.25, quick_growth = 1.5, shrinkage = 0.75;

/* An exchange takes about a microsecond, so slow events lose nothing by one each. */
static const double longest_batch_seconds = 50e-6;

/* A batch of letters costs its two ranks about half a microsecond together, however few it holds. */
static const double seconds_between_sendings = 4e-6;

void throttle_start_afresh(struct throttle *throttle, bool alone)
{
    throttle->window = throttle->fixed_window ? throttle->fixed_window
                       : alone                ? LARGEST_WINDOW
                                              : FIRST_WINDOW * g_bit_storage(throttle->peers);
}

void throttle_init(struct throttle *throttle, const fw_settings *settings, uint32_t ranks, bool is_crowded)
{
    *throttle = (struct throttle){.fixed_window = (uint32_t)CLAMP(settings->window, 0, UINT32_MAX),
                                  .batch = 1,
                                  .sendings = 1,
                                  .peers = MAX(ranks - 1, 1),
                                  .is_crowded = is_crowded};
    throttle_start_afresh(throttle, ranks == 1);
    if ((throttle->batch_is_fixed = settings->batch > 0))
        throttle->batch = (uint32_t)MIN(settings->batch, UINT32_MAX);
    if ((throttle->round_is_fixed = settings->gvt_interval > 0))
        throttle->round_length = (uint32_t)MIN(settings->gvt_interval, UINT32_MAX);
}

/* A window is a buffer for a rank that is ahead at times. One that stays full belongs to a rank that is just faster,
 * which gains nothing by it and loses its caches. */
static double window_when_ahead(struct throttle *throttle, double waste, uint64_t executed)
{
    double window = throttle->window;
    uint64_t full_for = executed - throttle->last_slack;
    if (full_for > (uint64_t)WINDOWS_WITHOUT_SLACK * throttle->window) {
        throttle->last_slack += throttle->window / 2;
        return MAX(window * shrinkage, LEAST_WINDOW);
    }
    throttle->was_held &= full_for < throttle->window;
    if (waste > much_waste && window >= LEAST_WINDOW)
        return MAX(window * shrinkage, LEAST_WINDOW);
    return (waste < little_waste || window < LEAST_WINDOW) && throttle->was_held ? window * growth + 1 : window;
}

/* A window that leaves a rank no further ahead than the others is filled by the lag of GVT. While the run as a whole
 * wastes little it must not shrink, since a rank that is left behind sends nothing but stragglers. */
static double next_window(struct throttle *throttle, double waste, uint64_t executed, const struct ballot *ballot)
{
    double window = throttle->window;
    if (throttle->fixed_window)
        return MIN(window * growth + 1, throttle->fixed_window);
    throttle->recently_undone =
        waste_fading * throttle->recently_undone + (double)(ballot->rolled_back - throttle->all_undone);
    throttle->recently_executed = waste_fading * throttle->recently_executed +
                                  (double)(ballot->committed + ballot->rolled_back - throttle->all_executed);
    double mean = throttle->mean_lead =
        MAX((double)ballot->uncommitted / (throttle->peers + 1), lead_fading * throttle->mean_lead);
    if (window >= ahead_of_mean * mean || throttle->recently_undone > tolerated_waste * throttle->recently_executed)
        return MIN(window_when_ahead(throttle, waste, executed), LARGEST_WINDOW);
    throttle->last_slack = executed;
    return MIN(window * (!throttle->was_held ? 1 : window < mean ? quick_growth : growth), LARGEST_WINDOW);
}

static void review_pause(struct throttle *throttle, const struct ballot *ballot)
{
    if (throttle->is_paused || ballot->committed > throttle->most_committed) {
        throttle->most_committed = ballot->committed;
        throttle->rolled_back_then = ballot->rolled_back;
    }
    throttle->is_paused = throttle->is_paused ? ballot->rolled_back != throttle->rolled_back_last_round ||
                                                    gvt_has_old_messages(&ballot->gvt)
                                              : ballot->rolled_back - throttle->rolled_back_then > FRUITLESS_ROLLBACKS;
    throttle->rolled_back_last_round = ballot->rolled_back;
}

/* A rank with many neighbours sends to them in turn, after a short batch each. That also moves the rounds on sooner.
 * But on a shared core each exchange may give the core away. */
static void plan_exchanges(struct throttle *throttle)
{
    double event_seconds = MAX(throttle->timed_seconds / MAX(throttle->timed_events, 1), 1e-9);
    double batch = CLAMP(throttle->window / BATCHES_IN_WINDOW, LEAST_BATCH, LARGEST_BATCH);
    batch = MIN(batch, longest_batch_seconds / event_seconds);
    if (!throttle->is_crowded)
        batch = MIN(batch, MAX(batch / throttle->peers, seconds_between_sendings / event_seconds));
    if (!throttle->batch_is_fixed)
        throttle->batch = (uint32_t)MAX(batch, 1);
    throttle->sendings =
        throttle->is_crowded
            ? UINT16_MAX
            : (uint32_t)CLAMP(throttle->batch * event_seconds / seconds_between_sendings, 1, UINT16_MAX);
}

void throttle_tune(struct throttle *throttle, uint64_t executed, uint64_t undone, const struct ballot *ballot)
{
    review_pause(throttle, ballot);
    double events = (double)(executed - throttle->executed);
    if (events >= SHORTEST_PERIOD)
        throttle->window =
            (uint32_t)next_window(throttle, (double)(undone - throttle->undone) / events, executed, ballot);
    if (ballot->alarms & ALARM_TIGHT) /* on any rank, since the events sent ahead of time fill the receiver's memory */
        throttle->window = MIN(throttle->window, LEAST_WINDOW);
    if (events < SHORTEST_PERIOD)
        return;

    plan_exchanges(throttle);
    /* The rank with the least window is the one that waits for the others to join a round. */
    uint32_t round_length = MIN(ballot->least_window / ROUNDS_IN_WINDOW, LONGEST_ROUND);
    if (!throttle->round_is_fixed)
        throttle->round_length = MIN(round_length, throttle->batch * BATCHES_IN_WINDOW);

    throttle->executed = executed;
    throttle->undone = undone;
    throttle->all_executed = ballot->committed + ballot->rolled_back;
    throttle->all_undone = ballot->rolled_back;
    throttle->was_held = false;
}
