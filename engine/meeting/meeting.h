/* Exclusive callbacks, as meetings of all ranks.
 *
 * An event that asks before it is safe is abandoned, and waits like a pinned one. Once it is safe, its rank becomes the
 * host: in the middle of the callback it names the LP in its votes until a round ends with that name. Every rank then
 * undoes all later turns and commits the earlier ones. The guests carry out the motions that the host broadcasts, until
 * it adjourns at the callback's end. */
#ifndef ENGINE_MEETING_MEETING_H
#define ENGINE_MEETING_MEETING_H

#include "engine/rank.h"

void meetings_init(struct rank *rank);
void meetings_destroy(struct rank *rank);

static inline bool set_may_meet(const struct lp_set *set)
{
    return set->layer && set->layer->act;
}

/* For a safe event that is the earliest on its rank: whether no lower LP is still to run at its position, and no later
 * event on this rank would need a replay to be undone. A replay in the middle of a callback would overwrite the stack
 * and the scratch space that a layer's LPs share. */
bool meeting_could_begin(const struct rank *rank, struct turn turn);

/* Undoes those events. No event may be running. */
void meeting_clear_way(struct rank *rank, struct turn turn);

/* What the guests do after a round that names a caller. */
void meeting_attend(struct rank *rank);

/* The host's last word. */
void meeting_adjourn(struct rank *rank);

/* Gives each of the set's LPs from that one on to `call`, in order of id over all ranks, while the other ranks are
 * guests. */
void meeting_take_turns(struct rank *rank, const struct lp_set *set, fw_id from,
                        void (*call)(struct rank *, struct lp *, void *), void *context);

/* ---- Motions ---- */

enum motion_kind {
    MOTION_ADJOURN,
    MOTION_ACT,
    MOTION_SURVEY,
    MOTION_COUNT,
    MOTION_WARN,
    MOTION_EPOCH,
    MOTION_SAVE,
    MOTION_FIND_SAVE,
    MOTION_RESTORE
};

struct motion {
    struct turn turn; /* the caller's */
    fw_time now;
    enum motion_kind kind;
    size_t size;
    char bytes[];
};

/* Makes the running callback exclusive, and has every rank carry out the motion. Returns what that gave here. */
uint64_t meeting_move(fw_lp *lp, enum motion_kind kind, const void *bytes, size_t size);

/* Each of these runs on all ranks, and may enter any LP. */
uint64_t motion_act(struct rank *rank, const struct motion *motion);
uint64_t motion_survey(struct rank *rank, const struct motion *motion);
uint64_t motion_count(struct rank *rank, const struct motion *motion);
uint64_t motion_warn(struct rank *rank, const struct motion *motion);
uint64_t motion_epoch(struct rank *rank, const struct motion *motion);
uint64_t motion_save(struct rank *rank, const struct motion *motion);
uint64_t motion_find_save(struct rank *rank, const struct motion *motion);
uint64_t motion_restore(struct rank *rank, const struct motion *motion);

/* Does an act on this rank, and keeps it. Takes over the reference. */
void meeting_apply(struct rank *rank, GVariant *act);

/* Enters the LP, and runs `work` as if in a callback of its own at that position. A failure breaks the rank. */
void meeting_visit(struct rank *rank, struct lp *lp, struct position at, fw_time now,
                   void (*work)(struct rank *, void *), void *context);

#endif
