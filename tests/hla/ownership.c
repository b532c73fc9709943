/* Ownership: pushing, pulling, cancelling and asking, and what it means for discovery, deletion and resigning. */
#include "tests/hla/script.h"

#define OWNER "A start: publish Top a b; register Top"
#define ABLE(who) who " start: publish Top a b; subscribe Top a"
#define B_SEES "B: discover A1 Top; "
#define C_SEES "C: discover A1 Top; "

TEST(a_registrar_owns_what_it_publishes_and_the_rest_is_there_for_the_taking)
{
    PLAY("A start: publish Top a; register Top; owns A1 a = yes; owns A1 b = no\n" ABLE(
             "B") "\n"
                  "B discover: query A1 a b privilege; try A1 a b; owns A1 b = no; update A1 b = AttributeNotOwned\n"
                  "B acquired: owns A1 b = yes; update A1 b #1; query A1 b\nC start: subscribe Top b",
         B_SEES "owner A1 A privilege a; unowned A1 b; acquired A1 b; unavailable A1 a; owner A1 B b\n" C_SEES
                "reflect A1 b #1 RO\n");
}

TEST(an_unconditional_divestiture_is_offered_to_those_who_could_own)
{
    PLAY(OWNER "; divest A1 a; owns A1 a = no; update A1 a = AttributeNotOwned\n" ABLE(
             "B") "\n"
                  "B offered: tar 1\nB grant: acquire A1 a\n"
                  "C start: subscribe Top b; tar 2\nC grant: publish Top a\n"
                  "D start: subscribe Top b\nD discover: query A1 a\nD unowned: publish Top a; publish Top b\n"
                  "E start: publish Top a; tar 0\nE grant: subscribe Top b",
         B_SEES "offered A1 a; grant 1; acquired A1 a\n" C_SEES "grant 2\n"
                "D: discover A1 Top; unowned A1 a; offered A1 a\nE: grant 0; discover A1 Top; offered A1 a\n");
}

TEST(a_negotiated_divestiture_needs_the_owners_confirmation_and_carries_its_tags)
{
    PLAY(OWNER
         "; negotiate A1 a b #1; confirm A1 a = NoAcquisitionPending\n"
         "A confirmable: update A1 a #2; confirm A1 a #3; owns A1 a = no; unnegotiate A1 b; "
         "confirm A1 b = AttributeDivestitureWasNotRequested\n" ABLE("B") "\n"
                                                                          "B offered: try A1 a\nB acquired: try A1 b",
         "A: confirmable A1 a\n" B_SEES "offered A1 a b #1; reflect A1 a #2 RO; acquired A1 a #3; unavailable A1 b\n");
}

TEST(cancelling_a_negotiation_turns_its_claims_into_requests_or_refusals)
{
    PLAY(OWNER "; negotiate A1 a; tar 1\nA grant: unnegotiate A1 a\n" ABLE("B") "\nB offered: acquire A1 a #1\n" ABLE(
             "C") "\nC offered: try A1 a",
         "A: confirmable A1 a; grant 1; wanted A1 a #1\n" B_SEES "offered A1 a\n" C_SEES
         "offered A1 a; unavailable A1 a\n");
}

TEST(an_owner_may_answer_a_claim_in_four_ways)
{
#define CLAIMED(answer) OWNER "\n" ABLE("B") "\nB discover: acquire A1 a #1; acquire A1 a #2\nA wanted: " answer
    PLAY(CLAIMED("yield A1 a b = a; yield A1 b = nothing"), "A: wanted A1 a #1\n" B_SEES "acquired A1 a\n");
    PLAY(CLAIMED("deny A1 a; yield A1 a = nothing"), "A: wanted A1 a #1\n" B_SEES "unavailable A1 a\n");
    PLAY(CLAIMED("unpublish Top a"), "A: wanted A1 a #1\n" B_SEES "acquired A1 a\n");
    PLAY(CLAIMED("negotiate A1 a\nA confirmable: confirm A1 a #3"),
         "A: wanted A1 a #1; confirmable A1 a\n" B_SEES "acquired A1 a #3\n");
}

TEST(the_oldest_claim_wins_and_the_others_go_to_the_new_owner)
{
    PLAY(OWNER
         "; tar 1\nA grant: divest A1 a b\n" ABLE("B") "\nB discover: acquire A1 a #1\nB wanted: yield A1 a = a\n" ABLE(
             "C") "\nC discover: acquire A1 a b #2",
         "A: wanted A1 a #1; wanted A1 a b #2; grant 1\n" B_SEES "acquired A1 a; wanted A1 a #2\n" C_SEES
         "acquired A1 b; acquired A1 a\n");
}

