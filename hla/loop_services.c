/* Evoking, enabling and disabling callbacks. Evoking runs on the main loop's stack. */
#include "hla/loop.h"
#include "hla/loop_state.h"

static void come_back_empty(const fw_lp *lp, struct loop_runner *runner)
{
    federate_of(lp)->has_edited_books = false;
    runner->came_back_empty = true;
    runner->activity.send_count = layer_send_count(lp);
    memcpy(runner->activity.federate, federate_of(lp), sizeof runner->activity.federate);
}

/* Whether its last evoke gave no callback, and it has done nothing since. Queries and output count as nothing. */
static bool is_idling(const fw_lp *lp, const struct loop_runner *runner)
{
    return runner->came_back_empty && runner->activity.send_count == layer_send_count(lp) &&
           memcmp(runner->activity.federate, (const char *)federate_of(lp), sizeof runner->activity.federate) == 0;
}

void loop_overlook_sends(fw_lp *lp, uint64_t since)
{
    if (federate_type_of(lp)->main_loop)
        runner_of(lp)->activity.send_count += layer_send_count(lp) - since;
}

static bool awaits_answer(const struct federate *federate)
{
    return federate->request || federate->regulation == MODE_PENDING || federate->constraint == MODE_PENDING;
}

/* A save or a restore begins when the present holds nothing more, and a hold must not delay it. */
static void start_polling(fw_lp *lp, struct loop *loop)
{
    bool is_stopped = federate_of(lp)->joined && !federate_of(lp)->may_call;
    if (!loop->poll_timer_is_set || is_stopped)
        layer_timer(lp, lp->now, is_stopped ? MOMENT_ORDINARY : MOMENT_LATE, EVENT_PRESENT_IS_OVER);
    loop->polls = loop->poll_timer_is_set = true;
}

static hla_status evoke_while_disabled(fw_lp *lp, struct loop_runner *runner)
{
    if (is_idling(lp, runner))
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "it would wait for ever, since callbacks are disabled");
    come_back_empty(lp, runner);
    return HLA_OK;
}

void loop_leave_if_finishing(fw_lp *lp)
{
    if (layer_is_finishing(lp) && stack_running)
        fiber_give_way(&stack_running->fiber); /* and nothing resumes it */
}

static hla_status evoke(fw_lp *lp, enum evoking evoking, bool *called)
{
    require_federate(lp);
    if (called)
        *called = false;
    if (G_UNLIKELY(!stack_running))
        return REFUSE(lp, HLA_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK, "only a main loop can evoke callbacks");
    loop_leave_if_finishing(lp);
    struct loop *loop = loop_of(lp);
    struct loop_runner *runner = runner_of(lp);
    if (G_UNLIKELY(loop->is_disabled))
        return evoke_while_disabled(lp, runner);
    if (G_UNLIKELY(!awaits_answer(federate_of(lp))) && !is_idling(lp, runner))
        start_polling(lp, loop);

    loop->evoking = evoking == EVOKING_MANY && federate_of(lp)->request ? EVOKING_MANY_TO_GRANT : evoking;
    runner->came_back_empty = false;
    fiber_give_way(&stack_running->fiber);

    if (G_UNLIKELY(layer_is_finishing(lp)))
        return REFUSE(lp, HLA_END_OF_RUN, "the run has ended");
    if (G_UNLIKELY(!loop->has_called))
        come_back_empty(lp, runner);
    if (called)
        *called = loop->has_called;
    loop->has_called = false;
    return HLA_OK;
}

hla_status hla_evoke_callback(fw_lp *lp, bool *called)
{
    return evoke(lp, EVOKING_ONE, called);
}

hla_status hla_evoke_multiple_callbacks(fw_lp *lp, bool *called)
{
    return evoke(lp, EVOKING_MANY, called);
}

/* The loop does not stop while callbacks are disabled, so no event finds it so, and nothing needs queueing. */
hla_status hla_disable_callbacks(fw_lp *lp)
{
    WATCH(hla_disable_callbacks);
    require_federate(lp);
    if (!runner_of(lp))
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "without a main loop, nothing could enable callbacks again");
    loop_of(lp)->is_disabled = true;
    return HLA_OK;
}

hla_status hla_enable_callbacks(fw_lp *lp)
{
    WATCH(hla_enable_callbacks);
    require_federate(lp);
    struct loop_runner *runner = runner_of(lp);
    if (runner && loop_of(lp)->is_disabled)
        loop_of(lp)->is_disabled = runner->came_back_empty = false;
    return HLA_OK;
}
