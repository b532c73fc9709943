#include "engine/outside/outside.h"

#include "engine/collective.h"
#include "engine/entries.h"
#include "engine/rank.h"
#include "engine/stall.h"

static const double seconds_between_looks = 100e-6; /* at the input, while there are events to run */
static const double longest_sleep_seconds = 0.1;    /* signals wait for it to end */
static const double patience_seconds = 0.02;        /* with a hold, before all LPs are asked who wants to be woken */
static const double doze_seconds = 2e-3, seconds_before_dozing = 0.25;

/* No LP sends so many events, so no tombstone can name a knock. */
static const uint64_t knock_serial = UINT64_C(1) << 63;

/* Input uses up the depths of a present that stands still. From this one on, a knock takes the next time if it can. */
static const uint32_t worn_out_depth = STEP_LAST_DEPTH - STEP_LAST_DEPTH / 4;

static const struct position hold_at_start = {.tie = (uint64_t)STEP_LAST_DEPTH << 32};

static bool has_door(const struct rank *rank)
{
    return rank->transport->rank == 0;
}

static bool is_hold(const struct position *at)
{
    return position_step(at) == STEP_LAST_DEPTH;
}

/* Whether GVT is at something that is going to happen without any input. */
static bool gvt_is_due(const struct rank *rank)
{
    const struct position *gvt = &rank->gvt.value;
    return !is_hold(gvt) && (gvt->tie || gvt->serial) && gvt->time < MIN(rank->end, rank->outside->horizon) &&
           gvt->time < pace_horizon(rank);
}

/* ---- Knocking ---- */

/* One step after an event come the multicasts that it sent to nobody, which may have been dropped. */
static struct position just_above(const struct position *at)
{
    return (struct position){at->time, tie_of(position_step(at) + 2, 0), knock_serial};
}

/* The LPs share one position, so that one round makes all their events safe. */
static void knock(struct rank *rank, struct position at, const uint32_t *indices, size_t count)
{
    struct outside *outside = rank->outside;
    const struct lp_set *set = &rank->placement.sets[outside->set];
    if ((position_step(&at) & STEP_LAST_DEPTH) >= STEP_LAST_DEPTH - 2) {
        rank_break(rank, g_strdup("time stands still: it has been held through too many exchanges with the outside"));
        return;
    }
    at.tie |= set->first;
    for (size_t i = 0; i < count; i++)
        queue_push(&rank->pending, &(struct event){.at = at,
                                                   .receiver = set_slot(set, set->first + indices[i]),
                                                   .kind = outside->door.knock_kind});
    outside->knock = count ? at : POSITION_START;
    outside->still_rounds = 0;
}

/* The journal keeps final events too, behind the first that is not. */
static void note_final(const struct entry *entry, void *context)
{
    struct rank *rank = context;
    const struct position *at = entry->type == ENTRY_EVENT ? &((const struct event_entry *)entry)->event.at : NULL;
    if (at && !position_before(&rank->gvt.value, at))
        outside_note_final(rank->outside, at);
}

/* On all ranks. Returns where a knock now has room. What has run beyond GVT is left as it is. */
static struct position make_room(struct rank *rank)
{
    const struct position *own = &rank->outside->last_final;
    outside_note_final(rank->outside, &rank->last_committed);
    journal_visit(&rank->journal, note_final, rank);
    struct position last = {(int64_t)collective_max(rank->transport, (uint64_t)own->time)};
    last.tie = collective_max(rank->transport, own->time == last.time ? own->tie : 0);
    struct position at = just_above(&last);
    if ((position_step(&at) & STEP_LAST_DEPTH) >= worn_out_depth && at.time + 1 < MIN(rank->gvt.value.time, rank->end))
        at = just_above(&(struct position){at.time + 1});
    if (position_before(&at, &rank->gvt.value))
        gvt_reopen(&rank->gvt, &at);
    return at;
}

static void take_input(struct rank *rank, const uint32_t *indices, size_t count)
{
    struct outside *outside = rank->outside;
    if (position_before(&rank->last_committed, &outside->knock))
        return;
    bool has_run_ahead = position_before(&rank->gvt.value, &rank->last_committed); /* as a rank with all LPs does */
    if (has_run_ahead || gvt_is_due(rank))
        knock(rank, just_above(has_run_ahead ? &rank->last_committed : &rank->gvt.value), indices, count);
    else if (rank->transport->ranks == 1)
        knock(rank, make_room(rank), indices, count);
    else
        outside->alarms |= ALARM_KNOCK;
}

/* ---- Between rounds ---- */

void outside_begin(struct rank *rank)
{
    struct outside *outside = rank->outside;
    outside->committed_at_release = UINT64_MAX;
    outside->keeps_start = has_door(rank) && outside->door.keeps_present(outside->door.context);
    if (outside->keeps_start)
        outside->horizon = 1;
}

void outside_begin_epoch(struct rank *rank, int64_t time)
{
    rank->outside->knock = rank->outside->last_final = POSITION_START;
    if (rank->outside->horizon != INT64_MAX)
        rank->outside->horizon = time + 1;
}

