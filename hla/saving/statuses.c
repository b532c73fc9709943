/* How far each federate has come with a save or a restore. */
#include "hla/saving/saving.h"

hla_save_status saving_save_status(const fw_lp *lp)
{
    static const hla_save_status by_phase[PHASE_OVER + 1] = {[PHASE_TOLD_TO_SAVE] = HLA_FEDERATE_INSTRUCTED_TO_SAVE,
                                                             [PHASE_SAVING] = HLA_FEDERATE_SAVING,
                                                             [PHASE_HAS_SAVED] =
                                                                 HLA_FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE};
    if (progress_of(lp)->operation != OPERATION_SAVE || !progress_of(lp)->has_begun)
        return HLA_NO_SAVE_IN_PROGRESS;
    return by_phase[federate_type_of(lp)->initiate_federate_save ? phase_of(lp) : PHASE_HAS_SAVED];
}

hla_restore_status saving_restore_status(const fw_lp *lp)
{
    static const hla_restore_status by_phase[PHASE_OVER + 1] = {
        [PHASE_IDLE] = HLA_FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN,
        [PHASE_PREPARED] = HLA_FEDERATE_PREPARED_TO_RESTORE,
        [PHASE_RESTORING] = HLA_FEDERATE_RESTORING,
        [PHASE_HAS_RESTORED] = HLA_FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE};
    const struct progress *progress = progress_of(lp);
    if (progress->operation != OPERATION_RESTORE)
        return HLA_NO_RESTORE_IN_PROGRESS;
    if (!progress->has_begun)
        return progress->requester == federate_handle(lp->id) ? HLA_FEDERATE_RESTORE_REQUEST_PENDING
                                                              : HLA_NO_RESTORE_IN_PROGRESS;
    return by_phase[federate_type_of(lp)->initiate_federate_restore ? phase_of(lp) : PHASE_HAS_RESTORED];
}

uint64_t statuses_describe(fw_lp *lp, const void *operation, GByteArray *answer)
{
    if (!federate_is_member(lp))
        return 0;
    hla_federate self = federate_handle(lp->id);
    hla_federate_save_status save = {self, saving_save_status(lp)};
    hla_federate_restore_status restore = {self, self, saving_restore_status(lp)};
    if (*(const enum operation *)operation == OPERATION_SAVE)
        g_byte_array_append(answer, (const guint8 *)&save, sizeof save);
    else
        g_byte_array_append(answer, (const guint8 *)&restore, sizeof restore);
    return 1;
}

static hla_status query(fw_lp *lp, enum operation operation, enum notice_verb verb)
{
    TRY(check_member(lp));
    if (progress_of(lp)->operation != operation)
        TRY(saving_check_idle(lp));
    struct survey survey = everywhere_ask(lp, ASK_STATUS, &operation, sizeof operation);
    notice_send(lp, lp->id, (struct notice){verb, .detail = survey.sum}, (hla_bytes){survey.answers, survey.size});
    return HLA_OK;
}

hla_status hla_query_federation_save_status(fw_lp *lp)
{
    WATCH(hla_query_federation_save_status);
    return query(lp, OPERATION_SAVE, NOTICE_SAVE_STATUSES);
}

hla_status hla_query_federation_restore_status(fw_lp *lp)
{
    WATCH(hla_query_federation_restore_status);
    return query(lp, OPERATION_RESTORE, NOTICE_RESTORE_STATUSES);
}
