/* The keeper's part in a restore. */
#include "hla/lifecycle/modules.h"
#include "hla/management/management.h"
#include "hla/saving/manifest.h"

enum mismatch { WAS_JOINED, WAS_NOT_JOINED, IS_UNABLE };

struct obstacle {
    hla_federate federate;
    enum mismatch mismatch;
};

/* The RTI can bring the other federates back, or take them out, without their help. */
uint64_t restore_find_obstacle(fw_lp *lp, const void *roll, GByteArray *answer)
{
    const hla_federate_type *type = federate_type_of(lp);
    bool joined = federate_of(lp)->joined, was_joined = roll_find(roll, lp->id, &(hla_bytes){0});
    struct obstacle obstacle = {federate_handle(lp->id), !joined      ? WAS_JOINED
                                                         : was_joined ? IS_UNABLE
                                                                      : WAS_NOT_JOINED};
    if (is_on_roll(type) && (joined != was_joined || (joined && !type->initiate_federate_restore)))
        g_byte_array_append(answer, (const guint8 *)&obstacle, sizeof obstacle);
    return 0;
}

static void hand_out_state(fw_lp *lp, const void *roll)
{
    hla_bytes state = {0};
    roll_find(roll, lp->id, &state);
    member_set_state(lp, state);
}

uint64_t restore_instruct(fw_lp *lp, const void *roll, GByteArray *answer)
{
    (void)answer;
    const struct progress *progress = progress_of(lp);
    const hla_federate_type *type = federate_type_of(lp);
    if (progress->requester == federate_handle(lp->id))
        notice_send_labelled(lp, lp->id, NOTICE_GRANTED, progress->label, "");
    if (!federate_is_member(lp))
        return 0;
    federate_of(lp)->may_call = false;
    hand_out_state(lp, roll);
    if (type->initiate_federate_restore || type->federation_restore_begun)
        notice_send(lp, lp->id, (struct notice){NOTICE_RESTORE, progress->number}, HLA_NO_TAG);
    return type->initiate_federate_restore != NULL;
}

static const char *find_obstacle(fw_lp *lp, const struct manifest *manifest)
{
    static const char *const mismatches[] = {[WAS_JOINED] = "was joined at the save, and is not now",
                                             [WAS_NOT_JOINED] = "is joined, and was not at the save",
                                             [IS_UNABLE] =
                                                 "is pinned or has a main loop, and has no initiate_federate_restore"};
    struct survey found = everywhere_ask(lp, ASK_WHO_CANNOT_RESTORE, manifest->roll.data, manifest->roll.size);
    struct obstacle first;
    if (!found.size)
        return NULL;
    memcpy(&first, found.answers, sizeof first);
    return keeper_blame(lp, first.federate, mismatches[first.mismatch]);
}

static void refuse(fw_lp *lp, struct progress progress, const char *cause)
{
    if (!progress.requester)
        outcome_fail_run(lp, progress.label, cause);
    notice_send_labelled(lp, progress.requester - 1, NOTICE_REFUSED, progress.label, cause);
    progress.operation = OPERATION_NONE;
    progress.has_begun = false;
    progress_set(lp, &progress);
}

static void give_up(fw_lp *lp, const char *cause)
{
    outcome_give_up(lp, HLA_RTI_UNABLE_TO_SAVE, HLA_RTI_UNABLE_TO_RESTORE, cause);
}

/* The callbacks that begin a restore must come before its end, so the keeper waits for one of its own reports too. */
void restore_begin(fw_lp *lp, struct progress progress)
{
    struct manifest manifest;
    const char *error = manifest_find(lp, progress.label, &manifest);
    if (!error)
        error = find_obstacle(lp, &manifest);
    if (!error) {
        progress_set(lp, &progress);
        keeper_expect(lp, 1 + everywhere_ask(lp, ASK_TO_RESTORE, manifest.roll.data, manifest.roll.size).sum);
    }
    manifest_clear(&manifest);
    if (error)
        refuse(lp, progress, error);
}

uint64_t restore_settle(fw_lp *lp, const void *roll, GByteArray *answer)
{
    if (keeps_own_state(federate_type_of(lp)))
        baggage_renew_events(lp);
    hand_out_state(lp, roll);
    return modules_follow(lp, NULL, answer);
}

/* A run's schedule may differ from that of the run which saved, so what it has before the save counts as kept. */
static struct progress resumed(const fw_lp *lp, struct progress saved)
{
    saved.number = MAX(saved.number, progress_of(lp)->number);
    saved.has_restored_as_scheduled = progress_of(lp)->has_restored_as_scheduled;
    if (saved.scheduled.time.integer < lp->now.integer)
        saved.scheduled = (struct cursor){lp->now};
    return saved;
}

void restore_complete(fw_lp *lp)
{
    struct manifest manifest;
    const char *error = manifest_find(lp, progress_of(lp)->label, &manifest);
    if (!error)
        error = layer_restore(lp, progress_of(lp)->label);
    if (!error) {
        executions_dismiss_witness(lp);
        manifest_add_modules(lp, &manifest);
        everywhere_ask(lp, ASK_TO_SETTLE, manifest.roll.data, manifest.roll.size);
        management_follow_restore(lp);
        outcome_tell(lp, resumed(lp, manifest.progress), (struct notice){NOTICE_RESTORED}, "");
    }
    manifest_clear(&manifest);
    if (error)
        give_up(lp, error);
}
