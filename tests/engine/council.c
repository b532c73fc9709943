#include "tests/engine/council.h"

#include "engine/layer.h"

#include <string.h>

enum { TOKEN, NEWS, EARLY_ERRAND, ERRAND, LATE_ERRAND };
enum { GROUPS = 2, MOST_EPOCHS = 2, STACK_BYTES = 64 << 10 };

struct statutes {
    uint64_t law, epochs, restores;
};

/* What a rank's LPs share. */
struct chamber {
    struct statutes statutes;
    enum errand errand;
    uint32_t first, members, words;
    uint32_t odds, start_odds; /* against a callback being exclusive */
    struct stack *stack;       /* that the callbacks run on, if any */
};

/* The layer's state. The model's is `words` words. */
struct seat {
    _Alignas(16) uint64_t hash;
    uint64_t *minutes; /* in the layer's memory */
    uint64_t *deposit; /* there too: a copy of the model's state, as of the last save */
};

enum question { ASK_HASH, ASK_TO_REJOIN, ASK_TO_DEPOSIT };

static struct seat *seat_of(const fw_lp *lp)
{
    return (struct seat *)lp->state - 1;
}

static void absorb(fw_lp *lp, uint64_t value)
{
    uint64_t hash = (seat_of(lp)->hash ^ value) * 0x9fb21c651e98df25 + 1;
    seat_of(lp)->hash = hash ^ hash >> 29;
}

static uint32_t pick(fw_lp *lp, uint32_t count)
{
    absorb(lp, fw_random_bits(lp));
    return (uint32_t)(seat_of(lp)->hash % count);
}

static fw_time some_time(fw_lp *lp)
{
    return fw_after(lp, pick(lp, 3));
}

static void take_seat(fw_lp *lp)
{
    layer_join(lp, LAYER_GROUP + pick(lp, GROUPS), pick(lp, 2));
    if (!layer_is_finishing(lp) && (lp->index == 0 || pick(lp, 2)))
        layer_timer(lp, some_time(lp), MOMENT_ORDINARY, TOKEN);
}

static void act(void *context, const void *bytes, size_t size)
{
    struct statutes *statutes = &((struct chamber *)context)->statutes;
    if (size == sizeof *statutes) {
        *statutes = *(const struct statutes *)bytes;
        statutes->restores++;
    } else {
        statutes->epochs += size == 0;
        statutes->law = statutes->law * 31 + (size ? *(const uint64_t *)bytes : 0);
    }
}

static size_t state_bytes(const fw_lp *lp)
{
    return ((const struct chamber *)layer_context(lp))->words * sizeof(uint64_t);
}

static void before_restore(fw_lp *lp, GByteArray *kept)
{
    g_byte_array_append(kept, (const guint8 *)&lp->id, sizeof lp->id);
}

static void after_restore(fw_lp *lp, const void *kept, size_t size)
{
    if (size != sizeof lp->id || *(const fw_id *)kept != lp->id)
        fw_fail(lp, "got another's luggage");
    if (lp->parameters) /* it is pinned */
        memcpy(lp->state, seat_of(lp)->deposit, state_bytes(lp));
}

static uint64_t survey(fw_lp *lp, const void *question, size_t size G_GNUC_UNUSED, GByteArray *answer)
{
    if (*(const enum question *)question == ASK_TO_REJOIN)
        take_seat(lp);
    else if (*(const enum question *)question == ASK_TO_DEPOSIT)
        seat_of(lp)->deposit = memcpy(layer_allocate(lp, state_bytes(lp)), lp->state, state_bytes(lp));
    else if (seat_of(lp)->hash % 2)
        g_byte_array_append(answer, (const guint8 *)&seat_of(lp)->hash, 1 + lp->id % 3);
    return seat_of(lp)->hash;
}

