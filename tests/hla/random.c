/* Random federations are legal HLA executions, and the same on any number of ranks. FEDWARP_SEEDS=FIRST-LAST runs other
 * seeds, and a single seed prints its transcripts. */
#include "tests/hla/improviser.h"
#include "tests/hla/referee.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
enum { SEEDS = 70 };
#else
enum { SEEDS = 280 };
#endif

static void try_seed(uint32_t seed, bool prints, fw_figures *total)
{
    suite_set_context("FEDWARP_SEEDS=%u", seed);
    struct company company;
    struct trial trial = improvised_trial(seed, &company);
    struct outcome sequential = trial_run(trial);
    g_autofree char *fault = referee_judge(sequential.output, sequential.report->status);
    struct trial varied = trial_vary(trial, 2 + (int)(seed / 7 % 6), seed);
    struct outcome parallel = trial_run(varied);
    if (prints)
        printf("\nsequential:\n%s\nparallel:\n%s", sequential.output, parallel.output);
    const char *wrong = fault ? fault : outcome_difference(&sequential, &parallel);
    if (wrong)
        printf("\nFEDWARP_SEEDS=%u: %s (%.60s)", seed, wrong, sequential.report->reason ?: "completed");
    CU_ASSERT_PTR_NULL(wrong);
    total->committed_events += parallel.report->total.committed_events;
    total->rolled_back_events += parallel.report->total.rolled_back_events;
    total->anti_messages += parallel.report->total.anti_messages;
    outcome_free(&sequential);
    outcome_free(&parallel);
}

TEST(random_federations_are_legal_and_the_same_everywhere)
{
    uint32_t first = 1, last = SEEDS;
    const char *chosen = g_getenv("FEDWARP_SEEDS");
    if (chosen && sscanf(chosen, "%u-%u", &first, &last) == 1)
        last = first;
    fw_figures total = {0};
    for (uint32_t seed = first; seed <= last; seed++)
        try_seed(seed, first == last, &total);
    printf("%lu committed, %lu rolled back, %lu anti-messages: ", total.committed_events, total.rolled_back_events,
           total.anti_messages);
    CU_ASSERT(chosen || (total.rolled_back_events > total.committed_events / 10 && total.anti_messages > 0));
}

/* In about one run in two thousand, GVT comes between a retraction and the first delivery while both are being undone.
 */
TEST(a_retraction_is_not_final_while_its_undoing_is_under_way)
{
    static const uint32_t seeds[] = {3960, 4212};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++)
        try_seed(seeds[i], false, &(fw_figures){0});
}

TEST(a_claim_may_be_granted_to_a_federate_that_resigns_before_it_hears)
{
    try_seed(2554, false, &(fw_figures){0});
}

#define OPENING                                                                                         \
    "A 0 start\nA 0 > publish Ping = OK\nA 0 > regulate 1 = OK\nB 0 start\nB 0 > subscribe Ping = OK\n" \
    "B 0 > constrain = OK\nA 0 regulating 0\nB 0 constrained 0\nA 0 > send Ping #1 @5 = TSO\nB 0 > tar 9 = OK\n"
#define RECEIPT "B 5 receive Ping #1 @5 TSO\n"

#define POINT "A 0 start\nB 0 start\nA 0 > point x = OK\nA 0 registered x\nA 0 announced x\nA 0 > achieve x = OK\n"
#define CLAIMED                                                                                           \
    "A 0 start\nA 0 > publish Top a = OK\nA 0 > register Top = A1\nB 0 start\nB 0 > publish Top a = OK\n" \
    "B 0 > subscribe Top a = OK\nB 0 discover A1 Top\nB 0 > acquire A1 a = OK\n"

TEST(the_referee_finds_planted_faults)
{
    static const char *const cases[][2] = {
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT "B 9 grant 9\n", "legal"},
        {OPENING "A 0 > tar 50 = OK\nB 9 grant 9\n", "a message was not delivered"},
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT RECEIPT, "a message came twice"},
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT, "a grant was not given"},
        {OPENING "A 0 > retract #1 = OK\nA 0 > tar 50 = OK\n" RECEIPT, "a retracted message came"},
        {OPENING "A 0 > send Ping #2 @0 = TSO\n", "the wrong answer"},
        {OPENING "B 0 receive Ping #1 @5 TSO\n", "before it was safe"},
        {OPENING "B 0 grant 9\n", "a grant came too early"},
        {OPENING RECEIPT, "the present passed a hold"},
        {CLAIMED "A 0 wanted A1 a\nA 0 > yield A1 a = a\nB 0 acquired A1 a\n", "legal"},
        {CLAIMED "B 0 acquired A1 a\n", "two owners"},
        {CLAIMED "A 0 wanted A1 a\nA 0 > yield A1 a = a\n", "a claim came to nothing"},
        {CLAIMED, "a claim came to nothing"},
        {POINT "B 0 announced x\nB 0 > achieve x = OK\nA 0 synchronized x\nB 0 synchronized x\n", "legal"},
        {POINT "B 0 announced x\nA 0 synchronized x\n", "before all had achieved it"},
        {POINT "B 0 announced x\nB 0 > achieve x = OK\n", "a point was not completed"},
        {POINT, "a point was not announced"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *fault = referee_judge(cases[i][0], FW_COMPLETED);
        ASSERT_CONTAINS(fault ? fault : "legal", cases[i][1]);
    }
}
