/* How far a rank runs ahead, and how often it exchanges letters. Both follow the share of work that is rolled back. */
#ifndef ENGINE_THROTTLE_H
#define ENGINE_THROTTLE_H

#include "engine/ballot.h"

#include <fedwarp/run.h>

struct throttle {
    uint32_t window;       /* events that may be in the journal */
    uint32_t batch;        /* events between exchanges */
    uint32_t sendings;     /* outboxes that a busy rank empties at an exchange */
    uint32_t round_length; /* events between GVT rounds */
    uint32_t fixed_window; /* 0 if it is tuned. Only a want of memory holds it lower. */
    uint32_t peers;
    bool batch_is_fixed, round_is_fixed, is_crowded;
    bool was_held; /* by the window, in this period */

    uint64_t executed, undone;                 /* when this period began */
    uint64_t all_executed, all_undone;         /* on all ranks */
    double recently_executed, recently_undone; /* likewise */
    double mean_lead;                          /* of the ranks over GVT, in events */
    double timed_seconds, timed_events;        /* of recent batches */
    unsigned batches;
    uint64_t last_slack; /* the events executed when the journal was last small, or the window less than half full */

    /* Events that are already doomed can keep ahead of their anti-messages for ever. When the ranks together roll back
     * much and gain nothing, all pause their speculation until the rollbacks have died down. */
    bool is_paused;
    uint64_t most_committed, rolled_back_then, rolled_back_last_round;
};

/* What the settings give stays fixed. */
void throttle_init(struct throttle *throttle, const fw_settings *settings, uint32_t ranks, bool is_crowded);

/* For when the rank has become the only one with LPs, or has ceased to be. */
void throttle_start_afresh(struct throttle *throttle, bool alone);

/* Events are timed apart from exchanges and waits, or short batches would make them seem slow, and so stay short. */
static inline bool throttle_times_batch(struct throttle *throttle)
{
    enum { BATCHES_FOR_A_SAMPLE = 17 };
    return throttle->batches++ % BATCHES_FOR_A_SAMPLE == 0;
}

static inline void throttle_note_batch(struct throttle *throttle, uint64_t events, double seconds)
{
    const double fading = 0.875;
    if (events == 0)
        return;
    throttle->timed_seconds = fading * throttle->timed_seconds + seconds;
    throttle->timed_events = fading * throttle->timed_events + (double)events;
}

/* Call after committing. */
static inline void throttle_note_journal(struct throttle *throttle, uint32_t events, size_t bytes, uint64_t executed)
{
    enum { CACHED_BYTES = 2 << 20 };
    if (bytes < CACHED_BYTES || events < throttle->window / 2)
        throttle->last_slack = executed;
}

/* Call after each GVT round, with this rank's totals. */
void throttle_tune(struct throttle *throttle, uint64_t executed, uint64_t undone, const struct ballot *ballot);

static inline uint32_t throttle_window(const struct throttle *throttle)
{
    return throttle->is_paused ? 0 : throttle->window;
}

#endif
