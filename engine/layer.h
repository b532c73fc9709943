/* What the kernel offers to a layer that is built on it, beyond what it offers to models. */
#ifndef ENGINE_LAYER_H
#define ENGINE_LAYER_H

#include "rollback/stack.h"
#include "rollback/table.h"

#include <fedwarp/engine.h>

/* Groups with this bit belong to the layer. */
#define LAYER_GROUP ((fw_group)1 << 63)

struct layer {
    const char *noun;  /* what messages call its LPs */
    size_t state_size; /* kept just before `lp->state`, and saved with it; a multiple of 16 */

    /* When nothing can run below the first hold, each LP that `wants_wake` gets an event of `wake_kind` just before
     * it. If none does, the run ends as a deadlock, with what `describe_hold` says of the first LP that holds at that
     * time. It returns NULL for the others. Neither may change anything. */
    bool (*wants_wake)(fw_lp *lp);
    uint16_t wake_kind;
    char *(*describe_hold)(fw_lp *lp, fw_time time);

    /* The rest is for the calls under "Exclusive callbacks", which only a layer with `act` may make. None of these may
     * make such a call itself. `context` is that of the caller's set. */
    void (*act)(void *context, const void *bytes, size_t size);
    uint64_t (*survey)(fw_lp *lp, const void *question, size_t size, GByteArray *answer);

    /* Its LPs, like pinned ones, have state that the engine cannot carry to another process. */
    bool saves_itself;

    /* Around layer_restore, for each LP: what the first appends to `kept`, the second is given. Both may be NULL. */
    void (*before_restore)(fw_lp *lp, GByteArray *kept);
    void (*after_restore)(fw_lp *lp, const void *kept, size_t size);
};

/* ---- Setting up ---- */

/* The LPs added for a layer may not use the models' calls for sending. */
fw_id layer_add_lps(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count, const void *parameters,
                    const struct layer *layer, void *context);

/* The files that the user wants in place of the model's own, ending with NULL; NULL if there are none. Returns false
 * if they were taken before. */
bool layer_take_fom_files(fw_setup *setup, const char *const **files);
bool layer_has_fom_files(const fw_setup *setup);

/* Replaces what the model's table says. The user's choice still comes first. */
void layer_set_time(fw_setup *setup, fw_time_type type, const char *end);
void layer_set_warm_up(fw_setup *setup, const char *time);
void layer_set_seed(fw_setup *setup, uint64_t seed);
fw_time_type layer_time_type(const fw_setup *setup);

/* A time that is not negative, in the run's type. `what` names it if the set-up fails. */
fw_time layer_parse_time(fw_setup *setup, const char *what, const char *text);

/* The paths of files to read count from this folder, which is not copied. NULL for the working directory. */
void layer_set_folder(fw_setup *setup, const char *folder);

/* A path as it counts from that folder, to release with g_free(). */
char *layer_path(const fw_setup *setup, const char *path);

/* Something that the run depends on, besides its options and the files that it reads. A checkpoint is resumed only by a
 * run that adds the same texts in the same order. */
void layer_add_fact(fw_setup *setup, const char *subject, const char *text);

/* Failures from now on start with this place, such as a file and a line. NULL for none. */
void layer_set_place(fw_setup *setup, const char *place);

/* ---- In a callback ---- */

void *layer_context(const fw_lp *lp);

/* The end of the run; INT64_MAX as an integer if it has none. A run that has asked cannot be resumed to another. */
fw_time layer_end(const fw_lp *lp);
bool layer_has_end(const fw_lp *lp); /* unlike that, it leaves a checkpoint free to resume to another */

bool layer_is_starting(const fw_lp *lp);
bool layer_is_finishing(const fw_lp *lp);

/* Grows whenever the LP sends something or sets a timer. */
uint64_t layer_send_count(const fw_lp *lp);

/* Call before running the LP's code on that stack, so that a check can find reads of uninitialised variables there. */
void layer_check_stack(const fw_lp *lp, const struct stack *stack);

/* For a layer whose LPs are too many for the caches: the event that is likely to run after `distance` others, if it is
 * for one of the running LP's set. Returns that LP's `state`, or NULL. Use them only to prefetch. Up to
 * LAYER_FORESIGHT, the kernel has asked for the LP's first lines and the start of the data; layer_prefetch asks for the
 * rest of both, and for the LP's first blocks. */
enum { LAYER_FORESIGHT = 6 };
const void *layer_foresee(const fw_lp *lp, unsigned distance, fw_event *event);
void layer_prefetch(const fw_lp *lp, unsigned distance);

/* Where in its time an event falls. */
enum moment {
    MOMENT_ORDINARY,
    MOMENT_AFTER_DUE, /* after the events that were sent for that time from earlier times */
    MOMENT_LATE,
    MOMENT_LAST, /* after any chain of late events that a run has time for, even one that began there */
    MOMENT_HOLD, /* between the stages; it never runs, and nothing later commits until it is cancelled */
};

