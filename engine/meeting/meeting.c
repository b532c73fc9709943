#include "engine/meeting/meeting.h"

#include "engine/commit.h"
#include "engine/guard/guard.h"
#include "engine/history.h"
#include "engine/regions/tray.h"
#include "engine/round.h"
#include "engine/safety.h"
#include "engine/undo.h"

#include <errno.h>

/* As much as a main thread has, since a motion may call any library. */
enum { MEETING_STACK_BYTES = 8 << 20 };

static uint64_t (*const motions[])(struct rank *, const struct motion *) = {[MOTION_ACT] = motion_act,
                                                                            [MOTION_SURVEY] = motion_survey,
                                                                            [MOTION_COUNT] = motion_count,
                                                                            [MOTION_WARN] = motion_warn,
                                                                            [MOTION_EPOCH] = motion_epoch,
                                                                            [MOTION_SAVE] = motion_save,
                                                                            [MOTION_FIND_SAVE] = motion_find_save,
                                                                            [MOTION_RESTORE] = motion_restore};

void meetings_init(struct rank *rank)
{
    rank->meetings = (struct meetings){.caller = NO_LP,
                                       .floor = POSITION_NEVER,
                                       .acts = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref)};
}

void meetings_destroy(struct rank *rank)
{
    g_ptr_array_unref(rank->meetings.acts);
    g_bytes_unref(rank->meetings.answer);
    if (rank->meetings.stack)
        stack_free(rank->meetings.stack);
}

/* ---- Coming together ---- */

bool meeting_could_begin(const struct rank *rank, struct turn turn)
{
    return turn.lp < rank->ballot.rival && !turn_before(turn, rank->meetings.latest_in_history);
}

void meeting_clear_way(struct rank *rank, struct turn turn)
{
    if (!turn_before(turn, rank->meetings.latest_in_history))
        return;
    undo_after(rank, turn, EVENT_IN_HISTORY);
    rank->meetings.latest_in_history = turn;
}

/* The last round's word on whose turn it is no longer holds, since this makes events pending again. */
static void come_to(struct rank *rank, struct turn turn)
{
    undo_after(rank, turn, 0);
    commit_all(rank);
    rank->gvt.value = turn.at;
    rank->ballot.rival = 0;
    rank->meetings.latest_in_history = (struct turn){0};
}

/* A rank that has all the LPs does not wait for GVT, which letters about groups may still hold back. */
static bool all_have_come(const struct rank *rank)
{
    return rank->ballot.caller != NO_LP && position_equal(&rank->gvt.value, &rank->gvt.pending);
}

static void convene(struct rank *rank, void *context G_GNUC_UNUSED)
{
    struct meetings *meetings = &rank->meetings;
    struct turn turn = {rank->lp->core.last, rank->lp->id};
    meetings->event = *rank->event;
    rank->event = &meetings->event;
    if (rank->log.journal && meetings->event.flags & EVENT_PAYLOAD && !event_is_kept_by_group(&meetings->event))
        meetings->event.payload->references++; /* the journal is about to give up its own */

    tray_empty(rank);
    meetings->caller = turn.lp;
    meetings->floor = turn.at;
    while (rank->transport->ranks > 1 && !all_have_come(rank))
        round_complete(rank);
    meetings->caller = rank->ballot.caller = NO_LP;
    meetings->floor = POSITION_NEVER;

    come_to(rank, turn);
    rank->log.journal = NULL;
    history_free(rank, g_steal_pointer(&rank->lp->history));
    meetings->is_host = true;
    rank->afterwards |= AFTERWARDS_ADJOURN;
}

struct errand {
    struct rank *rank;
    void (*work)(struct rank *rank, void *context);
    void *context;
};

static void run_errand(void *argument)
{
    const struct errand *errand = argument;
    errand->work(errand->rank, errand->context);
}

/* Leaves the callback, and its stack if that is a small one, for some of the engine's own work. */
static void step_out(struct rank *rank, void (*work)(struct rank *, void *), void *context)
{
    struct meetings *meetings = &rank->meetings;
    if (stack_running && !meetings->stack && !(meetings->stack = stack_new(MEETING_STACK_BYTES)))
        fw_fail(&rank->view, "cannot map a stack to meet the other ranks on: %s", g_strerror(errno));
    guard_leave();
    struct stack *own = g_steal_pointer(&stack_running);
    if (own) {
        struct errand errand = {rank, work, context};
        fiber_prepare(&meetings->stack->fiber, run_errand, &errand);
        fiber_resume(&meetings->stack->fiber);
    } else {
        work(rank, context);
    }
    stack_running = own;
    guard_enter(rank);
}