TEST(a_cancellation_is_confirmed_unless_it_is_too_late)
{
    PLAY(OWNER "\nA wanted: yield A1 b = b; tar 1\nA grant: yield A1 a = nothing\n" ABLE(
             "B") "\n"
                  "B discover: acquire A1 a b; cancel A1 a b; acquire A1 a = AttributeAlreadyBeingAcquired",
         "A: wanted A1 a b; grant 1\n" B_SEES "acquired A1 b; cancelled A1 a\n");
    PLAY(OWNER "; negotiate A1 a\nA confirmable: tar 1\nA grant: confirm A1 a = NoAcquisitionPending\n" ABLE(
             "B") "\n"
                  "B offered: acquire A1 a; cancel A1 a",
         "A: confirmable A1 a; grant 1\n" B_SEES "offered A1 a; cancelled A1 a\n");
}

TEST(a_plain_acquisition_supersedes_one_if_available)
{
    PLAY(OWNER "\n" ABLE("B") "\nB discover: try A1 a b; cancel A1 a = AttributeAcquisitionWasNotRequested; "
                              "acquire A1 a; try A1 a = AttributeAlreadyBeingAcquired",
         "A: wanted A1 a\n" B_SEES "unavailable A1 b\n");
}

#define NOT_OWNED " A1 a b = AttributeNotOwned; "
TEST(one_bad_attribute_fails_the_whole_call)
{
    PLAY(
        "A start: publish Top a; register Top; divest" NOT_OWNED "negotiate" NOT_OWNED
        "unnegotiate A1 b = AttributeNotOwned; "
        "confirm A1 b = AttributeNotOwned; yield" NOT_OWNED "deny" NOT_OWNED "divest A1 a c = AttributeNotDefined; "
        "divest A2 a = ObjectInstanceNotKnown; unnegotiate A1 a = AttributeDivestitureWasNotRequested; "
        "negotiate A1 privilege; negotiate A1 a privilege = AttributeAlreadyBeingDivested; unnegotiate A1 privilege; "
        "acquire A1 b = AttributeNotPublished; publish Top b; acquire A1 b a = FederateOwnsAttributes; "
        "try A1 b a = FederateOwnsAttributes; cancel A1 a = AttributeAlreadyOwned; owns A1 none = AttributeNotDefined; "
        "query A2 a = ObjectInstanceNotKnown; owns A1 a = yes; resign; query A1 a = FederateNotExecutionMember\n"
        "B start: subscribe Top a\nB discover: try A1 a = ObjectClassNotPublished",
        "B: discover A1 Top\n");
}

#define PENDING " = OwnershipAcquisitionPending; "
TEST(an_open_acquisition_bars_unpublishing_and_resigning_without_cancelling)
{
    PLAY(OWNER "; tar 1\nA grant: yield A1 privilege a = nothing\n" ABLE(
             "B") "\n"
                  "B discover: acquire A1 privilege; unpublish Top" PENDING "unpublish Top a b" PENDING
                  "unpublish Top b; "
                  "acquire A1 a; unpublish Top a" PENDING "resign divest" PENDING "resign nothing" PENDING
                  "resign cancel",
         "A: wanted A1 privilege; wanted A1 a; grant 1\nB: discover A1 Top\n");
}

TEST(what_is_granted_to_a_federate_that_has_resigned_goes_to_the_next)
{
    PLAY(OWNER "\nA wanted: yield A1 a = a\n" ABLE("B") "\nB discover: acquire A1 a #1; resign cancel\n" ABLE(
             "C") "\nC discover: acquire A1 a #2",
         "A: wanted A1 a #1\nB: discover A1 Top\n" C_SEES "acquired A1 a\n");
}

TEST(the_privilege_to_delete_moves_like_any_attribute)
{
#define PRIVILEGED(then)                                                             \
    "A start: publish Top.Mid a; register Top.Mid\n"                                 \
    "A wanted: yield A1 privilege = privilege; delete A1 = DeletePrivilegeNotHeld\n" \
    "A remove: resign nothing\nC start: subscribe Top.Mid a\n" ABLE(                 \
        "B") "\nB discover: acquire A1 privilege\nB acquired: " then
#define REMOVED \
    "A: wanted A1 privilege; remove A1 RO\n" B_SEES "acquired A1 privilege\nC: discover A1 Top.Mid; remove A1 RO\n"
    PLAY(PRIVILEGED("delete A1"), REMOVED);
    PLAY(PRIVILEGED("resign delete"), REMOVED);
}

