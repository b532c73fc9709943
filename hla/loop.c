/* The LP that carries a main loop. It wraps the LP of an event-driven federate. */
#include "hla/loop.h"

#include "hla/advance.h"
#include "hla/lifecycle/lifecycle.h"
#include "hla/loop_state.h"

#include <errno.h>

/* ---- The stack ---- */

static struct loop_runner *begin_event(const fw_lp *lp)
{
    struct loop_runner *runner = runner_of(lp);
    runner->loaded = NULL;
    runner->came_back_empty = false;
    return runner;
}

/* Callbacks need the stack too: they may follow pointers to the loop's variables. */
static void load(fw_lp *lp, struct loop_runner *runner)
{
    if (runner->loaded)
        return;
    const struct loop *loop = loop_of(lp);
    runner->loaded = runner->shared_stack ? runner->shared_stack : loop->own_stack;
    if (runner->shared_stack)
        stack_load(runner->loaded, &loop->image);
    layer_check_stack(lp, runner->loaded);
}

static void save(fw_lp *lp, const struct loop_runner *runner)
{
    if (!runner->loaded || !runner->shared_stack)
        return;
    struct loop *loop = loop_of(lp);
    struct heap heap = layer_heap(lp);
    if (G_UNLIKELY(loop->evoking == EVOKING_NOTHING))
        stack_discard(&loop->image, &heap);
    else if (!stack_save(runner->loaded, &loop->image, &heap))
        layer_out_of_memory(lp);
}

/* A loop that returns is like a program that exits: the RTI resigns for it. */
static void resume(fw_lp *lp, struct loop_runner *runner)
{
    struct loop *loop = loop_of(lp);
    loop->evoking = EVOKING_NOTHING;
    loop->polls = false;
    enum stack_outcome outcome = stack_resume(runner->loaded);
    if (G_LIKELY(outcome == STACK_WAITS))
        return;
    if (outcome == STACK_OVERFLOWED)
        fw_fail(lp, STACK_OVERFLOW_FORMAT, runner->stack_size);
    if (federate_of(lp)->joined && !layer_is_finishing(lp))
        membership_end(lp, membership_directive(lp));
}

/* ---- Callbacks ---- */

/* Not inlined, so that event-driven federates do not pay for their registers. */
__attribute__((noinline)) bool loop_before_callback(fw_lp *lp)
{
    if (G_UNLIKELY(loop_of(lp)->evoking == EVOKING_NOTHING))
        return false;
    load(lp, runner_of(lp));
    return true;
}

__attribute__((noinline)) void loop_after_callback(fw_lp *lp)
{
    struct loop *loop = loop_of(lp);
    loop->has_called = true;
    if (loop->evoking == EVOKING_ONE || loop->is_disabled ||
        (loop->evoking == EVOKING_MANY_TO_GRANT && !federate_of(lp)->request))
        resume(lp, runner_of(lp));
}

/* ---- The LP ---- */

static struct stack *new_stack(struct loop_runner *runner)
{
    struct stack *stack = stack_new(runner->stack_size);
    if (stack)
        g_ptr_array_add(runner->stacks, stack);
    return stack;
}

static void run_main_loop(void *lp)
{
    federate_type_of(lp)->main_loop(lp);
}

static void start(fw_lp *lp)
{
    struct loop_runner *runner = begin_event(lp);
    runner->plain_type.start(lp);
    runner->loaded = runner->shared_stack ? runner->shared_stack : (loop_of(lp)->own_stack = new_stack(runner));
    if (!runner->loaded)
        fw_fail(lp, "cannot map the stack that a pinned main loop has to itself: %s", g_strerror(errno));
    fiber_prepare(&runner->loaded->fiber, run_main_loop, lp);
    resume(lp, runner);
    advance_settle(lp);
    save(lp, runner);
}

static bool awaits_grant_for_present(const fw_lp *lp)
{
    return loop_of(lp)->evoking == EVOKING_MANY_TO_GRANT && federate_of(lp)->may_call &&
           federate_of(lp)->grant.integer == lp->now.integer;
}

