#undef _FORTIFY_SOURCE /* its longjmp refuses to go from one stack to another */
#include "engine/execute.h"

static char *describe_failure(const struct rank *rank, const char *cause)
{
    const fw_lp *lp = &rank->view;
    const struct lp_set *set = rank->set;
    /* A layer's kinds mean nothing to its users. */
    g_autofree char *event = rank->phase == PHASE_EVENTS && !set->layer && !rank->replaying
                                 ? g_strdup_printf(", in an event of kind %u from LP %u", rank->event->kind,
                                                   position_sender(&rank->event->at))
                                 : g_strdup("");
    return g_strdup_printf("%s %s[%u] (LP %u) at time %s%s: %s", set->layer ? set->layer->noun : set->type.name,
                           set->name, lp->index, lp->id, fw_time_to_text(lp->time_type, lp->now).text, event, cause);
}

bool execute_guarded(struct rank *rank, void (*work)(struct rank *rank, void *context), void *context)
{
    jmp_buf escape, *outer = rank->escape;
    rank->escape = &escape;
    if (_setjmp(escape)) {
        size_t overflowed_stack = stack_note_escape();
        rank->escape = outer;
        g_autofree char *cause = guard_explain(rank, overflowed_stack);
        if (cause)
            rank->failure = describe_failure(rank, cause);
        return false;
    }
    work(rank, context);
    rank->escape = outer;
    return true;
}

void fw_fail(fw_lp *lp, const char *format, ...)
{
    struct rank *rank = rank_of(lp);
    va_list arguments;
    va_start(arguments, format);
    char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    guard_leave(); /* only now, since the model's arguments may be bad pointers */
    rank->failure = describe_failure(rank, cause);
    g_free(cause);
    _longjmp(*rank->escape, 1);
}