static void hold_session(fw_lp *lp)
{
    const struct chamber *chamber = layer_context(lp);
    uint32_t business = pick(lp, 12);
    if (business < 5) {
        layer_act(lp, &(uint64_t){seat_of(lp)->hash}, sizeof(uint64_t));
        fw_result_count(lp, "acts", 1);
    } else if (business < 8) {
        struct survey all = layer_survey(lp, &(enum question){ASK_HASH}, sizeof(enum question));
        absorb(lp, all.sum);
        for (size_t i = 0; i < all.size; i++)
            absorb(lp, ((const uint8_t *)all.answers)[i]);
    } else if (business < 10) {
        absorb(lp, layer_count_members(lp, LAYER_GROUP));
    } else if (business == 10 && chamber->statutes.epochs < MOST_EPOCHS) {
        layer_act(lp, NULL, 0);
        layer_begin_epoch(lp);
        layer_survey(lp, &(enum question){ASK_TO_REJOIN}, sizeof(enum question));
        fw_result_count(lp, "epochs", 1);
    } else {
        layer_exclusive(lp);
    }
    absorb(lp, chamber->statutes.law);
    fw_print(lp, "%u ruled %" G_GINT64_MODIFIER "x at %g\n", lp->id, seat_of(lp)->hash, lp->now.real);
}

static void deliberate(fw_lp *lp, uint32_t odds)
{
    const struct chamber *chamber = layer_context(lp);
    struct seat *seat = seat_of(lp);
    uint64_t *word = (uint64_t *)lp->state + pick(lp, chamber->words);
    absorb(lp, chamber->statutes.law + (*word)++);
    if (!seat->minutes)
        seat->minutes = layer_allocate(lp, sizeof *seat->minutes);
    layer_will_write(lp, seat->minutes, sizeof *seat->minutes);
    absorb(lp, (*seat->minutes)++);
    while (odds && pick(lp, odds) == 0)
        hold_session(lp);
}

static void move_on(fw_lp *lp)
{
    const struct chamber *chamber = layer_context(lp);
    uint32_t action = pick(lp, 16);
    if (action == 0) {
        layer_leave(lp, LAYER_GROUP + pick(lp, GROUPS));
    } else if (action == 1) {
        layer_join(lp, LAYER_GROUP + pick(lp, GROUPS), pick(lp, 2));
    } else if (action < 6) {
        memcpy(layer_draft(lp, sizeof(uint64_t)), &seat_of(lp)->hash, sizeof(uint64_t));
        fw_group group = LAYER_GROUP + pick(lp, GROUPS);
        layer_multicast(lp, group, some_time(lp), NEWS);
    }
    if (action % 2) {
        fw_id to = chamber->first + pick(lp, chamber->members);
        layer_send(lp, to, TOKEN, &seat_of(lp)->hash, sizeof(uint64_t));
    } else {
        layer_timer(lp, some_time(lp), MOMENT_ORDINARY, TOKEN);
    }
}

static void run_errand(fw_lp *lp, uint16_t kind)
{
    static const char label[] = "../a label";
    const struct chamber *chamber = layer_context(lp);
    struct span note;
    if (kind == ERRAND && chamber->errand != ERRAND_RESTORE) {
        layer_survey(lp, &(enum question){ASK_TO_DEPOSIT}, sizeof(enum question));
        const char *error = layer_save(lp, label, &chamber->statutes, sizeof chamber->statutes);
        if (error)
            fw_fail(lp, "%s", error);
    } else if (chamber->errand == (kind == EARLY_ERRAND ? ERRAND_RESTORE : ERRAND_SAVE_AND_RESTORE) &&
               !chamber->statutes.restores && !layer_find_save(lp, label, &note)) {
        layer_act(lp, note.start, note.size);
        if (!layer_restore(lp, "no such label") || layer_restore(lp, label) || lp->now.real != 1.5)
            fw_fail(lp, "the restore went wrong");
        fw_result_count(lp, "restores", 1);
    }
}

struct sitting {
    fw_lp *lp;
    const fw_event *event;
};