TEST(an_instance_outlives_its_registrar_and_is_discovered_as_it_was_registered)
{
    PLAY("A start: publish Top.Mid a c; register Top.Mid; resign divest\n" ABLE(
             "B") "\n"
                  "B offered: acquire A1 a\nB acquired: tar 3\nB grant: update A1 a #1\n"
                  "C start: tar 1\nC grant: subscribe Top.Mid a\nD start: tar 1\nD grant: subscribe Top.Mid c",
         B_SEES "offered A1 privilege a; acquired A1 a; grant 3\nC: grant 1; discover A1 Top.Mid; reflect A1 a #1 "
                "RO\nD: grant 1\n");
}

/* C subscribes at each depth around the deletion. */
TEST(a_late_subscriber_is_never_left_with_an_instance_that_another_has_deleted)
{
#define RACE(deleter, subscriber)                                                                    \
    OWNER "\nA wanted: yield A1 privilege = privilege\n" ABLE(                                       \
        "B") "\n"                                                                                    \
             "B discover: acquire A1 privilege\nB acquired: tara 1\n" deleter "B grant: delete A1\n" \
             "C start: tara 1\n" subscriber "C grant: subscribe Top a\nC finish: known A1 = ObjectInstanceNotKnown"
#define WAIT(who) who " grant: tara 1\n"
    PLAY(RACE("", WAIT("C")));
    PLAY(RACE("", ""));
    PLAY(RACE(WAIT("B"), ""));
    PLAY(RACE(WAIT("B") WAIT("B"), ""));
    PLAY(RACE(WAIT("B") WAIT("B") WAIT("B"), ""));
    PLAY(RACE(WAIT("B") WAIT("B") WAIT("B") WAIT("B"), ""));
}

TEST(a_new_owner_starts_with_the_order_of_the_fom_and_older_updates_still_arrive)
{
    PLAY(OWNER "; regulate 1\nA regulating: update A1 a #1 @5; order A1 a RO; divest A1 a; acquire A1 a\n"
               "A acquired: update A1 a #2 @3 = TSO; resign\nB start: subscribe Top a; constrain\nB constrained: tar 9",
         "A: regulating 0; acquired A1 a\n" B_SEES
         "constrained 0; reflect A1 a #2 @3 TSO; reflect A1 a #1 @5 TSO; grant 9\n");
}

TEST(retracting_a_deletion_brings_back_all_the_owners)
{
    PLAY("A start: publish Top privilege; register Top; regulate 1\nA regulating: tar 1\n"
         "A grant 1: delete A1 #1 @9; tar 3\nA grant 3: retract #1; query A1 a b; unregulate\n"
         "B start: publish Top a; subscribe Top privilege\nB discover: acquire A1 a; unsubscribe Top\n"
         "B discover: owns A1 a = yes\n"
         "C start: publish Top a b; subscribe Top privilege; constrain\nC discover: acquire A1 b\n"
         "C constrained: tar 2\nC grant: acquire A1 a",
         "A: regulating 0; grant 1; grant 3; owner A1 B a; owner A1 C b\n" B_SEES
         "acquired A1 a; remove A1 #1 @9 TSO-as-RO; retraction #1; discover A1 Top\n" C_SEES
         "constrained 0; acquired A1 b; grant 2; unavailable A1 a\n");
}

TEST(a_wide_set_is_split_by_words)
{
    PLAY("A start: publish Top.Wide w1 w70; register Top.Wide\nA wanted A1 w70: yield A1 w1 w70 = w1,w70\n"
         "B start: publish Top.Wide w1 w70; subscribe Top.Wide w70\nB discover: acquire A1 w70 w1",
         "A: wanted A1 w1; wanted A1 w70\nB: discover A1 Top.Wide; acquired A1 w1; acquired A1 w70\n");
}

/* Two transfers at each of 5,000 times. */
TEST(an_attribute_that_is_passed_back_and_forth_keeps_one_owner)
{
    PLAY(OWNER "\nA wanted*: yield A1 a = a; acquire A1 a\nA finish: owns A1 a = yes\n" ABLE(
             "B") "\n"
                  "B discover: acquire A1 a\nB wanted*: yield A1 a = a; tar +1\nB grant*: acquire A1 a\n"
                  "B finish: owns A1 a = no; time = 4999",
         .end = "5000", .time_types = ONLY_INT64);
}
