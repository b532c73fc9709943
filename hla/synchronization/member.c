/* The services and callbacks of synchronization points. */
#include "hla/routes.h"
#include "hla/synchronization/point.h"
#include "hla/synchronization/synchronization.h"

static void give_answer(fw_lp *lp, const struct point *point, enum note_verb answer)
{
    const char *label = note_read(point->note).label;
    if (point->is_counted)
        teller_answer(lp, label, answer);
    else
        note_send_home(lp, answer, label);
}

void synchronization_join(fw_lp *lp)
{
    if (layer_is_finishing(lp) || federate_type_of(lp)->is_observer)
        return;
    layer_join(lp, GROUP_OF_MEMBERS, false);
    if (!layer_is_starting(lp)) /* before the first event no point is open */
        note_multicast(lp, GROUP_OF_HOSTS, (struct note){NOTE_JOINED, ""});
}

void synchronization_resign(fw_lp *lp)
{
    layer_leave(lp, GROUP_OF_MEMBERS);
    for (struct point *point; (point = points_first(lp, ROW_POINTS));) {
        if (point->answer == NOTE_FAILED && !layer_is_finishing(lp))
            note_send_home(lp, NOTE_UNFAIL, note_read(point->note).label);
        else if (!point->answer && !layer_is_finishing(lp))
            give_answer(lp, point, NOTE_DONE);
        points_remove(lp, ROW_POINTS, point);
    }
}

/* A federate that joins while the announcement is under way gets it twice. */
static void take_announcement(fw_lp *lp, const struct note *note)
{
    bool is_news = federate_of(lp)->joined && !points_edit(lp, ROW_POINTS, note->label);
    bool is_to_all = note->verb == NOTE_ANNOUNCE_TO_ALL;
    if (is_news && is_to_all)
        teller_enrol(lp, note->label);
    else if (!is_news && !is_to_all)
        note_send_home(lp, NOTE_DONE, note->label);
    if (!is_news)
        return;
    points_add(lp, ROW_POINTS, (struct note){.label = note->label})->is_counted = is_to_all;
    CALL_BACK(lp, announce_synchronization_point, note->label, note->tag);
}

static void take_completion(fw_lp *lp, const struct note *note)
{
    struct point *point = points_edit(lp, ROW_POINTS, note->label);
    if (!point)
        return;
    points_remove(lp, ROW_POINTS, point);
    CALL_BACK(lp, federation_synchronized, note->label, note->federates, note->count);
}

void synchronization_accept(fw_lp *lp, const fw_event *event)
{
    struct note note = note_read(event->data);
    if (note.verb < NOTE_COUNT_IN) {
        host_take(lp, federate_handle(event->sender), &note);
    } else if (note.verb < NOTE_PROBE) {
        teller_take(lp, &note);
    } else if (note.verb == NOTE_ANNOUNCE || note.verb == NOTE_ANNOUNCE_TO_ALL) {
        take_announcement(lp, &note);
    } else if (note.verb == NOTE_SYNCHRONIZED) {
        take_completion(lp, &note);
    } else if (!federate_of(lp)->joined) {
        if (note.verb == NOTE_PROBE)
            note_send_home(lp, NOTE_ABSENT, note.label);
    } else if (note.verb == NOTE_SUCCEEDED) {
        CALL_BACK(lp, synchronization_point_registration_succeeded, note.label);
    } else if (note.verb != NOTE_PROBE) {
        CALL_BACK(lp, synchronization_point_registration_failed, note.label,
                  note.verb == NOTE_NOT_UNIQUE ? HLA_SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE
                                               : HLA_SYNCHRONIZATION_SET_MEMBER_NOT_JOINED);
    }
}

hla_status hla_register_federation_synchronization_point(fw_lp *lp, const char *label, hla_bytes tag,
                                                         const hla_federate *set, size_t count)
{
    WATCH(hla_register_federation_synchronization_point, label, tag, set, count);
    TRY(check_joined(lp));
    for (size_t i = 0; i < count; i++)
        if (!federation_set_with(federation_of(lp), set[i]))
            return REFUSE(lp, HLA_INVALID_FEDERATE_HANDLE, "the set has %u, which is no federate's handle", set[i]);
    struct note note = {NOTE_REGISTER, label, tag, set, count};
    if (!note_fits(&note))
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "the label, tag and set are larger than the limit of 1 GiB");
    note_send(lp, federation_home_of(federation_of(lp), label), note);
    return HLA_OK;
}

hla_status hla_synchronization_point_achieved(fw_lp *lp, const char *label, bool successfully)
{
    WATCH(hla_synchronization_point_achieved, label, successfully);
    TRY(check_joined(lp));
    struct point *point = points_edit(lp, ROW_POINTS, label);
    if (!point || point->answer)
        return REFUSE(lp, HLA_SYNCHRONIZATION_POINT_LABEL_NOT_ANNOUNCED, "the point '%s' %s", label,
                      point ? "has been achieved already" : "has not been announced to the federate");
    point->answer = successfully ? NOTE_DONE : NOTE_FAILED;
    give_answer(lp, point, point->answer);
    return HLA_OK;
}
