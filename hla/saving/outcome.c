/* Ending a save or a restore. */
#include "hla/saving/saving.h"

void outcome_tell(fw_lp *lp, struct progress after, struct notice outcome, const char *cause)
{
    layer_exclusive(lp);
    size_t size = sizeof outcome + strlen(cause) + 1;
    g_autofree struct notice *notice = g_malloc(size);
    *notice = outcome;
    g_stpcpy(notice->text, cause);
    after.operation = OPERATION_NONE;
    after.has_begun = after.is_postponed = false;
    after.label = NULL;
    after.number++;
    progress_set(lp, &after);
    everywhere_ask(lp, ASK_TO_CONCLUDE, notice, size);
    keeper_tell(lp, NOTICE_LOOK, 0, 0);
}

void outcome_fail_run(fw_lp *lp, const char *label, const char *cause)
{
    fw_fail(lp, "cannot restore the federation from '%s': %s", label, cause);
}

static void fail(fw_lp *lp, hla_save_failure saving, hla_restore_failure restoring, const char *cause, bool warns)
{
    layer_exclusive(lp);
    const struct progress *progress = progress_of(lp);
    bool is_save = progress->operation == OPERATION_SAVE;
    if (!is_save && !progress->requester)
        outcome_fail_run(lp, progress->label, cause);
    if (warns || !progress->requester) {
        g_autofree char *warning =
            g_strdup_printf("the federation was not %s '%s' at time %s: %s", is_save ? "saved as" : "restored from",
                            progress->label, TIME_TEXT(lp, lp->now), cause);
        layer_warn(lp, warning);
    }
    outcome_tell(lp, *progress,
                 is_save ? (struct notice){NOTICE_NOT_SAVED, .detail = saving}
                         : (struct notice){NOTICE_NOT_RESTORED, .detail = restoring},
                 cause);
}

void outcome_fail(fw_lp *lp, hla_save_failure saving, hla_restore_failure restoring, const char *cause)
{
    fail(lp, saving, restoring, cause, false);
}

void outcome_give_up(fw_lp *lp, hla_save_failure saving, hla_restore_failure restoring, const char *cause)
{
    fail(lp, saving, restoring, cause, true);
}
