/* A federate's part in a save or a restore: its callbacks, its answers, and the place for its own state. */
#include "hla/saving/saving.h"

enum { NUMBER = 1 }; /* the column of SAVING_PHASE beside the phase */
enum { SIZE = 1 };   /* the column of SAVING_STATE beside the pointer */

static struct notice *draft(fw_lp *lp, struct notice notice, size_t text_size)
{
    return memcpy(layer_draft(lp, sizeof notice + text_size), &notice, sizeof notice);
}

void notice_send(fw_lp *lp, fw_id to, struct notice notice, hla_bytes text)
{
    struct notice *whole = draft(lp, notice, text.size);
    if (text.size)
        memcpy(whole->text, text.data, text.size);
    if (!layer_is_finishing(lp))
        layer_send(lp, to, EVENT_SAVING, whole, sizeof notice + text.size);
}

void notice_send_labelled(fw_lp *lp, fw_id to, enum notice_verb verb, const char *label, const char *text)
{
    size_t size = strlen(label) + strlen(text) + 2;
    struct notice *whole = draft(lp, (struct notice){verb}, size);
    g_stpcpy(g_stpcpy(whole->text, label) + 1, text);
    layer_send(lp, to, EVENT_SAVING, whole, sizeof *whole + size);
}

/* ---- Its own state ---- */

hla_bytes member_state(const fw_lp *lp)
{
    const struct row *row = books_find(lp, ROW_SAVING, 0, SAVING_STATE);
    return row ? (hla_bytes){row->pointer, row->words[SIZE]} : (hla_bytes){0};
}

void member_set_state(fw_lp *lp, hla_bytes state)
{
    void *copy = state.size ? memcpy(layer_allocate(lp, state.size), state.data, state.size) : NULL;
    if (member_state(lp).size)
        layer_free(lp, (void *)member_state(lp).data);
    books_link(lp, ROW_SAVING, 0, SAVING_STATE, NULL, copy);
    if (copy)
        books_edit(lp, ROW_SAVING, 0, SAVING_STATE)->words[SIZE] = state.size;
}

/* ---- Callbacks ---- */

static void enter(fw_lp *lp, enum phase phase)
{
    if (phase == PHASE_IDLE)
        books_remove(lp, ROW_SAVING, 0, SAVING_PHASE);
    else
        books_edit(lp, ROW_SAVING, 0, SAVING_PHASE)->words[0] = phase;
}

static void instruct(fw_lp *lp, const struct notice *notice)
{
    const struct progress progress = *progress_of(lp);
    if (notice->number != progress.number)
        return;
    books_edit(lp, ROW_SAVING, 0, SAVING_PHASE)->words[NUMBER] = notice->number;
    if (notice->verb == NOTICE_SAVE) {
        enter(lp, PHASE_TOLD_TO_SAVE);
        CALL_BACK(lp, initiate_federate_save, progress.label, progress.is_timed ? &progress.time : NULL);
        return;
    }
    bool answers = federate_type_of(lp)->initiate_federate_restore;
    enter(lp, answers ? PHASE_PREPARED : PHASE_HAS_RESTORED);
    CALL_BACK(lp, federation_restore_begun);
    if (!answers || notice->number != progress_of(lp)->number)
        return;
    enter(lp, PHASE_RESTORING);
    const char *name = federation_name_of(lp);
    char *copy = memcpy(layer_allocate(lp, strlen(name) + 1), name, strlen(name) + 1);
    CALL_BACK(lp, initiate_federate_restore, progress.label, copy, federate_handle(lp->id));
    layer_free(lp, copy);
}

static void end(fw_lp *lp, const struct notice *notice)
{
    enter(lp, notice->verb >= NOTICE_RESTORED ? PHASE_OVER : PHASE_IDLE);
    explain_refusal(lp, "%s", notice->text);
    if (notice->verb == NOTICE_SAVED)
        CALL_BACK(lp, federation_saved);
    else if (notice->verb == NOTICE_NOT_SAVED)
        CALL_BACK(lp, federation_not_saved, (hla_save_failure)notice->detail);
    else if (notice->verb == NOTICE_RESTORED)
        CALL_BACK(lp, federation_restored);
    else
        CALL_BACK(lp, federation_not_restored, (hla_restore_failure)notice->detail);
    enter(lp, PHASE_IDLE);
    member_set_state(lp, HLA_NO_TAG);
}

void member_take(fw_lp *lp, const struct notice *notice)
{
    if (!federate_of(lp)->joined)
        return;
    if (notice->verb == NOTICE_SAVE || notice->verb == NOTICE_RESTORE) {
        instruct(lp, notice);
    } else if (notice->verb <= NOTICE_NOT_RESTORED) {
        end(lp, notice);
    } else if (notice->verb == NOTICE_GRANTED) {
        CALL_BACK(lp, request_federation_restore_succeeded, notice->text);
    } else if (notice->verb == NOTICE_REFUSED) {
        explain_refusal(lp, "%s", strchr(notice->text, '\0') + 1);
        CALL_BACK(lp, request_federation_restore_failed, notice->text);
    } else if (notice->verb == NOTICE_SAVE_STATUSES) {
        CALL_BACK(lp, federation_save_status_response, (const void *)notice->text, notice->detail);
    } else {
        CALL_BACK(lp, federation_restore_status_response, (const void *)notice->text, notice->detail);
    }
}

