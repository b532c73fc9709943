#undef _FORTIFY_SOURCE /* its longjmp refuses to go from one stack to another */
#include "engine/guard/guard.h"

#include "engine/budget.h"
#include "engine/safety.h"
#include "engine/setup.h"

#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

_Thread_local struct rank *volatile guard_running;

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGVTALRM};

enum {
    TICKS_IN_SECOND = 100, /* of processor time, so a rank that waits or sleeps is never interrupted */
    DEFAULT_TIMEOUT_SECONDS = 60,
    /* A speculative callback is given this long, or this many times the longest that has returned. */
    LEAST_PATIENCE_TICKS = 20,
    PATIENCE_FACTOR = 4,
    SIGNAL_STACK_BYTES = 256 << 10,
};

enum cause { CAUSE_NONE, CAUSE_CRASH, CAUSE_SPECULATION, CAUSE_TIMEOUT, CAUSE_MEMORY };

static struct {
    unsigned ranks;
    struct sigaction previous[G_N_ELEMENTS(signals)];
    stack_t stack, previous_stack;
    timer_t timer;
    bool has_timer;

    uint64_t callback; /* tells the running one from that of the last tick */
    uint64_t ticks, longest_ticks;

    volatile enum cause cause;
    int signal;
    void *address;
} process;

void guard_abandon(struct rank *rank)
{
    guard_leave();
    process.ticks = 0;
    _longjmp(*rank->escape, 1);
}

static enum cause reason_to_abandon(const struct rank *rank)
{
    bool is_speculative = rank->log.journal && !rank->check && !is_safe(rank, &rank->lp->core.last);
    double timeout = rank->settings->event_timeout ? rank->settings->event_timeout : DEFAULT_TIMEOUT_SECONDS;
    bool has_overrun = process.ticks > 0 && budget_is_spent(rank);
    if (is_speculative &&
        (has_overrun || process.ticks > MAX(LEAST_PATIENCE_TICKS, PATIENCE_FACTOR * process.longest_ticks)))
        return CAUSE_SPECULATION;
    if (rank->set->type.pinned)
        return CAUSE_NONE;
    return has_overrun ? CAUSE_MEMORY : (double)process.ticks > timeout * TICKS_IN_SECOND ? CAUSE_TIMEOUT : CAUSE_NONE;
}

/* A jump out of a library could leave a lock held. So the plug-ins' code is barred, and the fault on entering it is the
 * moment to abandon the callback. */
static void tick(struct rank *rank)
{
    uint64_t callback =
        rank ? rank->executed + ((uint64_t)rank->view.id << 32) + rank->lp->core.last.serial + rank->phase : 0;
    if (!rank || callback != process.callback) {
        process.longest_ticks = MAX(process.longest_ticks, process.ticks);
        process.callback = callback;
        process.ticks = 0;
        return;
    }
    process.ticks++;
    process.cause = reason_to_abandon(rank);
    rank->is_overdue = process.cause != CAUSE_NONE;
    if (rank->is_overdue)
        guard_bar_code(true);
}

static void on_signal(int number, siginfo_t *info, void *context G_GNUC_UNUSED)
{
    struct rank *rank = guard_running;
    if (number == SIGVTALRM) {
        tick(rank);
        return;
    }
    if (number == SIGSEGV && guard_is_barred_code(info->si_addr)) {
        guard_bar_code(false);
        if (rank && rank->is_overdue)
            guard_abandon(rank);
        return;
    }
    if (number == SIGSEGV && info->si_code > 0 && stack_absorb_fault(info->si_addr))
        return;
    if (rank && (info->si_code > 0 || info->si_pid == getpid())) {
        process.cause = CAUSE_CRASH;
        process.signal = number;
        process.address = info->si_code == SI_KERNEL ? (void *)UINTPTR_MAX : info->si_addr; /* which then has none */
        guard_abandon(rank);
    }
    /* It is not the model's. A fault happens again on return; anything else is sent again. */
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (signals[i] == number)
            sigaction(number, &process.previous[i], NULL);
    if (info->si_code <= 0)
        (void)raise(number);
}

