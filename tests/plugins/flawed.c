/* Counters with a flaw that shows from time 3 on at LP 1, and that only the check can find. */
#include <fedwarp/engine.h>
#include <stdlib.h>

enum flaw { NONE, REVERSE, LOG, LIBRARY, UNINITIALISED };

struct options {
    int flaw;
};

struct counter {
    int64_t events, sum;
};

/* Its padding is never set, which is no flaw. */
struct padded {
    char letter;
    double number;
};

__attribute__((noinline)) static int64_t unset(void)
{
    volatile int64_t junk[200];
    return junk[1] % 7; // NOLINT(clang-analyzer-*): the flaw under test
}

static enum flaw flaw_now(const fw_lp *lp)
{
    return lp->id == 1 && lp->now.real >= 3 ? (enum flaw)((const struct options *)lp->parameters)->flaw : NONE;
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct counter *self = lp->state;
    fw_will_write(lp, self, flaw_now(lp) == LOG ? sizeof self->events : sizeof *self);
    self->events++;
    self->sum += *(int64_t *)arrival->note = fw_random_integer(lp, 1, 9);
    if (flaw_now(lp) == LIBRARY)
        self->sum += *seed48((unsigned short[3]){(unsigned short)self->sum});
    if (flaw_now(lp) == UNINITIALISED)
        self->sum += unset();

    struct padded message;
    message.letter = 'a';
    message.number = 1;
    fw_send(lp, 1 - lp->id, fw_after(lp, 1), 5, &message, sizeof message);
}

static void reverse(fw_lp *lp, const fw_event *arrival)
{
    struct counter *self = lp->state;
    self->events--;
    if (flaw_now(lp) != REVERSE)
        self->sum -= *(const int64_t *)arrival->note;
}

static void start(fw_lp *lp)
{
    fw_send(lp, lp->id, fw_real(1), 5, NULL, 0);
}

static void setup(fw_setup *run, const void *options)
{
    int flaw = ((const struct options *)options)->flaw;
    fw_lp_type type = {"counter",
                       sizeof(struct counter),
                       start,
                       event,
                       .logs_writes = flaw == LOG,
                       .reverse = flaw <= REVERSE ? reverse : NULL,
                       .note_size = sizeof(int64_t)};
    fw_add_lps(run, &type, "pair", 2, options);
}

static const fw_option options[] = {
    {"flaw", FW_CHOICE, offsetof(struct options, flaw), "none", "which",
     .choices = "none|reverse|log|library|uninitialised"},
    {0},
};

FW_MODEL(.name = "flawed", .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "10");
