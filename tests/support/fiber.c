#include "tests/support/fiber.h"

#include <glib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

/* Boost.Context's lowest layer has C linkage but no C header. Unlike swapcontext, it makes no system call. */
struct transfer {
    void *context, *data;
};
struct transfer jump_fcontext(void *to, void *data);
void *make_fcontext(void *stack_end, size_t size, void (*entry)(struct transfer));

enum { STACK_BYTES = 256 << 10 };

struct fiber {
    void (*body)(void *argument);
    void *argument;
    bool ended;
    char *stack;
    void *other; /* the fiber's context while it waits, and its caller's while it runs */
    const void *outer_stack;
    size_t outer_stack_bytes;
};

static void leave_for(const void *stack G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&(void *){NULL}, stack, size);
#endif
}

static void arrive(struct fiber *inside G_GNUC_UNUSED)
{
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(NULL, inside ? &inside->outer_stack : NULL,
                                    inside ? &inside->outer_stack_bytes : NULL);
#endif
}

static void begin(struct transfer from)
{
    struct fiber *fiber = from.data;
    fiber->other = from.context;
    arrive(fiber);
    fiber->body(fiber->argument);
    fiber->ended = true;
    fiber_give_way(fiber);
}

struct fiber *fiber_new(void (*body)(void *argument), void *argument)
{
    struct fiber *fiber = g_new(struct fiber, 1);
    *fiber = (struct fiber){.body = body, .argument = argument, .stack = g_malloc(STACK_BYTES)};
    fiber->other = make_fcontext(fiber->stack + STACK_BYTES, STACK_BYTES, begin);
    return fiber;
}

void fiber_free(struct fiber *fiber)
{
    g_free(fiber->stack);
    g_free(fiber);
}

bool fiber_resume(struct fiber *fiber)
{
    leave_for(fiber->stack, STACK_BYTES);
    fiber->other = jump_fcontext(fiber->other, fiber).context;
    arrive(NULL);
    return !fiber->ended;
}

void fiber_give_way(struct fiber *fiber)
{
    leave_for(fiber->outer_stack, fiber->outer_stack_bytes);
    fiber->other = jump_fcontext(fiber->other, fiber).context;
    arrive(fiber);
}
