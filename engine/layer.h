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

/* Failures from now on start with this place, such as a file and a line. NULL for none. */
void layer_set_place(fw_setup *setup, const char *place);

/* ---- In a callback ---- */

void *layer_context(const fw_lp *lp);

/* The end of the run; INT64_MAX as an integer if it has none. */
fw_time layer_end(const fw_lp *lp);

bool layer_is_starting(const fw_lp *lp);
bool layer_is_finishing(const fw_lp *lp);

/* Grows whenever the LP sends something or sets a timer. */
uint64_t layer_send_count(const fw_lp *lp);

/* Call before running the LP's code on that stack, so that a check can find reads of uninitialised variables there. */
void layer_check_stack(const fw_lp *lp, const struct stack *stack);

/* Where in its time an event falls. */
enum moment {
    MOMENT_ORDINARY,
    MOMENT_AFTER_DUE, /* after the events that were sent for that time from earlier times */
    MOMENT_LATE,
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

#endif
