/* Joining and resigning. */
#include "hla/books.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/modules.h"
#include "hla/management/management.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/ownership.h"
#include "hla/retraction.h"
#include "hla/routes.h"
#include "hla/saving/saving.h"
#include "hla/synchronization/synchronization.h"

#include <fedwarp/fom_tables.h>

/* The ids of ROW_MEMBER, which are there only if the federate has made a choice. */
enum { MEMBER_TYPE, MEMBER_DIRECTIVE };

static hla_status check_outside(fw_lp *lp)
{
    require_federate(lp);
    return federate_of(lp)->joined
               ? REFUSE(lp, HLA_FEDERATE_ALREADY_EXECUTION_MEMBER, "the federate has joined already")
               : HLA_OK;
}

hla_status hla_start_later(fw_lp *lp, fw_time time)
{
    WATCH(hla_start_later, time);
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
    WATCH(hla_join_federation_execution, federation, handle);
    return hla_join_federation_execution_with_modules(lp, NULL, federation, NULL, 0, handle);
}

hla_status hla_join_federation_execution_with_modules(fw_lp *lp, const char *type, const char *federation,
                                                      const fom_source *modules, size_t count, hla_federate *handle)
{
    WATCH(hla_join_federation_execution_with_modules, type, federation, modules, count, handle);
    TRY(check_outside(lp));
    TRY(executions_find(lp, federation));
    TRY(saving_check_idle(lp));
    if (type)
        TRY(check_text(lp, "the federate type", type));
    TRY(modules_add(lp, modules, count));
    struct federate *federate = federate_of(lp);
    fw_timer_cancel(lp, &federate->deadline);
    federate->joined = federate->may_call = true;
    if (type) {
        char *copy = memcpy(layer_allocate(lp, strlen(type) + 1), type, strlen(type) + 1);
        books_edit(lp, ROW_MEMBER, MEMBER_TYPE, 0)->pointer = copy;
    }
    synchronization_join(lp);
    management_join(lp, modules, count);
    if (handle)
        *handle = federate_handle(lp->id);
    return HLA_OK;
}

const char *membership_type(const fw_lp *lp)
{
    const struct row *row = books_find(lp, ROW_MEMBER, MEMBER_TYPE, 0);
    const char *type = row ? row->pointer : federate_type_of(lp)->name;
    return type ? type : "";
}

/* ---- The automatic resign directive ---- */

static hla_status check_action(fw_lp *lp, hla_resign_action action)
{
    return action >= HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES && action <= HLA_NO_ACTION
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_RESIGN_ACTION, "%d is not a resign action", (int)action);
}

hla_resign_action membership_directive(const fw_lp *lp)
{
    static const char *const words[] = {"UnconditionallyDivestAttributes",    "DeleteObjects",
                                        "CancelPendingOwnershipAcquisitions", "DeleteObjectsThenDivest",
                                        "CancelThenDeleteThenDivest",         "NoAction"};
    const struct row *row = books_find(lp, ROW_MEMBER, MEMBER_DIRECTIVE, 0);
    if (row)
        return (hla_resign_action)row->words[0];
    const char *word = fom_text(fom_column(fom_table(federation_of(lp)->fom, "switches"), "automaticResignAction"));
    for (size_t action = 0; word && action < G_N_ELEMENTS(words); action++)
        if (strcmp(word, words[action]) == 0)
            return (hla_resign_action)action;
    return HLA_CANCEL_THEN_DELETE_THEN_DIVEST;
}

hla_status hla_get_automatic_resign_directive(fw_lp *lp, hla_resign_action *action)
{
    WATCH(hla_get_automatic_resign_directive, action);
    TRY(check_member(lp));
    *action = membership_directive(lp);
    return HLA_OK;
}

hla_status hla_set_automatic_resign_directive(fw_lp *lp, hla_resign_action action)
{
    WATCH(hla_set_automatic_resign_directive, action);
    TRY(check_joined(lp));
    TRY(check_action(lp, action));
    books_edit(lp, ROW_MEMBER, MEMBER_DIRECTIVE, 0)->words[0] = action;
    return HLA_OK;
}

/* ---- Resigning ---- */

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
    management_resign(lp);
    synchronization_resign(lp);
    names_resign(lp);
    const struct row *type = books_find(lp, ROW_MEMBER, MEMBER_TYPE, 0);
    if (type)
        layer_free(lp, type->pointer);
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

static bool action_deletes(hla_resign_action action)
{
    return action == HLA_DELETE_OBJECTS || action == HLA_DELETE_OBJECTS_THEN_DIVEST ||
           action == HLA_CANCEL_THEN_DELETE_THEN_DIVEST;
}

void membership_end(fw_lp *lp, hla_resign_action action)
{
    if (federation_of(lp)->witness == federate_handle(lp->id))
        executions_dismiss_witness(lp);
    saving_resign(lp);
    if (!layer_is_finishing(lp)) {
        if (action_deletes(action))
            delete_objects(lp);
        ownership_resign(lp);
    }
    forget_everything(lp);
}

void membership_expel(fw_lp *lp, hla_resign_action action, const char *reason)
{
    membership_end(lp, action);
    CALL_BACK(lp, federate_resigned, reason);
}

hla_status hla_resign_federation_execution(fw_lp *lp, hla_resign_action action)
{
    WATCH(hla_resign_federation_execution, action);
    TRY(check_member(lp));
    TRY(check_action(lp, action));
    if (action != HLA_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS && action != HLA_CANCEL_THEN_DELETE_THEN_DIVEST)
        TRY(ownership_check_not_acquiring(lp, NULL, 0, 0));
    if (action == HLA_DELETE_OBJECTS || action == HLA_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS || action == HLA_NO_ACTION)
        TRY(check_nothing_left_owned(lp, action_deletes(action)));
    membership_end(lp, action);
    return HLA_OK;
}