uint64_t member_conclude(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)answer;
    const struct notice *outcome = details;
    const hla_federate_type *type = federate_type_of(lp);
    federate_of(lp)->may_call = federate_of(lp)->joined;
    bool has_callback = outcome->verb == NOTICE_SAVED       ? type->federation_saved != NULL
                        : outcome->verb == NOTICE_NOT_SAVED ? type->federation_not_saved != NULL
                        : outcome->verb == NOTICE_RESTORED  ? type->federation_restored != NULL
                                                            : type->federation_not_restored != NULL;
    if (federate_is_member(lp) &&
        (has_callback || type->initiate_federate_save || type->initiate_federate_restore || phase_of(lp)))
        notice_send(lp, lp->id, *outcome, (hla_bytes){outcome->text, strlen(outcome->text) + 1});
    return 0;
}

/* ---- Services ---- */

/* `phases` has a bit for each that allows the call. */
static hla_status check_phase(fw_lp *lp, unsigned phases, hla_status otherwise, const char *why)
{
    TRY(check_member(lp));
    if (phases >> phase_of(lp) & 1)
        return HLA_OK;
    enum operation other = otherwise == HLA_RESTORE_NOT_REQUESTED ? OPERATION_SAVE : OPERATION_RESTORE;
    return progress_of(lp)->operation == other ? saving_check_idle(lp) : REFUSE(lp, otherwise, "%s", why);
}

static hla_status check_saving(fw_lp *lp)
{
    return check_phase(lp, 1 << PHASE_SAVING, HLA_FEDERATE_HAS_NOT_BEGUN_SAVE,
                       "the federate has not begun a save, or has completed it");
}

static hla_status check_restoring(fw_lp *lp, unsigned phases)
{
    return check_phase(lp, phases, HLA_RESTORE_NOT_REQUESTED, "the federate has not been told to restore, or is done");
}

/* The operation may have ended, with its outcome still on the way. */
static hla_status answer(fw_lp *lp, enum phase phase, bool is_complete)
{
    uint64_t number = books_read(lp, ROW_SAVING, 0, SAVING_PHASE, NUMBER);
    enter(lp, phase);
    if (is_complete)
        keeper_tell(lp, NOTICE_REPORT, number, member_state(lp).size);
    else if (number == progress_of(lp)->number && !layer_is_finishing(lp))
        outcome_fail(lp, HLA_FEDERATE_REPORTED_FAILURE_DURING_SAVE, HLA_FEDERATE_REPORTED_FAILURE_DURING_RESTORE,
                     keeper_blame(lp, federate_handle(lp->id), "could not complete it"));
    return HLA_OK;
}

hla_status hla_federate_save_begun(fw_lp *lp)
{
    WATCH(hla_federate_save_begun);
    TRY(check_phase(lp, 1 << PHASE_TOLD_TO_SAVE, HLA_SAVE_NOT_INITIATED,
                    "the federate has not been told to save, or has begun"));
    enter(lp, PHASE_SAVING);
    return HLA_OK;
}

hla_status hla_put_saved_state(fw_lp *lp, const void *data, size_t size)
{
    WATCH(hla_put_saved_state, data, size);
    TRY(check_phase(lp, 1 << PHASE_TOLD_TO_SAVE | 1 << PHASE_SAVING, HLA_SAVE_NOT_INITIATED,
                    "the federate has not been told to save, or has completed it"));
    if (size > HLA_MAX_SAVED_STATE)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "the state is larger than the limit of 512 MiB");
    member_set_state(lp, (hla_bytes){data, size});
    return HLA_OK;
}

hla_status hla_federate_save_complete(fw_lp *lp)
{
    WATCH(hla_federate_save_complete);
    TRY(check_saving(lp));
    return answer(lp, PHASE_HAS_SAVED, true);
}

hla_status hla_federate_save_not_complete(fw_lp *lp)
{
    WATCH(hla_federate_save_not_complete);
    TRY(check_saving(lp));
    return answer(lp, PHASE_HAS_SAVED, false);
}

hla_status hla_get_saved_state(fw_lp *lp, hla_bytes *state)
{
    WATCH(hla_get_saved_state, state);
    TRY(check_restoring(lp, 1 << PHASE_RESTORING | 1 << PHASE_HAS_RESTORED | 1 << PHASE_OVER));
    *state = member_state(lp);
    return HLA_OK;
}

hla_status hla_federate_restore_complete(fw_lp *lp)
{
    WATCH(hla_federate_restore_complete);
    TRY(check_restoring(lp, 1 << PHASE_RESTORING));
    return answer(lp, PHASE_HAS_RESTORED, true);
}

hla_status hla_federate_restore_not_complete(fw_lp *lp)
{
    WATCH(hla_federate_restore_not_complete);
    TRY(check_restoring(lp, 1 << PHASE_RESTORING));
    return answer(lp, PHASE_HAS_RESTORED, false);
}

void saving_resign(fw_lp *lp)
{
    if (progress_of(lp)->has_begun && federate_is_member(lp) && !layer_is_finishing(lp))
        outcome_fail(lp, HLA_FEDERATE_RESIGNED_DURING_SAVE, HLA_FEDERATE_RESIGNED_DURING_RESTORE,
                     keeper_blame(lp, federate_handle(lp->id), "resigned"));
    enter(lp, PHASE_IDLE);
    member_set_state(lp, HLA_NO_TAG);
}