/* It reads the event's data last, to see that a meeting has left that alone. */
static void sit(void *argument)
{
    fw_lp *lp = ((struct sitting *)argument)->lp;
    const fw_event *event = ((struct sitting *)argument)->event;
    if (event->kind > NEWS) {
        run_errand(lp, event->kind);
        return;
    }
    deliberate(lp, ((const struct chamber *)layer_context(lp))->odds);
    absorb(lp, event->size ? *(const uint64_t *)event->data : event->number);
    if (event->kind == TOKEN)
        move_on(lp);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    struct stack *stack = ((const struct chamber *)layer_context(lp))->stack;
    struct sitting sitting = {lp, arrival};
    if (stack) {
        fiber_prepare(&stack->fiber, sit, &sitting);
        stack_resume(stack);
    } else {
        sit(&sitting);
    }
}

static void start(fw_lp *lp)
{
    fw_print(lp, "%u starts\n", lp->id);
    fw_result_count(lp, "starts", 1);
    const struct chamber *chamber = layer_context(lp);
    for (uint16_t kind = EARLY_ERRAND; chamber->errand && lp->id == chamber->first && kind <= LATE_ERRAND; kind++)
        layer_timer(lp, fw_real(0.5 + kind - EARLY_ERRAND), MOMENT_ORDINARY, kind);
    take_seat(lp);
    deliberate(lp, chamber->start_odds);
}

static void finish(fw_lp *lp)
{
    deliberate(lp, 4);
    fw_result_count(lp, "hashes", (int64_t)(seat_of(lp)->hash >> 8));
}

/* A plain LP, which must never see its time go back. */
static void tick(fw_lp *lp, const fw_event *arrival G_GNUC_UNUSED)
{
    double *last = lp->state;
    if (lp->now.real < *last)
        fw_fail(lp, "time went back");
    *last = lp->now.real;
    fw_print(lp, "tick %g\n", *last);
    fw_send(lp, lp->id ^ 1, fw_after(lp, fw_random_exponential(lp, 2)), 0, NULL, 0);
}

static void start_clock(fw_lp *lp)
{
    tick(lp, NULL);
}

static bool never_wakes(fw_lp *lp G_GNUC_UNUSED)
{
    return false;
}

static void setup(fw_setup *run, const void *options)
{
    static const struct layer layer = {"member",
                                       sizeof(struct seat),
                                       never_wakes,
                                       .act = act,
                                       .survey = survey,
                                       .before_restore = before_restore,
                                       .after_restore = after_restore};
    const struct council *council = options;
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)fw_setup_seed(run));
    fw_add_lps(run, &(fw_lp_type){"clock", sizeof(double), start_clock, tick}, "clocks", 2, NULL);

    struct chamber *chamber = g_new0(struct chamber, 1);
    fw_setup_keep(run, chamber, g_free);
    chamber->errand = council->errand;
    chamber->first = 2;
    chamber->words = g_rand_boolean(random) ? 1 : (uint32_t)g_rand_int_range(random, 1, 1200);
    chamber->odds = 4U << g_rand_int_range(random, 0, 6);
    chamber->start_odds = g_rand_boolean(random) ? 0 : 8;
    if (g_rand_boolean(random))
        fw_setup_keep(run, chamber->stack = stack_new(STACK_BYTES), stack_free);

    static const char *const names[] = {"left", "centre", "right"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        fw_lp_type type = {"member", chamber->words * sizeof(uint64_t), start, event, finish};
        type.pinned = g_rand_int_range(random, 0, 4) == 0 && !council->all_can_be_saved;
        int count = g_rand_int_range(random, 1, 12);
        layer_add_lps(run, &type, names[i], count, type.pinned ? chamber : NULL, &layer, chamber);
        chamber->members += (uint32_t)count;
    }
}

struct trial council_trial(uint32_t seed, const struct council *council)
{
    static const fw_model model = {.name = "council", .setup = setup, .end = "12"};
    return (struct trial){.model = &model, .options = council, .settings.seed = seed, .seed = seed};
}
