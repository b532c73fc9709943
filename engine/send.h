/* Giving an event its position, and sending it to one LP. */
#ifndef ENGINE_SEND_H
#define ENGINE_SEND_H

#include "engine/check.h"
#include "engine/guard/guard.h"
#include "engine/safety.h"

enum { DEPTHS_BETWEEN_LASTS = 1 << 20 };

/* The step of a moment in a time that has not begun. */
static inline uint32_t moment_step(enum moment moment)
{
    static const uint32_t steps[] = {[MOMENT_ORDINARY] = 0,
                                     [MOMENT_AFTER_DUE] = 1,
                                     [MOMENT_LATE] = STEP_LATE,
                                     [MOMENT_LAST] = STEP_LATE + STEP_LATE / 2,
                                     [MOMENT_HOLD] = STEP_LAST_DEPTH};
    return steps[moment];
}

/* The step after the running event's. Fails the event if its stage has none. */
static inline uint32_t send_next_step(struct rank *rank)
{
    uint32_t step = position_step(&rank->lp->core.last) + 1;
    if (G_UNLIKELY((step & STEP_LAST_DEPTH) >= STEP_LAST_DEPTH - 2))
        fw_fail(&rank->view, "time stands still: this is event %u in a chain without delay", step & STEP_LAST_DEPTH);
    return step;
}

/* Fails the event unless `at` is the present. */
void send_check_present(struct rank *rank, fw_time at);

/* Uses up one of the running LP's send counts. Fails the event if the time is not one that it may send for. */
static inline struct position send_position(struct rank *rank, fw_time at, enum moment moment)
{
    struct lp *lp = rank->lp;
    uint32_t step = moment_step(moment);
    if (G_UNLIKELY(at.integer <= lp->core.last.time || at.integer > rank->latest_time)) {
        if (at.integer != lp->core.last.time || rank->phase == PHASE_FINISH)
            send_check_present(rank, at);
        at.integer = lp->core.last.time;
        step = MAX(step, send_next_step(rank));
        if (moment == MOMENT_LAST && step < UINT32_MAX - 2 * DEPTHS_BETWEEN_LASTS)
            step = (step + DEPTHS_BETWEEN_LASTS - 1) / DEPTHS_BETWEEN_LASTS * DEPTHS_BETWEEN_LASTS;
    }
    lp->core.serial += 2;
    return (struct position){at.integer, tie_of(step, lp->id), lp->core.serial};
}

_Noreturn void send_fail_lookahead(struct rank *rank, int64_t time);

/* For an event that may reach another LP. What start callbacks send is in place before any event runs. */
static inline void send_check_lookahead(struct rank *rank, int64_t time)
{
    if (rank->lookahead.integer && G_UNLIKELY(time < after_lookahead(rank, rank->view.now.integer)) &&
        rank->phase != PHASE_START)
        send_fail_lookahead(rank, time);
}

/* Every send passes here. Returns false if it is not to be made, having been made before. */
static inline bool send_is_wanted(struct rank *rank, uint64_t to, struct position at, uint16_t kind, const void *data,
                                  size_t size)
{
    if (G_LIKELY(!(rank->replaying | rank->is_overdue | (rank->check != NULL))))
        return true;
    guard_check_overdue(rank);
    if (rank->check && !rank->replaying)
        check_note_send(rank, (const uint64_t[CHECK_SEND_WORDS]){to, (uint64_t)at.time, at.tie, kind}, data, size);
    return !rank->replaying;
}

static inline uint64_t number_of_serial(uint64_t serial)
{
    return serial / 2 - 1;
}

static inline uint64_t serial_of_number(uint64_t number)
{
    return 2 * (number + 1);
}

void send_event(struct rank *rank, fw_id to, struct position at, uint16_t kind, uint16_t flags, const void *data,
                size_t size);
fw_timer send_timer(struct rank *rank, fw_time at, enum moment moment, uint16_t kind);

/* Takes in a LETTER_EVENT. */
void send_receive(struct rank *rank, const void *body);

void send_weigh_large(struct rank *rank, size_t size);

/* Fails the event if the payload is too large. A large one counts against the window, like the journal itself. */
static inline void send_check_size(struct rank *rank, size_t size)
{
    if (G_UNLIKELY(size > PAYLOAD_CLASSES * (size_t)PAYLOAD_STEP))
        send_weigh_large(rank, size);
}

static inline struct position timer_position(const fw_timer *timer)
{
    return (struct position){timer->at.integer, timer->place[0], timer->place[1]};
}

#endif
