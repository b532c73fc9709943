/* The keeper's part in a save. */
#include "hla/saving/manifest.h"

struct obstacle {
    hla_federate federate;
    uint32_t is_unable; /* or else it is constrained and not advancing */
};

static bool may_not_be_told(const fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    return federate->constraint == MODE_ON && !federate->request;
}

uint64_t save_find_obstacle(fw_lp *lp, const void *number, GByteArray *answer)
{
    const hla_federate_type *type = federate_type_of(lp);
    struct obstacle obstacle = {federate_handle(lp->id), !type->initiate_federate_save};
    if (!federate_is_member(lp) || !(obstacle.is_unable ? keeps_own_state(type) : may_not_be_told(lp)))
        return 0;
    g_byte_array_append(answer, (const guint8 *)&obstacle, sizeof obstacle);
    if (!obstacle.is_unable)
        books_edit(lp, ROW_SAVING, 0, SAVING_OBSTACLE)->words[0] = *(const uint64_t *)number;
    return !obstacle.is_unable;
}

void save_watch(fw_lp *lp)
{
    uint64_t number = books_read(lp, ROW_SAVING, 0, SAVING_OBSTACLE, 0);
    if (!number || may_not_be_told(lp))
        return;
    books_remove(lp, ROW_SAVING, 0, SAVING_OBSTACLE);
    keeper_tell(lp, NOTICE_REPORT, number, 0);
}

uint64_t save_instruct(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details, (void)answer;
    if (!federate_is_member(lp))
        return 0;
    federate_of(lp)->may_call = false;
    if (!federate_type_of(lp)->initiate_federate_save)
        return 0;
    notice_send(lp, lp->id, (struct notice){NOTICE_SAVE, progress_of(lp)->number}, HLA_NO_TAG);
    return 1;
}

static void give_up(fw_lp *lp, hla_save_failure reason, const char *cause)
{
    outcome_give_up(lp, reason, HLA_RTI_UNABLE_TO_RESTORE, cause);
}

void save_begin(fw_lp *lp, struct progress progress, struct progress otherwise)
{
    struct survey obstacles = everywhere_ask(lp, ASK_WHO_CANNOT_SAVE, &progress.number, sizeof progress.number);
    struct obstacle first = {0};
    for (size_t at = 0; at < obstacles.size && !first.is_unable; at += sizeof first) {
        struct obstacle each;
        memcpy(&each, (const char *)obstacles.answers + at, sizeof each);
        first = !first.federate || each.is_unable ? each : first;
    }
    bool is_postponed = first.federate && !first.is_unable && !progress.is_timed;
    progress.time = lp->now;
    otherwise.awaited = first.federate;
    progress_set(lp, is_postponed ? &otherwise : &progress);
    if (is_postponed)
        keeper_expect(lp, obstacles.sum);
    else if (first.is_unable)
        give_up(lp, HLA_RTI_UNABLE_TO_SAVE,
                keeper_blame(lp, first.federate, "is pinned or has a main loop, and has no initiate_federate_save"));
    else if (first.federate)
        give_up(lp, HLA_SAVE_TIME_CANNOT_BE_HONORED,
                keeper_blame(lp, first.federate, "is constrained, and has asked for no advance"));
    else
        keeper_expect(lp, everywhere_ask(lp, ASK_TO_SAVE, NULL, 0).sum);
}

void save_complete(fw_lp *lp, uint64_t bytes)
{
    if (bytes > HLA_MAX_SAVED_STATE) {
        give_up(lp, HLA_RTI_UNABLE_TO_SAVE, "the federates' own states are together over the limit of 512 MiB");
        return;
    }
    struct progress after = *progress_of(lp);
    after.last_label = after.label;
    after.last_time = lp->now;
    after.last_is_timed = after.is_timed;
    const char *error = manifest_save(lp, &after);
    if (error)
        give_up(lp, HLA_RTI_UNABLE_TO_SAVE, error);
    else
        outcome_tell(lp, after, (struct notice){NOTICE_SAVED}, "");
}