void layer_exclusive(fw_lp *lp)
{
    struct rank *rank = rank_of(lp);
    if (!set_may_meet(rank->set) || rank->meetings.is_moving || rank->replaying)
        fw_fail(lp, "cannot be made exclusive here");
    if (rank->meetings.is_host)
        return;
    struct turn turn = {rank->lp->core.last, lp->id};
    if (rank->phase != PHASE_EVENTS) {
        rank->meetings.is_wanted = true;
        guard_abandon(rank);
    }
    if (rank->transport->ranks > 1 && rank->log.journal && !rank->is_unsaved &&
        !(is_safe(rank, &turn.at) && meeting_could_begin(rank, turn)))
        guard_abandon(rank);
    step_out(rank, convene, NULL);
}

/* ---- In session ---- */

static uint64_t carry_out(struct rank *rank, const struct motion *motion)
{
    rank->log.journal = NULL;
    rank->meetings.is_moving = true;
    uint64_t result = motions[motion->kind](rank, motion);
    rank->meetings.is_moving = false;
    return result;
}

static void serve(struct rank *rank, int host)
{
    for (;;) {
        g_autoptr(GBytes) bytes = rank->transport->broadcast(rank->transport, host, NULL);
        const struct motion *motion = g_bytes_get_data(bytes, NULL);
        if (motion->kind == MOTION_ADJOURN)
            return;
        carry_out(rank, motion);
    }
}

static void announce(struct rank *rank, const struct motion *motion)
{
    if (rank->transport->ranks == 1)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new(motion, sizeof *motion + motion->size);
    g_bytes_unref(rank->transport->broadcast(rank->transport, rank->transport->rank, bytes));
}

struct proposal {
    enum motion_kind kind;
    const void *bytes;
    size_t size;
    uint64_t result;
};

static void propose(struct rank *rank, void *context)
{
    struct proposal *proposal = context;
    struct lp *caller = rank->lp;
    g_autofree struct motion *motion = g_malloc0(sizeof *motion + proposal->size);
    motion->turn.at = caller->core.last;
    motion->turn.lp = caller->id;
    motion->now = rank->view.now;
    motion->kind = proposal->kind;
    if ((motion->size = proposal->size))
        memcpy(motion->bytes, proposal->bytes, proposal->size);
    announce(rank, motion);
    proposal->result = carry_out(rank, motion);

    rank_enter(rank, caller);
    if (rank->phase == PHASE_FINISH)
        rank->view.now = motion->now;
    rank->meetings.event.at = caller->core.last;
}

uint64_t meeting_move(fw_lp *lp, enum motion_kind kind, const void *bytes, size_t size)
{
    layer_exclusive(lp);
    if (size > FW_MAX_PAYLOAD)
        fw_fail(lp, "has %zu bytes for the other ranks; the limit is %zu", size, FW_MAX_PAYLOAD);
    struct proposal proposal = {kind, bytes, size};
    step_out(rank_of(lp), propose, &proposal);
    return proposal.result;
}

void meeting_attend(struct rank *rank)
{
    while (!all_have_come(rank))
        round_complete(rank);
    fw_id caller = rank->ballot.caller;
    rank->ballot.caller = NO_LP;
    come_to(rank, (struct turn){rank->gvt.value, caller});
    serve(rank, rank_with(&rank->placement, caller));
}

void meeting_adjourn(struct rank *rank)
{
    announce(rank, &(struct motion){.kind = MOTION_ADJOURN});
    rank->meetings.is_host = false;
    rank->afterwards &= ~AFTERWARDS_ADJOURN;
}

void meeting_take_turns(struct rank *rank, const struct lp_set *set, fw_id from,
                        void (*call)(struct rank *, struct lp *, void *), void *context)
{
    for (fw_id first = from, end; first < set->first + set->count; first = end) {
        int host = set_rank(set, first);
        end = set_stretch_end(set, first);
        if (host != rank->transport->rank) {
            serve(rank, host);
            continue;
        }
        rank->meetings.is_host = true;
        for (fw_id id = first; id < end; id++)
            call(rank, lp_at(&rank->placement, set_slot(set, id)), context);
        meeting_adjourn(rank);
    }
}