/* Whether the running event is at or after that moment. */
bool layer_has_reached(const fw_lp *lp, fw_time time, enum moment moment);

/* A timer for that moment, or for the next depth if the moment has been reached. Cancel it with fw_timer_cancel. */
fw_timer layer_timer(fw_lp *lp, fw_time at, enum moment moment, uint16_t kind);

/* Whether the timer is still to fire. */
bool layer_timer_is_pending(const fw_lp *lp, const fw_timer *timer);

/* Whether a pending timer fires at or before that moment, which has not been reached. */
bool layer_timer_fires_by(const fw_timer *timer, fw_time time, enum moment moment);

void layer_send(fw_lp *lp, fw_id to, uint16_t kind, const void *data, size_t size);

/* An early member gets a multicast just after it was sent, or just after joining if it was sent before and is still to
 * come. So a member that joins anew can get a multicast again. Joining in the other way replaces a membership. */
void layer_join(fw_lp *lp, fw_group group, bool early);
void layer_leave(fw_lp *lp, fw_group group);

/* A multicast is written in place: draft it, fill in the bytes, and send it. Sending returns its `number`, and adds the
 * bytes to the digest, so they must have no padding that is left unset. */
void *layer_draft(fw_lp *lp, size_t size);
uint64_t layer_multicast(fw_lp *lp, fw_group group, fw_time at, uint16_t kind);

/* Withdraws one of the LP's own multicasts from all who have not had it yet. Like any other act, this rolls back. */
void layer_retract(fw_lp *lp, fw_group group, uint64_t number);

/* Memory that is never copied: call layer_will_write before changing what an earlier event wrote. */
void *layer_allocate(fw_lp *lp, size_t size);
void layer_free(fw_lp *lp, void *block);
void layer_will_write(fw_lp *lp, void *address, size_t size);

/* That memory as a heap, for tables. If it refuses a request, call layer_out_of_memory. */
struct heap layer_heap(fw_lp *lp);
_Noreturn void layer_out_of_memory(fw_lp *lp);

/* ---- Exclusive callbacks ----
 *
 * Callbacks have one order: starts by id, events by position and then by the receiver's id, and finishes by id. "The
 * layer's LPs" are those of all sets whose layer has `act`. */

/* Makes the running callback exclusive until it returns: all before it have committed, none after it has run on any
 * rank, and it will not be undone, replayed or checked. To that end the callback may be abandoned here and run again,
 * so nothing from malloc may be held across the call. Each call below begins with this one. */
void layer_exclusive(fw_lp *lp);

/* Calls the layer's `act` once on every rank, to change what the rank's LPs share. All later callbacks see the change.
 * A run that resumes from a checkpoint repeats the acts so far, in order, just after its set-up. */
void layer_act(fw_lp *lp, const void *bytes, size_t size);

struct survey {
    uint64_t sum;        /* of what the calls returned */
    const void *answers; /* what they appended, in order of id; it lasts until the next survey */
    size_t size;
};

/* Calls the layer's `survey` for each of its LPs on every rank, the caller too. There it may do all that a
 * callback at the caller's position may, but run the model's code. */
struct survey layer_survey(fw_lp *lp, const void *question, size_t size);

/* On all ranks together. Unlike a survey, it looks at no LP. */
uint64_t layer_count_members(fw_lp *lp, fw_group group);

/* Puts the time back to 0, for the caller at once. The layer's LPs keep their states, and lose their pending
 * events, timers, multicasts and memberships. Other LPs keep their events, and wait for that time to come again. The
 * output, the digest and the results carry on. In a finish callback it does nothing. */
void layer_begin_epoch(fw_lp *lp);

/* The next three return NULL, or why they failed and changed nothing. That lasts until the next of them. They fail
 * outside an event. Saves are kept by label in the run's folder for them, so a later run finds them too. */

/* Saves all LPs as they are at this call, with their pending events, memberships and random streams, the results, and
 * the `note`. Of an LP that is pinned or saves itself it takes only the layer's state and memory, so that is the place
 * for the bytes that such an LP hands over. The layer's state and memory are taken as they are: no pointer in them but
 * those to that memory means anything after a restore. */
const char *layer_save(fw_lp *lp, const char *label, const void *note, size_t size);

/* Whether that save is there, and is of these sets of LPs. `*note` lasts as the message does. */
const char *layer_find_save(fw_lp *lp, const char *label, struct span *note);

/* Puts all that layer_save took in place of what there is, the caller's too, and the time to that of the save. The
 * output, the digest and the effects of acts carry on. */
const char *layer_restore(fw_lp *lp, const char *label);

/* Tells the user at once of something that went wrong and does not end the run. */
void layer_warn(fw_lp *lp, const char *text);

#endif
