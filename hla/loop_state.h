/* What the two sides of a main loop share: the LP that runs it, and the services that it calls. */
#ifndef HLA_LOOP_STATE_H
#define HLA_LOOP_STATE_H

#include "hla/federate.h"

/* The kind of the timer that says that the present holds nothing more. It is clear of the RTI's other kinds. */
enum { EVENT_PRESENT_IS_OVER = UINT16_MAX };

enum evoking {
    EVOKING_NOTHING, /* it has not started, is running, or has ended */
    EVOKING_ONE,
    EVOKING_MANY,
    EVOKING_MANY_TO_GRANT,
};

/* Lies before the struct federate, and is saved with it. */
struct loop {
    _Alignas(16) struct stack_image image;
    struct stack *own_stack; /* of a pinned federate, since other libraries may keep pointers into it */
    uint8_t evoking;
    bool has_called; /* in this evoke */
    bool polls;      /* the evoke is to return when the present holds nothing more */
    bool poll_timer_is_set;
    bool is_disabled;
};

/* What changes when a federate does anything. */
struct activity {
    uint64_t send_count;
    char federate[sizeof(struct federate)];
};

/* What a rank has for a set of main-loop federates. */
struct loop_runner {
    fw_lp_type plain_type;
    size_t stack_size;
    struct stack *shared_stack; /* NULL if they are pinned */
    GPtrArray *stacks;          /* that it has to release */

    /* Scratch, which each event starts by clearing. */
    struct stack *loaded; /* NULL until the federate's local variables are in place */
    bool came_back_empty; /* from its last evoke, when it had this activity: */
    struct activity activity;
};

static inline struct loop *loop_of(const fw_lp *lp)
{
    return (struct loop *)federate_of(lp) - 1;
}

/* NULL for an event-driven federate. */
static inline struct loop_runner *runner_of(const fw_lp *lp)
{
    return ((const struct federate_set *)layer_context(lp))->runner;
}

#endif
