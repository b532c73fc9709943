/* The start and finish callbacks. They run side by side until one asks to be exclusive, and in turn from there. */
#include "engine/budget.h"
#include "engine/clear.h"
#include "engine/collective.h"
#include "engine/commit.h"
#include "engine/execute.h"
#include "engine/meeting/meeting.h"
#include "engine/phases.h"
#include "engine/round.h"
#include "engine/saving.h"
#include "engine/scheduler.h"
#include "engine/undo.h"

typedef void visitor(struct rank *rank, struct lp *lp, void *context);

static void call(struct rank *rank, void *callback)
{
    void (*function)(fw_lp *) = *(void (**)(fw_lp *))callback;
    guard_enter(rank);
    if (function)
        function(&rank->view);
    guard_leave();
}

static void visit_here(struct rank *rank, const struct lp_set *set, visitor *visit, void *context)
{
    for (uint32_t number = 0; number < set->here.count; number++)
        visit(rank, set_own_lp(&rank->placement, set, number), context);
}

static void start(struct rank *rank, struct lp *lp, void *context G_GNUC_UNUSED)
{
    if (rank->budget.is_exceeded || rank->meetings.is_wanted)
        return;
    rank_enter(rank, lp);
    if (!execute_guarded(rank, call, &rank->set->type.start) && rank->failure)
        scheduler_post_failure(rank);
    budget_review(rank);
}

/* Most starts are not exclusive. So the layers' sets before their first pinned one start side by side, and if one of
 * those does ask, everything is wiped. Returns the first set that has not started. */
static uint32_t try_starting_side_by_side(struct rank *rank)
{
    const struct lp_set *sets = rank->placement.sets;
    uint32_t next = 0;
    for (; next < rank->placement.set_count && !(set_may_meet(&sets[next]) && sets[next].type.pinned); next++)
        if (set_may_meet(&sets[next]))
            visit_here(rank, &sets[next], start, NULL);
    round_settle_at(rank, &POSITION_START);
    if (!collective_max(rank->transport, rank->meetings.is_wanted))
        return next;
    rank->meetings.is_wanted = false;
    clear_all(rank);
    return 0;
}

void phase_start(struct rank *rank)
{
    bool has_guests = rank->meetings.are_possible && rank->transport->ranks > 1;
    uint32_t first = has_guests ? try_starting_side_by_side(rank) : 0;
    for (uint32_t i = 0; i < rank->placement.set_count; i++) {
        const struct lp_set *set = &rank->placement.sets[i];
        if (!set_may_meet(set))
            visit_here(rank, set, start, NULL);
        else if (i >= first)
            meeting_take_turns(rank, set, set->first, start, NULL);
    }
    if (rank->budget.is_exceeded)
        rank_break(rank, budget_describe(rank));
    round_settle(rank);
}

static const struct position finishing = {.time = INT64_MAX};

struct ending {
    fw_time time;
    char *first_failure;
    fw_id first_failed;
};

static void finish(struct rank *rank, struct lp *lp, void *context)
{
    struct ending *ending = context;
    lp->core.last = finishing;
    rank_enter(rank, lp);
    rank->view.now = ending->time;
    if (!execute_guarded(rank, call, &rank->set->type.finish) && !ending->first_failure) {
        ending->first_failure = g_steal_pointer(&rank->failure);
        ending->first_failed = lp->id;
    }
    g_clear_pointer(&rank->failure, g_free);
}

/* Each finish is saved like an event. Returns the first LP that has to wait for its turn, from which on they have been
 * undone. */
static fw_id finish_side_by_side(struct rank *rank, const struct lp_set *set, struct ending *ending)
{
    fw_id waiting = set->first + set->count;
    uint32_t begun = 0;
    commit_all(rank);
    rank->log.journal = &rank->journal;
    while (begun < set->here.count && set_own_id(set, begun) < waiting) {
        struct lp *lp = set_own_lp(&rank->placement, set, begun);
        rank_enter(rank, lp);
        bool is_saved = saving_copy_if_room(rank, &(struct event){finishing, slot_of(&rank->placement, lp)});
        if (is_saved)
            finish(rank, lp, ending);
        begun += is_saved;
        waiting = !is_saved || rank->meetings.is_wanted ? lp->id : waiting;
    }
    rank->meetings.is_wanted = false;
    waiting = ~(fw_id)collective_max(rank->transport, (fw_id)~waiting);

    for (uint32_t number = set_count_before(set, waiting); number < begun; number++)
        undo_finish(rank, set_own_lp(&rank->placement, set, number));
    if (ending->first_failed >= waiting)
        g_clear_pointer(&ending->first_failure, g_free);
    commit_all(rank);
    rank->log.journal = NULL;
    return waiting;
}

char *phase_finish(struct rank *rank, fw_time *reached)
{
    /* Without an end time, the run ends at its last event. */
    int64_t last = (int64_t)collective_max(rank->transport, (uint64_t)rank->last_committed.time);
    *reached = fw_integer(rank->end == INT64_MAX ? last : rank->end);
    rank->phase = PHASE_FINISH;
    rank->log.journal = NULL;
    struct ending ending = {*reached};
    for (uint32_t i = 0; i < rank->placement.set_count; i++) {
        const struct lp_set *set = &rank->placement.sets[i];
        if (!set_may_meet(set) || !set->type.finish)
            visit_here(rank, set, finish, &ending);
        else
            meeting_take_turns(rank, set,
                               !set->type.pinned && !rank->placement.is_gathered
                                   ? finish_side_by_side(rank, set, &ending)
                                   : set->first,
                               finish, &ending);
    }
    output_release(rank, &POSITION_NEVER);
    round_settle(rank);
    output_write(rank);
    g_autofree char *failure = ending.first_failure;
    return collective_first_message(rank->transport, ending.first_failed, failure);
}
