/* The motions that run a layer's own code on every rank, that count, and that warn. */
#include "engine/collective.h"
#include "engine/execute.h"
#include "engine/history.h"
#include "engine/meeting/meeting.h"

void meeting_apply(struct rank *rank, GVariant *act)
{
    fw_id caller;
    g_autoptr(GVariant) packed = NULL;
    g_variant_get(act, "(u@ay)", &caller, &packed);
    g_ptr_array_add(rank->meetings.acts, act);
    g_autofree void *aligned = g_malloc(g_variant_get_size(packed) + 1);
    g_variant_store(packed, aligned);
    history_free_all(rank); /* a replay would run old events on what the act has changed */
    const struct lp_set *set = set_with(&rank->placement, caller);
    set->layer->act(set->layer_context, aligned, g_variant_get_size(packed));
}

uint64_t motion_act(struct rank *rank, const struct motion *motion)
{
    GVariant *bytes = g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, motion->bytes, motion->size, 1);
    meeting_apply(rank, g_variant_ref_sink(g_variant_new("(u@ay)", motion->turn.lp, bytes)));
    return 0;
}

void layer_act(fw_lp *lp, const void *bytes, size_t size)
{
    meeting_move(lp, MOTION_ACT, bytes, size);
}

uint64_t motion_count(struct rank *rank, const struct motion *motion)
{
    return collective_sum(rank->transport, group_get(rank, *(const fw_group *)motion->bytes)->members.count);
}

uint64_t layer_count_members(fw_lp *lp, fw_group group)
{
    return meeting_move(lp, MOTION_COUNT, &group, sizeof group);
}

uint64_t motion_warn(struct rank *rank, const struct motion *motion)
{
    rank_warn(rank, motion->bytes);
    return 0;
}

void layer_warn(fw_lp *lp, const char *text)
{
    meeting_move(lp, MOTION_WARN, text, strlen(text) + 1);
}

struct poll {
    const struct motion *motion;
    GByteArray *answers;
    uint64_t sum;
};

static void ask(struct rank *rank, void *context)
{
    struct poll *poll = context;
    poll->sum += rank->set->layer->survey(&rank->view, poll->motion->bytes, poll->motion->size, poll->answers);
}

/* The LP is at the caller's position only for the call: it may yet have an event of its own there. */
void meeting_visit(struct rank *rank, struct lp *lp, struct position at, fw_time now,
                   void (*work)(struct rank *, void *), void *context)
{
    struct position last = lp->core.last;
    lp->core.last = at;
    rank_enter(rank, lp);
    rank->view.now = now;
    if (!execute_guarded(rank, work, context))
        rank_break(rank, g_steal_pointer(&rank->failure));
    lp->core.last = last;
}

uint64_t motion_survey(struct rank *rank, const struct motion *motion)
{
    const struct placement *placement = &rank->placement;
    history_free_all(rank);
    g_autoptr(GByteArray) pieces = g_byte_array_new(), answers = g_byte_array_new();
    struct poll poll = {motion, answers};
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++) {
        for (uint32_t number = 0; set_may_meet(set) && number < set->here.count;) {
            fw_id first = set_own_id(set, number);
            for (uint32_t end = set_run_end(set, number); number < end; number++)
                meeting_visit(rank, set_own_lp(placement, set, number), motion->turn.at, motion->now, ask, &poll);
            collective_add_piece(pieces, first, answers->data, answers->len);
            g_byte_array_set_size(answers, 0);
        }
    }
    g_bytes_unref(rank->meetings.answer);
    rank->meetings.answer = collective_join(rank->transport, pieces);
    return collective_sum(rank->transport, poll.sum);
}

struct survey layer_survey(fw_lp *lp, const void *question, size_t size)
{
    struct survey survey = {.sum = meeting_move(lp, MOTION_SURVEY, question, size)};
    survey.answers = g_bytes_get_data(rank_of(lp)->meetings.answer, &survey.size);
    return survey;
}
