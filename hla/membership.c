/* Joining and resigning. */
#include "hla/books.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/ownership.h"
#include "hla/retraction.h"
#include "hla/routes.h"
#include "hla/synchronization/synchronization.h"

static hla_status check_outside(fw_lp *lp)
{
    require_federate(lp);
    return federate_of(lp)->joined
               ? REFUSE(lp, HLA_FEDERATE_ALREADY_EXECUTION_MEMBER, "the federate has joined already")
               : HLA_OK;
}

hla_status hla_start_later(fw_lp *lp, fw_time time)
{
    TRY(check_outside(lp));
    if (!time_is_valid(lp, &time))
        return REFUSE(lp, HLA_INVALID_LOGICAL_TIME, "%s is not a time", TIME_TEXT(lp, time));
    if (time.integer <= lp->now.integer)
        return REFUSE(lp, HLA_LOGICAL_TIME_ALREADY_PASSED, "it asked to start at time %s, but the present is %s",
                      TIME_TEXT(lp, time), TIME_TEXT(lp, lp->now));
    fw_timer_cancel(lp, &federate_of(lp)->deadline);
    if (time.integer < final_time(lp).integer)
        federate_of(lp)->deadline = layer_timer(lp, time, MOMENT_ORDINARY, EVENT_START);
    return HLA_OK;
}

hla_status hla_join_federation_execution(fw_lp *lp, const char *federation, hla_federate *handle)
{
    TRY(check_outside(lp));
    if (federation && strcmp(federation, federation_of(lp)->name) != 0)
        return REFUSE(lp, HLA_FEDERATION_EXECUTION_DOES_NOT_EXIST, "the federation is '%s', not '%s'",
                      federation_of(lp)->name, federation);
    fw_timer_cancel(lp, &federate_of(lp)->deadline);
    federate_of(lp)->joined = true;
    synchronization_join(lp);
    if (handle)
        *handle = federate_handle(lp->id);
    return HLA_OK;
}

static bool ends_with_membership(const struct row *row, void *context)
{
    (void)context;
    return row_type_of(row) < ROW_LASTING;
}

/* Its wake-ups for the present may still fire, and its instances' handles stay used. It may join again before the
 * messages that it has had, sent or retracted are past, so it goes on remembering those. */
static void forget_everything(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    struct heap heap = layer_heap(lp);
    synchronization_resign(lp);
    names_resign(lp);
    routes_leave_all(lp);
    delivery_discard_queued(lp);
    retraction_note_resigning(lp);
    if (!table_prune(&federate->books, &heap, ends_with_membership, NULL))
        layer_out_of_memory(lp);
    if (federate->books.count == 0)
        table_clear(&federate->books, &heap);
    fw_timer_cancel(lp, &federate->deadline);
    fw_timer_cancel(lp, &federate->hold);
    *federate =
        (struct federate){.books = federate->books, .recent = federate->recent, .registered = federate->registered};
    home_keep_listening(lp);
}

static hla_status check_nothing_left_owned(fw_lp *lp, bool deletes)
{
    for (const struct row *row = NULL; (row = books_next(lp, ROW_OWNED, row));)
        if (row->words[HELD] && !(deletes && objects_may_delete(lp, row->key.id)))
            return REFUSE(lp, HLA_FEDERATE_OWNS_ATTRIBUTES, "the federate would still own attributes of %s",
                          instance_name(row->key.id).text);
    return HLA_OK;
}

static void delete_objects(fw_lp *lp)
{
    struct instances known = instances_in(lp, ROW_INSTANCE);
    for (size_t i = 0; i < known.count; i++)
        if (objects_may_delete(lp, known.items[i]))
            hla_delete_object_instance(lp, known.items[i], HLA_NO_TAG, NULL, NULL);
    instances_free(lp, known);
}

hla_status hla_resign_federation_execution(fw_lp *lp, hla_resign_action action)
{
    TRY(check_joined(lp));
    if (action < HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES || action > HLA_NO_ACTION)
        return REFUSE(lp, HLA_INVALID_RESIGN_ACTION, "%d is not a resign action", (int)action);
    bool does_both = action == HLA_DELETE_OBJECTS_THEN_DIVEST || action == HLA_CANCEL_THEN_DELETE_THEN_DIVEST;
    bool deletes = does_both || action == HLA_DELETE_OBJECTS;
    bool divests = does_both || action == HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES;

    if (action != HLA_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS && action != HLA_CANCEL_THEN_DELETE_THEN_DIVEST)
        TRY(ownership_check_not_acquiring(lp, NULL, 0, 0));
    if (!divests)
        TRY(check_nothing_left_owned(lp, deletes));

    if (!layer_is_finishing(lp)) {
        if (deletes)
            delete_objects(lp);
        ownership_resign(lp);
    }
    forget_everything(lp);
    return HLA_OK;
}
