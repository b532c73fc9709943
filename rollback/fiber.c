#include "rollback/fiber.h"

/* Boost.Context's lowest layer has C linkage but no C header. Unlike swapcontext, it makes no system call. */
struct transfer {
    void *context, *data;
};
struct transfer jump_fcontext(void *to, void *data);
void *make_fcontext(void *stack_end, size_t size, void (*entry)(struct transfer));

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

extern int __asan_option_detect_stack_use_after_return;

/* To find uses after return, the sanitizer would move local variables off the stack, where no copy of it has them. */
static void keep_locals_on_stack(void)
{
    __asan_option_detect_stack_use_after_return = 0;
}

__attribute__((no_sanitize_address)) static void leave_for(struct span stack)
{
    __sanitizer_start_switch_fiber(&(void *){NULL}, stack.start, stack.size);
}

static void arrive(struct span *left)
{
    __sanitizer_finish_switch_fiber(NULL, left ? (const void **)&left->start : NULL, left ? &left->size : NULL);
}

static void unpoison(const void *from, const void *to)
{
    __asan_unpoison_memory_region(from, (size_t)((const char *)to - (const char *)from));
}
#else
#define keep_locals_on_stack() ((void)0)
#define leave_for(stack) ((void)(stack))
#define arrive(left) ((void)(left))
#define unpoison(from, to) ((void)(from), (void)(to))
#endif

static char *end_of(struct span stack)
{
    return (char *)stack.start + stack.size;
}

/* A `result` of NULL says that the body has returned. */
static void switch_out(struct fiber *fiber, void *result)
{
    leave_for(fiber->outer_stack);
    fiber->other = jump_fcontext(fiber->other, result).context;
    arrive(&fiber->outer_stack);
}

static void begin(struct transfer from)
{
    struct fiber *fiber = from.data;
    fiber->other = from.context;
    arrive(&fiber->outer_stack);
    fiber->body(fiber->argument);
    switch_out(fiber, NULL);
}

void fiber_prepare(struct fiber *fiber, void (*body)(void *argument), void *argument)
{
    keep_locals_on_stack();
    fiber->body = body;
    fiber->argument = argument;
    fiber->inner_stack = fiber->stack;
    fiber->other = make_fcontext(end_of(fiber->stack), fiber->stack.size, begin);
}

bool fiber_resume(struct fiber *fiber)
{
    leave_for(fiber->inner_stack);
    struct transfer back = jump_fcontext(fiber->other, fiber);
    arrive(&fiber->inner_stack);
    fiber->other = back.context;
    return back.data;
}

void fiber_give_way(struct fiber *fiber)
{
    switch_out(fiber, fiber);
}

/* The frames that the jump passed over are on both stacks, and the sanitizer has cleared at most the fiber's. */
__attribute__((no_sanitize_address)) void fiber_note_escape(struct fiber *fiber)
{
    unpoison(fiber->other, end_of(fiber->outer_stack));
    fiber_expose(fiber, fiber->stack.start);
    leave_for(fiber->outer_stack);
    arrive(NULL);
}

void fiber_expose(const struct fiber *fiber, const void *from)
{
    unpoison(from, end_of(fiber->stack));
}
