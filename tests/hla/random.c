/* Random federations are legal HLA executions, and the same on any number of ranks. FEDWARP_SEEDS=FIRST-LAST runs other
 * seeds, and a single seed prints its transcripts. */
#include "tests/hla/improviser.h"
#include "tests/hla/referee.h"
#include "tests/support/suite.h"

#include <glib.h>

static void try_seed(uint32_t seed, bool prints, fw_figures *total)
{
    suite_set_context("FEDWARP_SEEDS=%u", seed);
    struct company company;
    struct trial trial = improvised_trial(seed, &company);
    struct outcome sequential = trial_run(trial);
    g_autofree char *fault = referee_judge(sequential.output, sequential.report->status,
                                           company.features | (company.auto_provides ? WITH_AUTO_PROVIDE : 0));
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
    struct seeds seeds = suite_seeds(280);
    fw_figures total = {0};
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++)
        try_seed(seed, seeds.first == seeds.last, &total);
    printf("%lu committed, %lu rolled back, %lu anti-messages: ", total.committed_events, total.rolled_back_events,
           total.anti_messages);
    CU_ASSERT(seeds.are_chosen || (total.rolled_back_events > total.committed_events / 10 && total.anti_messages > 0));
}

TEST(a_federate_that_hands_a_grant_back_learns_who_has_it_now)
{
    static const uint32_t seeds[] = {5659, 6864, 8243};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++)
        try_seed(seeds[i], false, &(fw_figures){0});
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
