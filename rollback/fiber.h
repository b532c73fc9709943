/* Switching to another stack and back, in a way that the address sanitizer knows of. */
#ifndef ROLLBACK_FIBER_H
#define ROLLBACK_FIBER_H

#include "rollback/heap.h"

struct fiber {
    struct span stack; /* the owner sets this, and releases it */

    /* The fiber's context while it waits, and its caller's while it runs. A context is the lowest address in use on
     * its stack: from there to the stack's end is all that it needs to go on. */
    void *other;

    void (*body)(void *argument);
    void *argument;
    struct span outer_stack;
    struct span inner_stack; /* that it gave way on, which is another if it had resumed a fiber itself */
};

/* The next resumption calls `body`. */
void fiber_prepare(struct fiber *fiber, void (*body)(void *argument), void *argument);

/* Runs it until it gives way. Returns false once its body has returned. */
bool fiber_resume(struct fiber *fiber);
void fiber_give_way(struct fiber *fiber);

/* Call first thing after a long jump from the fiber to its caller's stack. */
void fiber_note_escape(struct fiber *fiber);

/* Lets the bytes of a waiting fiber's stack be copied or replaced, from `from` to the end. */
void fiber_expose(const struct fiber *fiber, const void *from);

#endif
