/* LP 1 commits a sin in each event that it was not warned of. LP 0 sends the warnings, but is slow to. With --warned
 * off the sin commits; with it on, only speculation sees it. */
#include <assert.h>
#include <fedwarp/engine.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SINS                                                                                                          \
    "fail|assert|null|divide|abort|stack|exit|global|shared|rand|clock|printf|prepared|bad-format|bad-log|fortified|" \
    "loop|library-loop|join-loop|send-loop|malloc-loop"
enum sin {
    FAIL,
    ASSERT,
    NULL_WRITE,
    DIVIDE,
    ABORT,
    STACK,
    EXIT,
    GLOBAL,
    SHARED,
    RAND,
    CLOCK,
    PRINTF,
    PREPARED,
    BAD_FORMAT,
    BAD_LOG,
    FORTIFIED,
    LOOP,
    LIBRARY_LOOP,
    JOIN_LOOP,
    SEND_LOOP,
    MALLOC_LOOP,
    SIN_COUNT
};
enum { WARN, WARNING, TEMPTATION };

struct options {
    int sin;
    bool warned;
};

struct sinner {
    volatile int warnings;
    void *volatile block;
};

static volatile int events_so_far, *counts;

static int recurse(const volatile int *depth)
{
    volatile int deeper[256] = {*depth + 1};
    return *deeper > 0 ? recurse(deeper) + *deeper : 0;
}

// NOLINTBEGIN(clang-analyzer-*): these are the faults under test
static void commit_sin(fw_lp *lp, enum sin sin)
{
    struct sinner *self = lp->state;
    volatile int zero = 0;
    assert(sin != ASSERT);
    switch (sin) {
    case NULL_WRITE:
        *(volatile int *)self->block = 1;
        break;
    case DIVIDE:
        self->warnings = (int)lp->now.real / zero;
        break;
    case ABORT:
        abort();
    case STACK:
        self->warnings = recurse(&zero);
        break;
    case EXIT:
        exit(3);
    case GLOBAL:
        events_so_far++;
        break;
    case SHARED:
        ((volatile struct options *)lp->parameters)->sin = 0;
        break;
    case RAND:
        self->warnings = rand();
        break;
    case CLOCK:
        self->warnings = (int)time(NULL);
        break;
    case PRINTF:
        printf("at %g\n", lp->now.real);
        break;
    case PREPARED:
        counts[1]++;
        break;
    case BAD_FORMAT:
        fw_fail(lp, "%s", (const char *)(intptr_t)(zero + 8));
    case BAD_LOG:
        fw_will_write(lp, (void *)&events_so_far, sizeof events_so_far);
        break;
    case FORTIFIED:
        self->warnings = fgets((char[8]){0}, zero + 2, stdin) != NULL;
        break;
    default:
        while (sin >= LOOP && self->warnings >= 0) {
            if (sin == SEND_LOOP)
                fw_send(lp, lp->id, fw_after(lp, 1e6), WARNING, NULL, 0);
            if (sin == LIBRARY_LOOP)
                zero = fmod(1e308, zero + 1e-300) < 0;
            if (sin == JOIN_LOOP)
                fw_group_join(lp, (fw_group)zero++);
            if (sin == MALLOC_LOOP)
                self->block = malloc(1000);
        }
        fw_fail(lp, "tempted");
    }
}
// NOLINTEND(clang-analyzer-*)

static void start(fw_lp *lp)
{
    for (int round = 0; round < SIN_COUNT; round++)
        fw_send(lp, lp->id, fw_real(round + 0.5 * lp->id + 0.25), lp->id ? TEMPTATION : WARN, NULL, 0);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    const struct options *options = lp->parameters;
    struct sinner *self = lp->state;
    int round = (int)lp->now.real;
    fw_will_write(lp, self, sizeof *self);
    if (arrival->kind == WARN && (options->warned || round < 2)) {
        nanosleep(&(struct timespec){.tv_nsec = options->warned ? 30000000 : 0}, NULL);
        fw_send(lp, 1, lp->now, WARNING, NULL, 0);
    } else if (arrival->kind == WARNING) {
        self->warnings++;
    } else if (arrival->kind == TEMPTATION) {
        if (self->warnings <= round)
            commit_sin(lp, (enum sin)(options->warned ? round : options->sin));
        fw_print(lp, "%d ", round);
    }
}

static void setup(fw_setup *run, const void *options)
{
    struct options *shared = fw_setup_allocate(run, sizeof *shared);
    *shared = *(const struct options *)options;
    events_so_far = 0; /* which is allowed here */
    counts = calloc(2, sizeof *counts);
    fw_setup_keep(run, (void *)counts, free);
    fw_add_lps(run, &(fw_lp_type){"sinner", sizeof(struct sinner), start, event, .logs_writes = true}, "pair", 2,
               shared);
}

static const fw_option options[] = {
    {"sin", FW_CHOICE, offsetof(struct options, sin), "fail", "what it does", .choices = SINS},
    {"warned", FW_SWITCH, offsetof(struct options, warned), "off", "go through all the sins, and commit none"},
    {0},
};

FW_MODEL(.name = "sinner", .options = options, .options_size = sizeof(struct options), .setup = setup);
