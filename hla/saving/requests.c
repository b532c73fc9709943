/* Asking for a save or a restore, and aborting one. */
#include "hla/clock.h"
#include "hla/saving/saving.h"

hla_status saving_check_idle(fw_lp *lp)
{
    const struct progress *progress = progress_of(lp);
    if (progress->operation == OPERATION_SAVE)
        return REFUSE(lp, HLA_SAVE_IN_PROGRESS, "the federation is being saved as '%s'", progress->label);
    if (progress->operation == OPERATION_RESTORE)
        return REFUSE(lp, HLA_RESTORE_IN_PROGRESS, "the federation is being restored from '%s'", progress->label);
    return HLA_OK;
}

static hla_status check_request(fw_lp *lp, const char *label)
{
    TRY(check_member(lp));
    TRY(saving_check_idle(lp));
    TRY(check_text(lp, "the label", label));
    return layer_is_finishing(lp) ? REFUSE(lp, HLA_END_OF_RUN, "the run has ended") : HLA_OK;
}

static hla_status check_save_time(fw_lp *lp, fw_time *time)
{
    if (!time_is_valid(lp, time))
        return REFUSE(lp, HLA_INVALID_LOGICAL_TIME, "%s is not a time", TIME_TEXT(lp, *time));
    if (time->integer < federate_of(lp)->time.integer)
        return REFUSE(lp, HLA_LOGICAL_TIME_ALREADY_PASSED, "it asked for a save at time %s, but is at %s",
                      TIME_TEXT(lp, *time), TIME_TEXT(lp, federate_of(lp)->time));
    if (time->integer < lp->now.integer)
        return REFUSE(lp, HLA_FEDERATE_UNABLE_TO_USE_TIME, "it asked for a save at time %s, but the present is %s",
                      TIME_TEXT(lp, *time), TIME_TEXT(lp, lp->now));
    return HLA_OK;
}

static hla_status request(fw_lp *lp, struct progress progress)
{
    progress.number++;
    progress.requester = federate_handle(lp->id);
    progress.is_timed = progress.is_postponed = false;
    progress_set(lp, &progress);
    keeper_tell(lp, NOTICE_LOOK, 0, 0);
    return HLA_OK;
}

hla_status hla_request_federation_save(fw_lp *lp, const char *label, const fw_time *time)
{
    WATCH(hla_request_federation_save, label, time);
    TRY(check_request(lp, label));
    struct progress progress = *progress_of(lp);
    if (time) {
        progress.next_time = *time;
        TRY(check_save_time(lp, &progress.next_time));
    }
    progress.operation = time ? OPERATION_NONE : OPERATION_SAVE;
    progress.label = time ? NULL : label;
    progress.next_label = time ? label : NULL;
    progress.next_is_timed = true;
    return request(lp, progress);
}

hla_status hla_request_federation_restore(fw_lp *lp, const char *label)
{
    WATCH(hla_request_federation_restore, label);
    TRY(check_request(lp, label));
    struct progress progress = *progress_of(lp);
    progress.operation = OPERATION_RESTORE;
    progress.label = label;
    return request(lp, progress);
}

static hla_status abort_operation(fw_lp *lp, enum operation operation, hla_status otherwise)
{
    TRY(check_member(lp));
    struct progress progress = *progress_of(lp);
    if (operation == OPERATION_SAVE && !progress.operation && progress.next_label && !progress.next_is_timed) {
        progress.operation = OPERATION_SAVE; /* it has been postponed */
        progress.label = g_steal_pointer(&progress.next_label);
        progress_set(lp, &progress);
    }
    if (progress.operation != operation)
        return REFUSE(lp, otherwise, "there is nothing to abort");
    if (!layer_is_finishing(lp))
        outcome_fail(lp, HLA_SAVE_ABORTED, HLA_RESTORE_ABORTED,
                     keeper_blame(lp, federate_handle(lp->id), "aborted it"));
    return HLA_OK;
}

hla_status hla_abort_federation_save(fw_lp *lp)
{
    WATCH(hla_abort_federation_save);
    return abort_operation(lp, OPERATION_SAVE, HLA_SAVE_NOT_IN_PROGRESS);
}

hla_status hla_abort_federation_restore(fw_lp *lp)
{
    WATCH(hla_abort_federation_restore);
    return abort_operation(lp, OPERATION_RESTORE, HLA_RESTORE_NOT_IN_PROGRESS);
}
