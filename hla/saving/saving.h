/* Saving and restoring. One federate's LP, the keeper, conducts both, whether or not it is joined.
 *
 * An operation begins when nothing else can happen at the present, stops all federates from calling, and ends before
 * the present does. So no other event is under way meanwhile, and none has to wait. */
#ifndef HLA_SAVING_SAVING_H
#define HLA_SAVING_SAVING_H

#include "hla/books.h"
#include "hla/lifecycle/lifecycle.h"

/* ---- For the rest of the RTI ---- */

/* Takes the LP type and the layer that the set would have otherwise, and changes them. */
void saving_adopt(struct federate_set *set, fw_lp_type *type);

/* For the set-up or an act that creates a federation, and then for each of its federates. */
void saving_begin_federation(hla_federation *federation);
void saving_start(fw_lp *lp);

void saving_accept(fw_lp *lp, const fw_event *event);

/* Refuses while a save or a restore is in progress. */
hla_status saving_check_idle(fw_lp *lp);

/* Call before the federate resigns. */
void saving_resign(fw_lp *lp);

hla_save_status saving_save_status(const fw_lp *lp);
hla_restore_status saving_restore_status(const fw_lp *lp);

/* ---- Within this folder ---- */

/* The kinds of ROW_SAVING, in place of a word. Its id is 0, except where it says. */
enum saving_row {
    SAVING_PHASE,    /* an enum phase, and the number of its operation */
    SAVING_STATE,    /* the federate's own bytes, and their size */
    SAVING_OBSTACLE, /* the number of the attempt that was postponed for this federate */
    SAVING_TALLY,    /* the keeper's: how many have yet to report, and the bytes of the others */
    SAVING_ALARM,    /* the keeper's, by the time that one is set for: nothing */
};

enum phase {
    PHASE_IDLE,
    PHASE_TOLD_TO_SAVE,
    PHASE_SAVING,
    PHASE_HAS_SAVED,
    PHASE_PREPARED,
    PHASE_RESTORING,
    PHASE_HAS_RESTORED,
    PHASE_OVER, /* in the callback that ends a restore */
};

enum notice_verb {
    /* To the keeper, for which an event without data is its alarm: */
    NOTICE_LOOK,   /* what is to come has changed */
    NOTICE_REPORT, /* `detail`: the bytes that the sender has put */
    NOTICE_TICK,   /* from itself. `detail`: how many it has sent */

    /* To a member, from itself: */
    NOTICE_SAVE,
    NOTICE_SAVED,
    NOTICE_NOT_SAVED, /* `detail`: the reason */
    NOTICE_RESTORE,
    NOTICE_RESTORED,
    NOTICE_NOT_RESTORED,
    NOTICE_GRANTED, /* these two have the label before the text */
    NOTICE_REFUSED,
    NOTICE_SAVE_STATUSES, /* these two have the array for a text. `detail`: its length */
    NOTICE_RESTORE_STATUSES,
};

struct notice {
    uint64_t verb, number, detail;
    char text[];
};

static inline const struct progress *progress_of(const fw_lp *lp)
{
    return &federation_of(lp)->progress;
}

static inline bool is_keeper(const fw_lp *lp)
{
    return lp->id == federation_of(lp)->keeper->first;
}

/* Whether the engine cannot carry the type's state to another run. */
static inline bool keeps_own_state(const hla_federate_type *type)
{
    return (type->main_loop || type->pinned) && !type->is_observer;
}

static inline enum phase phase_of(const fw_lp *lp)
{
    return (enum phase)books_read(lp, ROW_SAVING, 0, SAVING_PHASE, 0);
}

/* member.c */
void notice_send(fw_lp *lp, fw_id to, struct notice notice, hla_bytes text);
void notice_send_labelled(fw_lp *lp, fw_id to, enum notice_verb verb, const char *label, const char *text);
void member_take(fw_lp *lp, const struct notice *notice);
void member_set_state(fw_lp *lp, hla_bytes state);
hla_bytes member_state(const fw_lp *lp);

/* Lets the federate call again, and tells it how the operation has ended. The details are the notice. */
respondent member_conclude;

/* keeper.c */
void keeper_tell(fw_lp *lp, enum notice_verb verb, uint64_t number, uint64_t detail);

/* For the keeper: waits for that many reports. Those of an operation must come at once. */
void keeper_expect(fw_lp *lp, uint64_t reports);

/* "the federate NAME " and then `what`, until the next call. */
const char *keeper_blame(const fw_lp *lp, hla_federate federate, const char *what);
respondent keeper_find_silent;

/* outcome.c. These end the operation, and may be called by any federate. The second takes the reason that goes with it,
 * and the third, for what no federate has done knowingly, also warns the user. */
void outcome_tell(fw_lp *lp, struct progress after, struct notice outcome, const char *cause);
void outcome_fail(fw_lp *lp, hla_save_failure saving, hla_restore_failure restoring, const char *cause);
void outcome_give_up(fw_lp *lp, hla_save_failure saving, hla_restore_failure restoring, const char *cause);

/* For the restore that the set-up has scheduled. */
_Noreturn void outcome_fail_run(fw_lp *lp, const char *label, const char *cause);

/* save.c and restore.c. `progress` has the operation. To postpone a save is to go back to `otherwise`. */
void save_begin(fw_lp *lp, struct progress progress, struct progress otherwise);
void save_complete(fw_lp *lp, uint64_t bytes);
void save_watch(fw_lp *lp);
respondent save_find_obstacle, save_instruct;

void restore_begin(fw_lp *lp, struct progress progress);
void restore_complete(fw_lp *lp);
respondent restore_find_obstacle, restore_instruct, restore_settle;

/* schedule.c */
struct appointment {
    enum operation operation;
    const char *label;
    fw_time at, every;
};

/* The first appointment that is still to be kept, or NULL. `*place` gets its time and index. */
const struct appointment *schedule_next(const fw_lp *lp, struct cursor *place);

/* The first appointment that does not repeat and has not been kept, or NULL. */
const struct appointment *schedule_missed(const fw_lp *lp);
void schedule_check_set(const struct federate_set *set);

/* The rest. */
actor progress_act;
respondent statuses_describe;

#endif
