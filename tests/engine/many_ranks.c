/* What must not grow with the ranks. */
#include "engine/mail.h"
#include "tests/engine/small_model.h"
#include "tests/support/weak_scaling.h"

#include <math.h>

/* Follows a letter, and returns its hops. */
static int hops_between(int from, int to, int ranks, int radix)
{
    int hops = 0;
    for (; from != to && hops < 64; hops++) {
        struct transport transport = {from, ranks, .radix = radix};
        struct mail mail;
        mail_init(&mail, &transport, NULL);
        from = mail_route(&mail, to)->neighbour;
        mail_destroy(&mail);
    }
    return hops;
}

TEST(a_letter_takes_at_most_a_hop_for_each_digit)
{
    static const int counts[] = {2, 3, 16, 17, 18, 100, 256, 257, 1000, 4096, 100000, 1 << RANK_BITS};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int radix = 2; radix <= USUAL_RADIX; radix *= 2) {
        for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
            int ranks = counts[i], digits = 0, most = 0;
            for (int64_t reach = 1; reach < ranks - 1; reach *= radix)
                digits++;
            for (int k = 0; k < 300; k++) {
                int hops =
                    hops_between(g_rand_int_range(random, 0, ranks), g_rand_int_range(random, 0, ranks), ranks, radix);
                most = MAX(most, hops);
            }
            CU_ASSERT(most >= 1 && most <= MAX(digits, 1));
            CU_ASSERT_EQUAL(hops_between(ranks - 1, 0, ranks, radix), 1);
        }
    }
}

enum { ROUNDS = 10 };

static void join_and_speak(fw_lp *lp)
{
    fw_group_join(lp, 7);
    for (int round = 1; lp->id == 0 && round <= ROUNDS; round++)
        fw_multicast(lp, 7, fw_real(round), 0, NULL, 0);
}

TEST(no_rank_sends_a_wide_multicast_to_many)
{
    enum { RANKS = 200, RADIX = 4, LEVELS = 4 };
    struct small_model model = {RANKS, {.start = join_and_speak}};
    struct trial trial = small_trial(&model);
    trial.ranks = RANKS;
    trial.radix = RADIX;
    struct outcome outcome = trial_run(trial);
    CU_ASSERT(!outcome.gvt_was_early && outcome.report->total.committed_events == (uint64_t)RANKS * ROUNDS);
    for (int rank = 0; rank < RANKS; rank++)
        CU_ASSERT(outcome.report->ranks[rank].remote_events <= (uint64_t)ROUNDS * (RADIX * (LEVELS + 1) + 1));
    outcome_free(&outcome);
}

static void chatter(fw_lp *lp)
{
    fw_print(lp, "%*u at %g\n", (int)fw_random_integer(lp, 1, 40), lp->id, lp->now.real);
    fw_send(lp, (fw_id)fw_random_integer(lp, 0, 99), fw_after(lp, (double)fw_random_integer(lp, 0, 2)), 0, NULL, 0);
}

static void chatter_on(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    chatter(lp);
}

static void sign_off(fw_lp *lp)
{
    fw_print(lp, "%*u is done\n", lp->id == 50 ? 20000 : 1, lp->id);
}

TEST(many_writers_write_what_one_would)
{
    static const int counts[] = {2, 5, 16, 67, 130};
    struct small_model model = {100, {.start = chatter, .event = chatter_on, .finish = sign_off}, .end = "12"};
    struct outcome sequential = trial_run(small_trial(&model));
    for (uint32_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        struct trial trial = small_trial(&model);
        trial.ranks = counts[i];
        trial.stripe_bytes = 100;
        struct outcome parallel = trial_run(trial);
        CU_ASSERT_PTR_NULL(outcome_difference(&sequential, &parallel));
        outcome_free(&parallel);
    }
    outcome_free(&sequential);
}

static void join_and_echo(fw_lp *lp)
{
    fw_group_join(lp, 7);
    if (lp->id == 0)
        fw_multicast(lp, 7, fw_real(1), 0, NULL, 0);
}

static void echo(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    fw_print(lp, "%u ", lp->id);
    if (lp->id == 0)
        fw_multicast(lp, 7, fw_after(lp, 1), 0, NULL, 0);
}

/* GVT is then mostly at a multicast that some LPs have had, and had without being saved if they were gathered. */
TEST(lps_can_move_in_the_middle_of_a_multicast)
{
    struct small_model model = {40, {.start = join_and_echo, .event = echo}, .end = "30"};
    struct outcome sequential = trial_run(small_trial(&model));
    for (uint32_t seed = 0; seed < 100; seed++) {
        struct trial trial = small_trial(&model);
        trial = (struct trial){trial.model, trial.options, {.end = model.end, .batch = 3}, 2, seed, .shuffles = true};
        struct outcome parallel = trial_run(trial);
        CU_ASSERT_PTR_NULL(outcome_difference(&sequential, &parallel));
        outcome_free(&parallel);
    }
    outcome_free(&sequential);
}

/* The clock is simulated, so this gives the same figures on any computer. The sanitizers would take a minute. */
#ifndef __SANITIZE_ADDRESS__
TEST(four_times_the_ranks_cost_each_little)
{
    struct weak_figures few = weak_run(&weak_machine, weak_load, 16, "20"),
                        many = weak_run(&weak_machine, weak_load, 64, "20");
    double logarithms = log(64) / log(16);
    CU_ASSERT(many.rate >= 0.8 * few.rate && few.rate < 1 / weak_machine.event);
    CU_ASSERT(many.bytes <= logarithms * few.bytes);
    CU_ASSERT(many.control_messages <= logarithms * few.control_messages);
    CU_ASSERT(many.batches <= logarithms * few.batches);

    struct workload all = weak_load;
    all.lps *= 16;
    CU_ASSERT_EQUAL(few.digest, weak_run(&weak_machine, all, 1, "20").digest);
}
#endif
