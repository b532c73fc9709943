/* Keeping a model's mistakes from ending a run unless their event commits, and from going unnoticed if it does.
 *
 * A crash in a callback becomes that event's failure. A speculative callback that does not return is abandoned. Data
 * that rollback does not cover is read-only. Signals and page protection belong to the process, so this is the one part
 * of the engine with state outside the rank. */
#ifndef ENGINE_GUARD_GUARD_H
#define ENGINE_GUARD_GUARD_H

#include "engine/guard/allocation.h"
#include "engine/guard/plugins.h"
#include "engine/rank.h"

/* The rank whose model code is running in this thread, if any. */
extern _Thread_local struct rank *volatile guard_running __attribute__((tls_model("initial-exec")));

/* Around all of a rank's callbacks. */
void guard_begin(struct rank *rank);
void guard_end(struct rank *rank);

/* Around each callback, within execute_guarded. */
static inline void guard_enter(struct rank *rank)
{
    if (G_UNLIKELY(rank->set->type.pinned == guard_globals_are_locked))
        guard_lock_globals(!rank->set->type.pinned);
    rank->is_overdue = false;
    guard_running = rank;
}

static inline void guard_leave(void)
{
    guard_running = NULL;
}

/* The running LP, unless there is none or it is pinned. */
static inline fw_lp *guard_optimistic_lp(void)
{
    struct rank *rank = guard_running;
    return rank && !rank->set->type.pinned ? &rank->view : NULL;
}

_Noreturn void guard_abandon(struct rank *rank);

/* For the calls that may take memory. An overdue callback is abandoned here, or when it is next in a plug-in's code.
 * And a stack that is about to overflow does so here, not in malloc, which could not be left with its lock held. */
__attribute__((no_sanitize_address)) static inline void guard_check_overdue(struct rank *rank)
{
    enum { STACK_FOR_MALLOC = 2048 };
    (void)*(const volatile char *)((uintptr_t)__builtin_frame_address(0) - STACK_FOR_MALLOC);
    if (G_UNLIKELY(rank->is_overdue) && guard_running)
        guard_abandon(rank);
}

/* Call when a callback has been abandoned. Returns why, if the guard did it and it is not to be tried again.
 * `overflowed_stack` is what stack_note_escape returned. */
char *guard_explain(struct rank *rank, size_t overflowed_stack);

#endif
