/* What saving adds to a federate's LP. Only a type that answers for its own saves has anything added to its events. */
#include "hla/saving/saving.h"

static const struct federate_set *set_of(const fw_lp *lp)
{
    return layer_context(lp);
}

static void start(fw_lp *lp)
{
    saving_start(lp);
    set_of(lp)->unsaved.start(lp);
}

static void take_event(fw_lp *lp, const fw_event *event)
{
    set_of(lp)->unsaved.event(lp, event);
    if (G_UNLIKELY(progress_of(lp)->is_postponed))
        save_watch(lp);
}

static const char *why_postponed(const fw_lp *lp)
{
    return keeper_blame(lp, progress_of(lp)->awaited, "was constrained, and had asked for no advance");
}

/* A save that the user counts on must not be left out in silence. */
static void warn_of_what_is_undone(fw_lp *lp)
{
    const struct appointment *missed = schedule_missed(lp);
    bool is_postponed = progress_of(lp)->is_postponed;
    if (!missed && !is_postponed)
        return;
    layer_exclusive(lp);
    g_autofree char *warning =
        is_postponed
            ? g_strdup_printf("a save of the federation was postponed until the run had ended: %s", why_postponed(lp))
            : g_strdup_printf("the run ended before the %s '%s', which was scheduled for the end of time %s",
                              missed->operation == OPERATION_SAVE ? "save" : "restore", missed->label,
                              TIME_TEXT(lp, missed->at));
    layer_warn(lp, warning);
}

static void finish(fw_lp *lp)
{
    if (is_keeper(lp))
        warn_of_what_is_undone(lp);
    if (set_of(lp)->unsaved.finish)
        set_of(lp)->unsaved.finish(lp);
}

static char *describe_hold(fw_lp *lp, fw_time time)
{
    g_autofree char *text = federate_layer.describe_hold(lp, time);
    return text && progress_of(lp)->is_postponed
               ? g_strdup_printf("%s. A save has been postponed, since %s", text, why_postponed(lp))
               : g_steal_pointer(&text);
}

static bool wants_wake(fw_lp *lp)
{
    return progress_of(lp)->operation ? is_keeper(lp) : set_of(lp)->unsaved.wants_wake(lp);
}

/* A pinned keeper would wait for GVT at each report. */
static bool is_better_keeper(const struct federate_set *set, const struct federate_set *keeper)
{
    return !keeper || keeper->type.is_observer || (keeper->type.pinned && !set->type.pinned && !set->type.is_observer);
}

void saving_adopt(struct federate_set *set, fw_lp_type *type)
{
    schedule_check_set(set);
    if (is_better_keeper(set, set->federation->keeper))
        set->federation->keeper = set;
    set->unsaved.start = type->start;
    set->unsaved.event = type->event;
    set->unsaved.wants_wake = set->layer.wants_wake;
    set->unsaved.finish = type->finish;
    type->start = start;
    type->finish = finish;
    set->layer.describe_hold = describe_hold;
    set->layer.wants_wake = wants_wake;
    if (set->type.initiate_federate_save)
        type->event = take_event;
    if (keeps_own_state(&set->type)) {
        set->layer.before_restore = baggage_pack;
        set->layer.after_restore = baggage_unpack;
    }
}
