/* A stack that many coroutines take turns on, and that rolls back.
 *
 * A waiting coroutine is an image of the part that it uses, in its logged heap. The image goes back to the same
 * addresses, so pointers to local variables hold. One mapping thus serves any number of coroutines. */
#ifndef ROLLBACK_STACK_H
#define ROLLBACK_STACK_H

#include "rollback/fiber.h"

struct stack {
    struct fiber fiber;
    size_t size;
    volatile bool has_overflowed;
};

/* Part of its owner's saved state. All zero is no image. */
struct stack_image {
    char *end; /* of its block, which is filled from the end, as the stack is */
    uint32_t size, capacity;
};

/* Takes the size of the stack. */
#define STACK_OVERFLOW_FORMAT "overflowed its stack of %zu bytes; give it a larger stack size"

/* The stack that this thread is running on, if it is one of these. */
extern _Thread_local struct stack *stack_running __attribute__((tls_model("initial-exec")));

/* `size` is below 4 GiB. On failure returns NULL, with errno set. */
struct stack *stack_new(size_t size);
void stack_free(void *stack);

enum stack_outcome { STACK_WAITS, STACK_RETURNED, STACK_OVERFLOWED };

/* Runs the coroutine that was prepared in `stack->fiber`, or loaded, until it gives way. */
enum stack_outcome stack_resume(struct stack *stack);

/* Brings the image up to date with the waiting coroutine. Returns false if the heap refuses. */
bool stack_save(const struct stack *stack, struct stack_image *image, const struct heap *heap);
void stack_load(struct stack *stack, const struct stack_image *image);
void stack_discard(struct stack_image *image, const struct heap *heap);

/* Sets up to `size` bytes of what the waiting coroutine will use next. */
void stack_fill_unused(const struct stack *stack, uint8_t byte, size_t size);

/* For a handler of segmentation faults. A fault just past the running stack marks it as overflowed, and opens a
 * reserve, so that a library call is not cut short. Returns true if the faulting instruction can then be tried again.
 */
bool stack_absorb_fault(const void *address);

/* Call first thing after a long jump that may have left a coroutine. Returns the size of its stack if that had
 * overflowed, and otherwise 0. */
size_t stack_note_escape(void);

#endif
