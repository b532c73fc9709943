#include "tests/hla/conformance/conformance.h"

/* A owns a and b of A1. The others could own them, and each has a clock that runs ahead if it can. */
#define OWNER "A start: publish Top a b; subscribe Top a b; register Top; tar 9\n"
#define RIVAL(letter) letter " start: publish Top a b; subscribe Top a b; tar 9\n"

TEST(w1_there_is_one_owner_and_it_owns_from_its_notification)
{
    CONFORM(OWNER RIVAL("B") RIVAL("C") "A wanted: yield A1 a = a; owns A1 a = no\n"
                                        "B discover: acquire A1 a; owns A1 a = no; update A1 a = AttributeNotOwned\n"
                                        "B acquired: owns A1 a = yes\nB wanted: deny A1 a\n"
                                        "C discover: acquire A1 a\nC unavailable: owns A1 a = no; query A1 a",
            "A: wanted A1 a; grant 9\nB: discover A1 Top; acquired A1 a; wanted A1 a; grant 9\n"
            "C: discover A1 Top; unavailable A1 a; owner A1 B a; grant 9\n");
}

/* A gap would show as an offer to C, and as a prompt for an update when the attribute came back into scope. */
TEST(w2_a_negotiated_or_wanted_transfer_leaves_no_gap)
{
    CONFORM("A start: publish Top a b; register Top; tar 2\nA grant: negotiate A1 a\nA confirmable: confirm A1 a\n"
            "A wanted: yield A1 b = b\n" RIVAL("B") "B offered: try A1 a\nB acquired A1 a: acquire A1 b\n"
                                                    "C start: publish Top b; subscribe Top a b; tar 9",
            "A: provide A1 a b; provide A1 a b; grant 2; confirmable A1 a; wanted A1 b\n"
            "B: discover A1 Top; offered A1 a; acquired A1 a; acquired A1 b; grant 9\nC: discover A1 Top; grant 9\n",
            .auto_provides = true);
}

TEST(w3_one_bad_attribute_fails_the_call_and_requests_are_never_mixed)
{
    CONFORM(OWNER RIVAL("B") "A wanted A1 a: divest A1 b none = AttributeNotDefined; owns A1 b = yes\n"
                             "B discover: acquire A1 a c #3 = AttributeNotDefined; acquire A1 a #1; acquire A1 b #2",
            "A: wanted A1 a #1; wanted A1 b #2; grant 9\nB: discover A1 Top; grant 9\n");
}

TEST(w4_what_is_being_acquired_cannot_be_unpublished)
{
    CONFORM(OWNER RIVAL("B") "A wanted: deny A1 a\n"
                             "B discover: acquire A1 a; unpublish Top a = OwnershipAcquisitionPending; "
                             "unpublish Top = OwnershipAcquisitionPending; unpublish Top b\n"
                             "B unavailable: unpublish Top a",
            "A: wanted A1 a; grant 9\nB: discover A1 Top; unavailable A1 a; grant 9\n");
}

TEST(w5_a_plain_acquisition_supersedes_one_if_available_which_cannot_be_cancelled)
{
    CONFORM(OWNER RIVAL("B") "B discover: try A1 a; cancel A1 a = AttributeAcquisitionWasNotRequested; acquire A1 a; "
                             "try A1 a = AttributeAlreadyBeingAcquired\nB grant: cancel A1 a",
            "A: wanted A1 a; grant 9\nB: discover A1 Top; grant 9; cancelled A1 a\n");
}

TEST(w6_three_tags_travel_and_the_others_are_empty)
{
    CONFORM("A start: publish Top a b; register Top; tar 2\nA grant: negotiate A1 a #1\nA confirmable: confirm A1 a "
            "#3\nA wanted: yield A1 b = b\n" RIVAL(
                "B") "B offered: acquire A1 a #2\nB acquired A1 a: acquire A1 b #4\nB acquired A1 b: divest A1 b",
            "A: grant 2; confirmable A1 a; wanted A1 b #4; offered A1 b\n"
            "B: discover A1 Top; offered A1 a #1; acquired A1 a #3; acquired A1 b; grant 9\n");
}

TEST(w7_the_right_to_delete_is_an_attribute_that_comes_with_any_publication)
{
    CONFORM(OWNER RIVAL("B") "A wanted: yield A1 privilege = privilege; delete A1 = DeletePrivilegeNotHeld\n"
                             "B discover: delete A1 = DeletePrivilegeNotHeld; acquire A1 privilege\n"
                             "B acquired: delete A1 #1",
            "A: wanted A1 privilege; remove A1 #1 RO; grant 9\nB: discover A1 Top; acquired A1 privilege; grant 9\n");
}

TEST(w8_a_former_owners_updates_still_arrive)
{
    CONFORM("A start: publish Top a; register Top; regulate 1\nA wanted: update A1 a #1 @8; yield A1 a = a; resign\n"
            "B start: publish Top a; subscribe Top a; regulate 1\nB discover: acquire A1 a\n"
            "B acquired: update A1 a #2 @4; resign\nC start: constrain; subscribe Top a\nC constrained: tar 9",
            "A: regulating 0; wanted A1 a\n"
            "B: discover A1 Top; regulating 0; reflect A1 a #1 @8 TSO-as-RO; acquired A1 a\n"
            "C: discover A1 Top; constrained 0; reflect A1 a #2 @4 TSO; reflect A1 a #1 @8 TSO; grant 9\n");
}
