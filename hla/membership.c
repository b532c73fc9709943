/* Joining and resigning. */
#include "hla/books.h"
#include "hla/delivery.h"
#include "hla/objects.h"
#include "hla/retraction.h"
#include "hla/routes.h"

hla_status hla_join_federation_execution(fw_lp *lp, const char *federation, hla_federate *handle)
{
    require_federate(lp);
    if (federate_of(lp)->joined)
        return REFUSE(lp, HLA_FEDERATE_ALREADY_EXECUTION_MEMBER, "the federate has joined already");
    if (federation && strcmp(federation, federation_of(lp)->name) != 0)
        return REFUSE(lp, HLA_FEDERATION_EXECUTION_DOES_NOT_EXIST, "the federation is '%s', not '%s'",
                      federation_of(lp)->name, federation);
    federate_of(lp)->joined = true;
    if (handle)
        *handle = federate_handle(lp->id);
    return HLA_OK;
}

/* Its wake-ups for the present may still fire, and its instances' handles stay used. It may join again before the
 * messages that it has had, sent or retracted are past, so it goes on remembering those. */
static void forget_everything(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    struct heap heap = layer_heap(lp);
    routes_leave_all(lp);
    delivery_discard_queued(lp);
    retraction_note_resigning(lp);
    table_clear(&federate->books, &heap);
    fw_timer_cancel(lp, &federate->deadline);
    fw_timer_cancel(lp, &federate->hold);
    *federate = (struct federate){.recent = federate->recent, .registered = federate->registered};
}

hla_status hla_resign_federation_execution(fw_lp *lp, hla_resign_action action)
{
    TRY(check_joined(lp));
    if (action < HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES || action > HLA_NO_ACTION)
        return REFUSE(lp, HLA_INVALID_RESIGN_ACTION, "%d is not a resign action", (int)action);
    bool does_both = action == HLA_DELETE_OBJECTS_THEN_DIVEST || action == HLA_CANCEL_THEN_DELETE_THEN_DIVEST;
    bool deletes = does_both || action == HLA_DELETE_OBJECTS;
    bool divests = does_both || action == HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES;

    g_autoptr(GArray) owned = objects_with_owned_attributes(lp);
    const hla_instance *instances = (const hla_instance *)owned->data;
    for (guint i = 0; !divests && i < owned->len; i++)
        if (!deletes || !objects_may_delete(lp, instances[i]))
            return REFUSE(lp, HLA_FEDERATE_OWNS_ATTRIBUTES, "the federate would still own attributes of %s",
                          instance_name(instances[i]).text);
    for (guint i = 0; deletes && !layer_is_finishing(lp) && i < owned->len; i++)
        if (objects_may_delete(lp, instances[i]))
            hla_delete_object_instance(lp, instances[i], HLA_NO_TAG, NULL, NULL);
    forget_everything(lp);
    return HLA_OK;
}
