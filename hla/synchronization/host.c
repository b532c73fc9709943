/* A point at its home. */
#include "hla/routes.h"
#include "hla/synchronization/point.h"

#include <stdlib.h>

/* A note takes one depth, so answers come at the second. Ties there go by sender, so the home waits for a third. */
enum { TICKS_FOR_ANSWERS = 3 };

static void tell(fw_lp *lp, hla_federate to, enum note_verb verb, const struct point *point)
{
    struct note kept = note_read(point->note);
    note_send(lp, to, (struct note){verb, kept.label, verb == NOTE_ANNOUNCE ? kept.tag : HLA_NO_TAG});
}

static void await_answers(fw_lp *lp, struct point *point)
{
    point->ticks = TICKS_FOR_ANSWERS + (point->is_announced ? tellers_delay(federation_of(lp)) : 0);
    tell(lp, federate_handle(lp->id), NOTE_TICK, point);
}

static void announce(fw_lp *lp, struct point *point)
{
    struct note kept = note_read(point->note);
    point->is_announced = true;
    point->waiting = (uint32_t)kept.count;
    tell(lp, point->registrar, NOTE_SUCCEEDED, point);
    for (size_t i = 0; i < kept.count; i++)
        tell(lp, kept.federates[i], NOTE_ANNOUNCE, point);
    if (kept.count)
        return;
    kept.verb = NOTE_ANNOUNCE_TO_ALL;
    note_multicast(lp, GROUP_OF_MEMBERS, kept);
    layer_join(lp, GROUP_OF_HOSTS, false);
    await_answers(lp, point);
}

static void open_point(fw_lp *lp, hla_federate registrar, const struct note *note)
{
    struct point *point = points_add(lp, ROW_HOSTED_POINTS, *note);
    point->registrar = registrar;
    for (size_t i = 0; i < note->count; i++)
        tell(lp, note->federates[i], NOTE_PROBE, point);
    (note->count ? await_answers : announce)(lp, point);
}

static void welcome(fw_lp *lp, hla_federate joiner)
{
    for (struct point *point = points_first(lp, ROW_HOSTED_POINTS); point; point = point->next) {
        if (note_read(point->note).count)
            continue;
        layer_will_write(lp, &point->waiting, sizeof point->waiting);
        point->waiting++;
        tell(lp, joiner, NOTE_ANNOUNCE, point);
    }
}

static int compare_federates(const void *a, const void *b)
{
    return (*(const hla_federate *)a > *(const hla_federate *)b) -
           (*(const hla_federate *)a < *(const hla_federate *)b);
}

/* Each member of a set gets a copy of the list of those who failed, unless all the copies would cost more than an event
 * for every federate. Those outside the set pass over the note. */
static bool is_for_everyone(const fw_lp *lp, size_t members, size_t failed)
{
    enum { HANDLES_FOR_AN_EVENT = 64 };
    return !members || members * failed / HANDLES_FOR_AN_EVENT > federation_size(federation_of(lp));
}

static void complete(fw_lp *lp, struct point *point)
{
    struct note kept = note_read(point->note);
    hla_federate *failed = layer_allocate(lp, (point->failed.count + 1) * sizeof *failed);
    struct note note = {NOTE_SYNCHRONIZED, kept.label, .federates = failed};
    for (const struct row *row = NULL; (row = table_next(&point->failed, row));)
        failed[note.count++] = (hla_federate)row->key.id;
    qsort(failed, note.count, sizeof *failed, compare_federates);
    if (is_for_everyone(lp, kept.count, note.count))
        note_multicast(lp, GROUP_OF_MEMBERS, note);
    else
        for (size_t i = 0; i < kept.count; i++)
            note_send(lp, kept.federates[i], note);
    layer_free(lp, failed);
}

static void close_point(fw_lp *lp, struct point *point)
{
    points_remove(lp, ROW_HOSTED_POINTS, point);
    if (!points_first(lp, ROW_HOSTED_POINTS))
        layer_leave(lp, GROUP_OF_HOSTS);
}

static void count(fw_lp *lp, struct point *point, hla_federate sender, enum note_verb verb)
{
    struct key key = {sender, 1};
    struct heap heap = layer_heap(lp);
    if (verb == NOTE_TICK && --point->ticks)
        tell(lp, sender, NOTE_TICK, point);
    else if (verb == NOTE_FAILED || verb == NOTE_LIST_FAILED)
        edit_row(lp, &point->failed, key);
    else if (verb == NOTE_UNFAIL && table_find(&point->failed, key))
        table_remove(&point->failed, &heap, table_find(&point->failed, key));
    point->waiting += verb == NOTE_ENROL || verb == NOTE_ABSENT;
    point->waiting -= verb == NOTE_DONE || verb == NOTE_FAILED;
}

/* Before the announcement `waiting` counts the absent, and after it those who have yet to achieve the point. */
static void move_on(fw_lp *lp, struct point *point)
{
    if (point->ticks || (point->is_announced && point->waiting))
        return;
    if (point->is_announced) {
        complete(lp, point);
        close_point(lp, point);
    } else if (point->waiting) {
        tell(lp, point->registrar, NOTE_NOT_JOINED, point);
        close_point(lp, point);
    } else {
        announce(lp, point);
    }
}

void host_take(fw_lp *lp, hla_federate sender, const struct note *note)
{
    struct point *point = points_edit(lp, ROW_HOSTED_POINTS, note->label);
    if (note->verb == NOTE_JOINED) {
        welcome(lp, sender);
    } else if (note->verb == NOTE_REGISTER) {
        if (point)
            tell(lp, sender, NOTE_NOT_UNIQUE, point);
        else
            open_point(lp, sender, note);
    } else if (point) {
        count(lp, point, sender, note->verb);
        move_on(lp, point);
    }
}