/* More input is likely to follow, and a rank that naps would delay each round that it needs. */
static void stay_awake(struct rank *rank, double now)
{
    rank->outside->last_change = now;
    rank->idle_turns = 0;
}

static void note_progress(struct rank *rank, double now)
{
    struct outside *outside = rank->outside;
    bool is_still = outside->committed == rank->ballot.committed && position_equal(&outside->gvt, &rank->gvt.value);
    outside->still_rounds = is_still && rank->gvt.quiet ? MIN(outside->still_rounds + 1, ROUNDS_TO_WRITE) : 0;
    outside->gvt = rank->gvt.value;
    outside->committed = rank->ballot.committed;
    if (!is_still)
        stay_awake(rank, now);
}

/* How long to sleep. Asking who wants to be woken visits every LP, so it waits until the input has paused. */
static double plan_rest(struct rank *rank, double now)
{
    struct outside *outside = rank->outside;
    const struct position *gvt = &rank->gvt.value;
    bool waits_for_clock = pace_horizon(rank) <= MIN(gvt->time, rank->end) && MIN(gvt->time, rank->end) != INT64_MAX;
    if (outside->still_rounds < ROUNDS_TO_WRITE || gvt_is_due(rank) ||
        (waits_for_clock && outside->horizon > gvt->time))
        return 0;
    if (!is_hold(gvt) || outside->horizon != INT64_MAX || outside->committed == outside->committed_at_release)
        return longest_sleep_seconds;
    if (!outside->has_released && now < outside->last_change + patience_seconds)
        return patience_seconds;
    outside->alarms |= ALARM_RELEASE;
    return 0;
}

void outside_admit(struct rank *rank)
{
    struct outside *outside = rank->outside;
    const struct door *door = &outside->door;
    double now = rank_seconds(rank);
    note_progress(rank, now);
    if (rank->meetings.acts->len) /* they are kept for checkpoints, which a run with pinned LPs cannot make */
        g_ptr_array_set_size(rank->meetings.acts, 0);
    if (!has_door(rank))
        return;
    rank->has_waiting_lps = true; /* so that a batch sees the horizon fall */
    outside->alarms = 0;

    double rest = plan_rest(rank, now);
    const uint32_t *indices = NULL;
    size_t count = 0;
    if (rest > 0 || now - outside->last_wait >= seconds_between_looks || rank->gvt.value.time >= rank->end) {
        count = door->wait(door->context, rest, &indices);
        outside->last_wait = rank_seconds(rank);
    }
    if (count)
        take_input(rank, indices, count);
    if (outside->horizon != INT64_MAX && !door->keeps_present(door->context)) {
        outside->horizon = INT64_MAX;
        outside->keeps_start = false;
        outside->still_rounds = 0;
    }
    if (outside->keeps_start)
        position_lower(&rank->abandoned_at, &hold_at_start);
    outside->alarms |= count ? ALARM_EARLY : 0;
}

void outside_vote(struct rank *rank, struct ballot *ballot)
{
    const struct outside *outside = rank->outside;
    bool is_kept = outside->horizon != INT64_MAX;
    if (is_kept)
        position_lower(&ballot->gvt.pending,
                       outside->keeps_start ? &hold_at_start : &(struct position){outside->horizon});
    ballot->alarms |= outside->alarms;
    if (has_door(rank) && ballot->gvt.pending.time >= rank->end &&
        (is_kept || outside->door.keeps_running(outside->door.context, fw_integer(rank->end))))
        ballot->alarms |= ALARM_EARLY;
}

uint32_t outside_attend(struct rank *rank, uint32_t alarms)
{
    struct outside *outside = rank->outside;
    alarms |= rank->ballot.alarms & ALARM_EARLY;
    if (alarms & ALARM_KNOCK) {
        stay_awake(rank, rank_seconds(rank));
        struct position at = make_room(rank);
        const uint32_t *indices = NULL;
        size_t count = has_door(rank) ? outside->door.wait(outside->door.context, 0, &indices) : 0;
        knock(rank, at, indices, count);
    } else if (alarms & ALARM_RELEASE && stall_is_reached(rank) && is_hold(&rank->gvt.value)) {
        g_autofree char *deadlock = NULL;
        outside->committed_at_release = rank->ballot.committed;
        stall_resolve(rank, &deadlock);
        outside->has_released = !deadlock;
    }
    return alarms;
}

/* ---- Sleeping ---- */

void outside_sleep(struct rank *rank, double seconds)
{
    const uint32_t *indices;
    if (has_door(rank))
        rank->outside->door.wait(rank->outside->door.context, seconds, &indices);
    rank->outside->last_wait = 0;
}

bool outside_doze(struct rank *rank)
{
    if (has_door(rank) || rank_seconds(rank) < rank->outside->last_change + seconds_before_dozing)
        return false;
    rank->transport->sleep(rank->transport, doze_seconds);
    return true;
}
