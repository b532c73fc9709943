/* Synchronization points, and resigning. */
#include "tests/hla/conformance/conformance.h"
#include "tests/hla/lifecycle/words.h"

#include <glib.h>

TEST(s1_a_label_in_use_or_an_absent_federate_fails_by_callback)
{
    CONFORM("A start: point go AB; tar 9\nB start: tar 2\nB grant: point go B\nB taken: point on BC\nC start: resign",
            "A: registered go; announced go; grant 9\nB: announced go; grant 2; taken go; absent on\n");
}

TEST(s2_only_a_point_with_no_set_takes_in_those_who_join)
{
    CONFORM("A start: point all; tar 1\nA grant 1: point two AB; tar 9\nA grant 9: achieve all; achieve two\n"
            "B announced all: achieve all\nB announced two: achieve two; tar 20\n"
            "C start: resign; later 5\nC start: tar 12\nC grant: achieve all",
            "A: registered all; announced all; grant 1; registered two; announced two; grant 9; synchronized two; "
            "synchronized all\nB: announced all; announced two; synchronized two; synchronized all; grant 20\n"
            "C: announced all; grant 12; synchronized all\n");
}

TEST(s3_the_registrar_hears_of_success_before_the_announcements)
{
    CONFORM("A start: tar 9\nA announced: publish Note; send Note #1\nB start: subscribe Note; point go #2; tar 9",
            "A: announced go #2; grant 9\nB: registered go; announced go #2; receive Note #1 RO; grant 9\n");
}

TEST(s4_a_label_must_have_been_announced_to_be_achieved)
{
    CONFORM("A start: point go A; achieve go = SynchronizationPointLabelNotAnnounced; tar 9\n"
            "B start: point on A; tar 9\nB grant: achieve go = SynchronizationPointLabelNotAnnounced",
            NULL);
}

TEST(s5_a_failure_counts_and_is_listed_to_the_set)
{
    CONFORM("A start: point go BCD; tar 9\nB announced: fail go; tar 9\nC announced: achieve go\nD announced: fail go",
            "A: registered go; grant 9\nB: announced go; synchronized go BD; grant 9\n"
            "C: announced go; synchronized go BD\nD: announced go; synchronized go BD\n");
}

TEST(s6_resigning_may_complete_a_point_which_takes_no_time_and_can_be_used_again)
{
    CONFORM("A start: point go; tar 9\nA announced*: achieve go\nA synchronized: present = 4; point go\n"
            "B start: tar 4\nB grant: resign",
            "A: registered go; announced go; synchronized go; registered go; announced go; synchronized go; grant 9\n"
            "B: announced go; grant 4\n");
}

/* At time 5, A owns all of A1, and b of B1, and is acquiring a of B1. */
#define ENTANGLED                                                                                              \
    "A start: publish Top a b; subscribe Top a; register Top; tar 5\nA discover: acquire B1 b; acquire B1 a\n" \
    "B start: publish Top a; subscribe Top a b; register Top; tar 9\n"
#define A_BEFORE "A: discover B1 Top; acquired B1 b; grant 5"
#define B_BEFORE "B: discover A1 Top; wanted B1 a; "
#define CANCEL "A grant: cancel B1 a\nA cancelled: "

