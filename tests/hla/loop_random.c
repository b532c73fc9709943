/* Random federations do the same whether their actors are event-driven, have a main loop, or are pinned. */
#include "tests/hla/improviser.h"
#include "tests/support/suite.h"

#include <glib.h>

#ifdef __SANITIZE_ADDRESS__
enum { SEEDS = 12 };
#else
enum { SEEDS = 60 };
#endif

enum { DEEPEST = 5, PADDING_BYTES = 700 };

struct looping_actor {
    struct actor actor;
    char *callback; /* a variable of the loop */
    uint64_t callbacks;
};

static void (*improvise)(fw_lp *lp, const char *callback);

static void leave_to_loop(fw_lp *lp, const char *callback)
{
    struct looping_actor *self = lp->state;
    if (!self->callback || is(callback, "finish")) { /* the loop has yet to begin, or is over */
        improvise(lp, callback);
        return;
    }
    if (*self->callback)
        fw_fail(lp, "one evoke gave two callbacks");
    g_strlcpy(self->callback, callback, LINE_BYTES);
    self->callbacks++;
}

/* The depth varies, so that the saved stack grows and shrinks. */
__attribute__((noinline)) static bool evoke_at_depth(fw_lp *lp, uint64_t depth)
{
    volatile uint8_t padding[PADDING_BYTES];
    uint8_t mark = (uint8_t)(depth + lp->id + ((struct looping_actor *)lp->state)->callbacks);
    for (size_t i = 0; i < PADDING_BYTES; i++)
        padding[i] = mark;
    bool called = false;
    if (depth)
        called = evoke_at_depth(lp, depth - 1);
    else
        HLA_CHECK(lp, hla_evoke_callback(lp, &called));
    for (size_t i = 0; i < PADDING_BYTES; i++)
        if (padding[i] != mark)
            fw_fail(lp, "a local array has changed");
    return called;
}

static void main_loop(fw_lp *lp)
{
    struct looping_actor *self = lp->state;
    char callback[LINE_BYTES] = "";
    self->callback = callback;
    for (uint64_t count = 0;; *callback = '\0') {
        bool called = evoke_at_depth(lp, count * count % DEEPEST) && *callback; /* the actor lacks some */
        count += called;
        if (count != self->callbacks)
            fw_fail(lp, "a local variable is out of step with the state");
        if (called)
            improvise(lp, callback);
    }
}

static void give_loop(hla_federate_type *type)
{
    type->state_size = sizeof(struct looping_actor);
    type->main_loop = main_loop;
}

static void pin(hla_federate_type *type)
{
    type->pinned = true;
}

static void give_loop_and_pin(hla_federate_type *type)
{
    give_loop(type);
    pin(type);
}

static fw_figures compare_with_event_driven(void (*adapt)(hla_federate_type *), uint32_t seeds, bool check)
{
    fw_figures total = {0};
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        suite_set_context("with seed %u", seed);
        struct company company;
        struct trial trial = improvised_trial(seed, &company);
        struct outcome expected = trial_run(trial);
        improvise = company.direct;
        company.direct = adapt == pin ? improvise : leave_to_loop;
        company.adapt = adapt;
        struct outcome sequential = trial_run(trial);
        ASSERT_TEXT(sequential.output, expected.output);
        ASSERT_TEXT(sequential.report->reason ?: "", expected.report->reason ?: "");

        trial.settings.check = check;
        struct outcome other = trial_run(check ? trial : trial_vary(trial, 2 + (int)(seed % 5), seed));
        ASSERT_TEXT(outcome_difference(&sequential, &other) ?: "", "");
        total.rolled_back_events += other.report->total.rolled_back_events;
        total.replayed_events += other.report->total.replayed_events;
        outcome_free(&expected);
        outcome_free(&sequential);
        outcome_free(&other);
    }
    return total;
}

TEST(main_loops_are_rolled_back_and_replayed_with_their_variables)
{
    fw_figures total = compare_with_event_driven(give_loop, SEEDS, false);
    CU_ASSERT(total.rolled_back_events > 100 * (uint64_t)SEEDS && total.replayed_events > 0);
}

TEST(main_loops_pass_the_check)
{
    CU_ASSERT(compare_with_event_driven(give_loop, SEEDS / 4, true).rolled_back_events > 0);
}

TEST(pinned_federates_of_both_kinds_are_never_rolled_back)
{
    CU_ASSERT(compare_with_event_driven(pin, SEEDS / 4, false).rolled_back_events == 0);
    CU_ASSERT(compare_with_event_driven(give_loop_and_pin, SEEDS / 4, false).rolled_back_events == 0);
}