static void take_event(fw_lp *lp, const fw_event *event)
{
    struct loop *loop = loop_of(lp);
    struct loop_runner *runner = begin_event(lp);
    bool ends_poll = loop->polls && (event->kind == EVENT_PRESENT_IS_OVER || event->kind == EVENT_RELEASE);
    if (G_UNLIKELY(event->kind == EVENT_PRESENT_IS_OVER))
        loop->poll_timer_is_set = false;
    else if (G_LIKELY(!ends_poll))
        runner->plain_type.event(lp, event);
    if (!ends_poll && loop->has_called && awaits_grant_for_present(lp)) {
        loop->polls = true;
    } else if (ends_poll || loop->has_called) {
        load(lp, runner);
        resume(lp, runner);
        advance_settle(lp);
    }
    save(lp, runner);
}

static void finish(fw_lp *lp)
{
    struct loop_runner *runner = begin_event(lp);
    if (loop_of(lp)->evoking != EVOKING_NOTHING) {
        load(lp, runner);
        resume(lp, runner);
    }
    if (runner->plain_type.finish)
        runner->plain_type.finish(lp);
}

/* A hold at the present keeps the poll timer from firing, and shows just as well that nothing more can come. */
static bool wants_wake(fw_lp *lp)
{
    return loop_of(lp)->polls || federate_layer.wants_wake(lp);
}

/* ---- Baggage: the struct loop, and then the image of the stack ---- */

void loop_pack(fw_lp *lp, GByteArray *baggage)
{
    if (!runner_of(lp))
        return;
    const struct loop *loop = loop_of(lp);
    g_byte_array_append(baggage, (const guint8 *)loop, sizeof *loop);
    if (loop->image.end)
        g_byte_array_append(baggage, (const guint8 *)loop->image.end - loop->image.size, loop->image.size);
}

void loop_drop_stack(fw_lp *lp)
{
    struct heap heap = layer_heap(lp);
    if (runner_of(lp))
        stack_discard(&loop_of(lp)->image, &heap);
}

void loop_unpack(fw_lp *lp, const void *baggage, size_t size)
{
    if (size == 0)
        return;
    loop_drop_stack(lp);
    struct stack_image *image = &((struct loop *)memcpy(loop_of(lp), baggage, sizeof(struct loop)))->image;
    if (!image->end)
        return;
    image->end = (char *)layer_allocate(lp, image->capacity) + image->capacity;
    memcpy(image->end - image->size, (const char *)baggage + sizeof(struct loop), image->size);
}

void loop_renew_events(fw_lp *lp)
{
    if (!runner_of(lp))
        return;
    struct loop *loop = loop_of(lp);
    loop->poll_timer_is_set = loop->polls;
    if (loop->polls)
        layer_timer(lp, lp->now, MOMENT_LATE, EVENT_PRESENT_IS_OVER);
}

/* ---- Setting up ---- */

static void free_runner(void *runner)
{
    g_ptr_array_free(((struct loop_runner *)runner)->stacks, true);
    g_free(runner);
}

/* Sets with one size of stack share it, so that a long scenario needs few mappings. */
static struct stack *stack_to_share(const hla_federation *federation, struct loop_runner *runner)
{
    for (guint i = federation->sets->len; i-- > 0;) {
        const struct loop_runner *other = ((const struct federate_set *)federation->sets->pdata[i])->runner;
        if (other && other->shared_stack && other->stack_size == runner->stack_size)
            return other->shared_stack;
    }
    return new_stack(runner);
}

void loop_adopt(struct federate_set *set, fw_lp_type *type)
{
    fw_setup *setup = set->federation->setup;
    size_t stack_size = set->type.stack_size ? set->type.stack_size : HLA_DEFAULT_STACK_SIZE;
    struct loop_runner *runner = set->runner = g_new(struct loop_runner, 1);
    *runner = (struct loop_runner){*type, stack_size, .stacks = g_ptr_array_new_with_free_func(stack_free)};
    fw_setup_keep(setup, runner, free_runner);
    if (stack_size < HLA_LEAST_STACK_SIZE || stack_size > HLA_LARGEST_STACK_SIZE)
        fw_setup_fail(setup, "the stack size of '%s' is %zu bytes, and must be from %zu to %zu", set->name, stack_size,
                      HLA_LEAST_STACK_SIZE, HLA_LARGEST_STACK_SIZE);
    else if (!type->pinned && !(runner->shared_stack = stack_to_share(set->federation, runner)))
        fw_setup_fail(setup, "cannot map a stack for '%s': %s", set->name, g_strerror(errno));

    set->layer.state_size += sizeof(struct loop);
    set->layer.wants_wake = wants_wake;
    set->layer.saves_itself = true;
    type->start = start;
    type->event = take_event;
    type->finish = finish;
}