TEST(q1_each_action_does_what_it_says)
{
    static const char *const cases[][2] = {
        {"A grant: resign cancel-delete-divest", "\n" B_BEFORE "remove A1 RO; grant 9; unowned B1 b\n"},
        {CANCEL "resign delete-divest", "; cancelled B1 a\n" B_BEFORE "remove A1 RO; grant 9; unowned B1 b\n"},
        {CANCEL "resign divest", "; cancelled B1 a\n" B_BEFORE "offered A1 privilege a; grant 9; unowned B1 b\n"},
        {CANCEL "divest B1 b; resign delete", "; cancelled B1 a\n" B_BEFORE "remove A1 RO; grant 9; unowned B1 b\n"},
        {"A grant: divest B1 b; delete A1; resign cancel", "\n" B_BEFORE "remove A1 RO; grant 9; unowned B1 b\n"},
        {CANCEL "divest B1 b; delete A1; resign nothing",
         "; cancelled B1 a\n" B_BEFORE "remove A1 RO; grant 9; unowned B1 b\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strconcat(ENTANGLED "B grant: yield B1 a = nothing; query B1 b\n", cases[i][0], NULL);
        g_autofree char *transcript = g_strconcat(A_BEFORE, cases[i][1], NULL);
        CONFORM(script, transcript);
    }
}

TEST(q2_deleting_follows_the_privilege_and_not_the_registration)
{
    CONFORM("A start: publish Top a; subscribe Top a; register Top; tar 5\nA discover: acquire B1 privilege\n"
            "A wanted: yield A1 privilege = privilege\nA grant: resign delete-divest\n"
            "B start: publish Top a; subscribe Top a; register Top; tar 9\nB discover: acquire A1 privilege\n"
            "B wanted: yield B1 privilege = privilege\nB grant: known A1 = Top; known B1 = ObjectInstanceNotKnown",
            NULL);
}

TEST(q3_an_action_that_would_leave_something_behind_changes_nothing)
{
    CONFORM(ENTANGLED "A grant: resign delete-divest = OwnershipAcquisitionPending; resign divest = "
                      "OwnershipAcquisitionPending; resign cancel = FederateOwnsAttributes; cancel B1 a\n"
                      "A cancelled: resign delete = FederateOwnsAttributes; resign nothing = FederateOwnsAttributes; "
                      "owns A1 a = yes; owns B1 b = yes",
            A_BEFORE "; cancelled B1 a\n" B_BEFORE "grant 9\n");
}

TEST(q4_what_is_divested_on_resigning_goes_to_a_claim_or_is_offered)
{
    CONFORM("A start: publish Top a b; register Top; tar 5\nA grant: resign divest\n"
            "B start: publish Top a; subscribe Top a; tar 9\nB discover: acquire A1 a\n"
            "C start: publish Top b; subscribe Top a; tar 9\nC offered: try A1 b",
            "A: wanted A1 a; grant 5\nB: discover A1 Top; acquired A1 a; offered A1 privilege; grant 9\n"
            "C: discover A1 Top; offered A1 privilege b; acquired A1 b; grant 9\n");
}

TEST(q5_a_regulator_that_resigns_holds_nobody_and_its_messages_still_come)
{
    CONFORM("A start: regulate 1; publish Ping; subscribe Note\nA regulating: send Ping #1 @30\nA receive: resign\n"
            "B start: constrain; subscribe Ping\nB constrained: tar 50\n"
            "C start: publish Note; tar 7\nC grant: send Note",
            "A: regulating 0; receive Note RO\nB: constrained 0; receive Ping #1 @30 TSO; grant 50\nC: grant 7\n");
}

TEST(q6_a_lost_federate_is_resigned_by_its_directive)
{
    CONFORM("A start: regulate 1; directive delete; publish Top a; register Top\n"
            "B start: regulate 1; directive divest; publish Top a; register Top\n"
            "C start: constrain; publish Top a; subscribe Top a\nC constrained: tar 9\nD start: tar 5\nD grant: cut A; "
            "cut B",
            "A: regulating 0; dropped cable\nB: regulating 0; dropped cable\n"
            "C: discover A1 Top; discover B1 Top; constrained 0; remove A1 RO; offered B1 privilege a; grant 9\nD: "
            "grant 5\n",
            .adapt = words_adapt, .command = words_command);
}

TEST(q7_members_keep_a_federation_and_an_empty_one_lasts_until_it_is_destroyed)
{
    CONFORM("A start: disconnect = FederateIsExecutionMember; publish Note; tar 1\n"
            "A grant: send Note; resign; destroy = FederatesCurrentlyJoined; later 5\n"
            "A start: resign; destroy; destroy = FederationExecutionDoesNotExist; disconnect\n"
            "B start: subscribe Note; tar 3\nB grant: resign",
            "A: grant 1\nB: receive Note RO; grant 3\n", .adapt = words_adapt, .command = words_command);
}
