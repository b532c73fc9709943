/* What the kernel offers to a layer whose LPs act on input from outside the run. */
#ifndef ENGINE_OUTSIDE_LAYER_H
#define ENGINE_OUTSIDE_LAYER_H

#include <fedwarp/engine.h>

/* Rank 0 calls these between events. */
struct door {
    void *context;
    uint16_t knock_kind;

    /* Does the input and output, and sleeps for at most that long if there is none. Returns how many LPs have input,
     * and their indices, which last until the next call. Each of those gets an event of `knock_kind` at the present:
     * above all that has been declared safe, and below every hold. An LP may get one more than it needs. */
    size_t (*wait)(void *context, double seconds, const uint32_t **indices);
    /* Whether the present must still be kept. If it says so at the start, the run is held at time 0. */
    bool (*keeps_present)(void *context);
    /* Whether the run must go on although no event is left before its end, which is INT64_MAX if it has none. */
    bool (*keeps_running)(void *context, fw_time end);
};

/* For the set that was added last, which must be pinned. It is placed on rank 0. No hold is a deadlock from now on,
 * since input may end it. `*door` is copied. */
void layer_open_door(fw_setup *setup, const struct door *door);

/* Whether the host program is going to add to the set-up, as it must for a door to be opened. */
bool layer_will_be_extended(const fw_setup *setup);

/* The context of the first set that has a layer; NULL if none has. */
void *layer_first_context(const fw_setup *setup);

/* For an LP behind the door: nothing of a later time commits, for as long as `keeps_present` says so. */
void layer_keep_present(fw_lp *lp);

/* For a run of one rank and no end, just after layer_begin_epoch. */
void layer_change_time_type(fw_lp *lp, fw_time_type type);

#endif