static void protect_shared_data(const struct rank *rank, int protection)
{
    for (uint32_t i = 0; i < rank->setup->shared.count; i++)
        mprotect(rank->setup->shared.items[i].start, rank->setup->shared.items[i].size, protection);
}

void guard_begin(struct rank *rank)
{
    protect_shared_data(rank, PROT_READ);
    if (process.ranks++)
        return;
    process.stack = (stack_t){.ss_sp = g_malloc(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&process.stack, &process.previous_stack);
    /* No signal is blocked in the handler, so jumping out of it leaves no mask to restore. */
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, &process.previous[i]);

    struct sigevent to_this_thread = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, ._sigev_un._tid = gettid()};
    struct timespec period = {.tv_nsec = 1000000000 / TICKS_IN_SECOND};
    process.longest_ticks = 0;
    process.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &to_this_thread, &process.timer) == 0;
    if (process.has_timer)
        timer_settime(process.timer, 0, &(struct itimerspec){period, period}, NULL);
    else
        rank_break(rank, g_strdup("cannot create the timer that watches for callbacks that do not return"));
}

void guard_end(struct rank *rank)
{
    protect_shared_data(rank, PROT_READ | PROT_WRITE);
    if (--process.ranks)
        return;
    guard_lock_globals(false);
    if (process.has_timer)
        timer_delete(process.timer);
    guard_bar_code(false);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &process.previous[i], NULL);
    sigaltstack(&process.previous_stack, NULL);
    g_free(process.stack.ss_sp);
}

static char *describe_crash(const struct rank *rank)
{
    if (process.signal == SIGFPE)
        return g_strdup("crashed with an arithmetic fault, such as a division by zero");
    if (process.signal != SIGSEGV)
        return g_strdup_printf("crashed with SIG%s", sigabbrev_np(process.signal));

    g_autofree char *global = guard_describe_global(process.address);
    if (global && strstr(global, "guard variable for"))
        return g_strdup_printf("wrote to %s, which a static local needs; move that out of its function", global);
    if (guard_is_prepared(process.address))
        return g_strdup("wrote to memory from before the run, such as a global container's, which cannot be rolled "
                        "back; keep it in the LP's state, or pin the LP");
    if (global)
        return g_strdup_printf("wrote to %s, which cannot be rolled back; keep it in the LP's state, or pin the LP",
                               global);
    for (uint32_t i = 0; i < rank->setup->shared.count; i++)
        if ((uintptr_t)process.address - (uintptr_t)rank->setup->shared.items[i].start <
            rank->setup->shared.items[i].size)
            return g_strdup("wrote to its parameters or to other shared data, which are read-only once the run starts");

    enum { NULL_PAGES_BYTES = 64 << 10, LARGEST_STACK_BYTES = 1 << 30 };
    /* An address that varies between runs would make their messages differ. */
    bool is_below_stack = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)process.address < LARGEST_STACK_BYTES;
    return g_strdup_printf("crashed with a segmentation fault%s",
                           (uintptr_t)process.address < NULL_PAGES_BYTES ? " on a null pointer"
                           : is_below_stack                              ? ", probably from overflowing the stack"
                                                                         : "");
}

char *guard_explain(struct rank *rank, size_t overflowed_stack)
{
    enum cause cause = rank->failure ? CAUSE_NONE : process.cause;
    process.cause = CAUSE_NONE;
    rank->is_overdue = false;
    guard_forget_exceptions();
    if (overflowed_stack && cause == CAUSE_CRASH)
        return g_strdup_printf(STACK_OVERFLOW_FORMAT, overflowed_stack);
    g_autofree char *limit = size_text(rank->budget.limit);
    return cause == CAUSE_CRASH ? describe_crash(rank)
           : cause == CAUSE_TIMEOUT
               ? g_strdup("the callback does not return; if it is only slow, raise --event-timeout")
           : cause == CAUSE_MEMORY ? g_strdup_printf("one callback has filled the memory limit of %s", limit)
                                   : NULL;
}
