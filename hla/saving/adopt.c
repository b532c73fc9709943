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
    type->start = start;
    set->layer.wants_wake = wants_wake;
    if (set->type.initiate_federate_save)
        type->event = take_event;
    if (keeps_own_state(&set->type)) {
        set->layer.before_restore = baggage_pack;
        set->layer.after_restore = baggage_unpack;
    }
}
