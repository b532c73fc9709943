/* Counting the members of a point that is for everyone, in a tree.
 *
 * Each BLOCK federates of a large set have a teller, who is one of them. So have each BLOCK tellers, and so on. A
 * teller counts as one member of the level above for as long as it counts any itself. It reports one depth after a
 * change, so that all the changes of one depth make one note. */
#include "hla/synchronization/point.h"

enum { BLOCK = 64 };

uint32_t tellers_delay(const hla_federation *federation)
{
    uint32_t depths = 0;
    for (uint64_t span = BLOCK; span < federation_size(federation); span *= BLOCK)
        depths += 2;
    return depths;
}

/* The teller of level n is the nth federate of its block, so none has two levels. 0 if the home comes next. */
static hla_federate teller_above(const fw_lp *lp, uint32_t level)
{
    const struct federate_set *set = federation_set_with(federation_of(lp), federate_handle(lp->id));
    uint64_t span = BLOCK;
    for (uint32_t above = 0; span < federation_homes_in(set); above++, span *= BLOCK) {
        uint64_t index = lp->index / span * span + above;
        if (above >= level && index < set->count)
            return federate_handle(set->first + (fw_id)index);
    }
    return 0;
}

static void report(fw_lp *lp, uint32_t level, const char *label, bool is_counted)
{
    hla_federate teller = teller_above(lp, level);
    if (teller)
        note_send(lp, teller, (struct note){is_counted ? NOTE_COUNT_IN : NOTE_COUNT_OUT, label});
    else
        note_send_home(lp, is_counted ? NOTE_ENROL : NOTE_DONE, label);
}

void teller_enrol(fw_lp *lp, const char *label)
{
    report(lp, 0, label, true);
}

void teller_answer(fw_lp *lp, const char *label, enum note_verb answer)
{
    if (answer == NOTE_FAILED)
        note_send_home(lp, teller_above(lp, 0) ? NOTE_LIST_FAILED : NOTE_FAILED, label);
    if (answer != NOTE_FAILED || teller_above(lp, 0))
        report(lp, 0, label, false);
}

void teller_take(fw_lp *lp, const struct note *note)
{
    struct point *point = points_edit(lp, ROW_TOLD_POINTS, note->label);
    if (!point)
        point = points_add(lp, ROW_TOLD_POINTS, (struct note){.label = note->label});
    if (note->verb != NOTE_COUNT_TICK) {
        point->waiting += note->verb == NOTE_COUNT_IN ? 1 : -1;
        if (!point->ticks)
            note_send(lp, federate_handle(lp->id), (struct note){NOTE_COUNT_TICK, note->label});
        point->ticks = 1;
        return;
    }
    point->ticks = 0;
    if (point->is_counted != (point->waiting > 0))
        report(lp, lp->index % BLOCK + 1, note->label, point->is_counted = point->waiting > 0);
    if (!point->waiting)
        points_remove(lp, ROW_TOLD_POINTS, point);
}
