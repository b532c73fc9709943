/* The services of regions, and how regions bear on the others. */
#include "tests/hla/script.h"

#define REGIONAL(...) PLAY(__VA_ARGS__, .features = WITH_DIMENSIONS | WITH_ADVISORIES)

TEST(an_update_gives_one_reflection_for_each_set_of_regions_and_conveys_them_on_demand)
{
    REGIONAL(
        "A start: publish Top.Mid.Low a b c d; region [x0-2]; region [x1-3,y4-5]; register Top.Mid.Low b c %1 a %1,2; "
        "update A1 a b c d #1; publish Ping; send Ping %2,2; send Ping\n"
        "B start: switch convey On; subscribe Top.Mid.Low a b c d; subscribe Ping\n"
        "C start: region [x2-3]; subscribe Top.Mid a b c %1",
        "B: discover A1 Top.Mid.Low; reflect A1 a #1 RO [x0-2|x1-3,y4-5]; reflect A1 b c #1 RO [x0-2,z0-4]; reflect A1 "
        "d #1 RO; "
        "receive Ping RO [x1-3,y4-5]; receive Ping RO\nC: discover A1 Top.Mid; reflect A1 a #1 RO\n");
}

TEST(a_conveyed_region_is_as_it_was_sent_and_can_only_be_queried)
{
#define FOREIGN " = RegionNotCreatedByThisFederate; "
    REGIONAL("A start: publish Ping; region [x0-2]; send Ping %1; move %1 [x7-8]; erase %1\n"
             "B start: switch convey On; subscribe Ping; publish Ping; publish Top a; register Top\n"
             "B receive: range %0 [y] = RegionDoesNotContainSpecifiedDimension; bound %0 [x0-1]" FOREIGN
             "commit %0" FOREIGN "erase %0" FOREIGN "send Ping %0" FOREIGN "subscribe Top a %0" FOREIGN
             "associate B1 a %0" FOREIGN "range %0 [x] = x0-2",
             "B: receive Ping RO [x0-2]\n");
}

TEST(a_message_is_matched_with_the_regions_that_it_was_sent_with_at_its_timestamp_and_at_delivery)
{
#define WAITER(letter, range) \
    letter " start: constrain; region [" range "]; subscribe Ping %1\n" letter " constrained: tar 2\n"
    REGIONAL(
        "A start: regulate 1; publish Ping; region [x0-2]\nA regulating: send Ping @5 %1; move %1 [x8-9]; "
        "resign\n" WAITER("B", "x8-9") "B grant 2: move %1 [x0-1]; tar 9\n" WAITER(
            "C",
            "x0-1") "C grant 2: move %1 [x8-9]; tar 9\n" WAITER("D",
                                                                "x8-9") "D grant 2: subscribe Note; async on\nD "
                                                                        "receive Note: move %1 [x0-1]; tar "
                                                                        "9\n" WAITER(
                                                                            "E",
                                                                            "x0-1") "E grant 2: "
                                                                                    "subscribe Note; "
                                                                                    "async on\nE receive "
                                                                                    "Note: move %1 "
                                                                                    "[x8-9]; tar "
                                                                                    "9\n" WAITER(
                                                                                        "F",
                                                                                        "x0-1") "F grant 2: subscribe "
                                                                                                "Note; async on\nF "
                                                                                                "receive Note: tar 9\n"
                                                                                                "G start: publish "
                                                                                                "Note; tar 7\nG grant: "
                                                                                                "send Note",
        "A: regulating 0\nB: constrained 0; grant 2; receive Ping @5 TSO; grant 9\nC: constrained 0; grant 2; grant 9\n"
        "D: constrained 0; grant 2; receive Note RO; grant 9\nE: constrained 0; grant 2; receive Note RO; grant 9\n"
        "F: constrained 0; grant 2; receive Note RO; receive Ping @5 TSO; grant 9\nG: grant 7\n");
}

TEST(unconstrained_and_flushing_federates_get_early_what_overlaps_and_hear_of_its_retraction_anywhere)
{
    REGIONAL(
        "A start: regulate 1; publish Ping; region [x0-2]\nA regulating: send Ping #1 @8 %1; tar 4\n"
        "A grant: retract #1; resign\nB start: region [x0-1]; subscribe Ping %1\nB receive: move %1 [x5-6]\n"
        "C start: region [x5-6]; subscribe Ping %1; tar 2\nC grant: move %1 [x0-1]\n"
        "D start: constrain; region [x0-1]; subscribe Ping %1\nD constrained: fqr 1\nD grant: unsubscribe Ping %1\n"
        "E start: region [x5-6]; subscribe Ping %1",
        "A: regulating 0; grant 4\nB: receive Ping #1 @8 TSO-as-RO; retraction #1\n"
        "C: grant 2; receive Ping #1 @8 TSO-as-RO; retraction #1\n"
        "D: constrained 0; receive Ping #1 @8 TSO; grant 1; retraction #1\n");
}

TEST(an_interaction_comes_as_the_nearest_class_whose_subscription_overlaps)
{
    REGIONAL("A start: publish Ping.Echo; region [x0-1]; region [x5-6]; region [x9-10]; send Ping.Echo p q #1 %1; "
             "send Ping.Echo p q #2 %2; send Ping.Echo p q #3 %3\n"
             "B start: region [x0-1]; region [x0-6]; subscribe Ping.Echo %1; listen Ping %2",
             "B: receive Ping.Echo p q #1 RO; receive Ping p #2 RO\n");
}

TEST(an_instance_is_discovered_only_as_its_nearest_subscribed_class)
{
    REGIONAL(
        "A start: publish Top.Mid a; region [x0-1]; register Top.Mid a %1\n"
        "B start: region [x5-6]; subscribe Top.Mid a %1; subscribe Top a; tar 1\nB grant: unsubscribe Top.Mid a %1\n"
        "C start: region [x0-6]; subscribe Top a %1",
        "B: grant 1; discover A1 Top\nC: discover A1 Top\n");
}

TEST(both_sides_may_move_at_once)
{
#define MOVERS(sender, receiver)                                                             \
    "A start: publish Top a; region [x0-1]; register Top a %1; tar 1\nA grant: " sender "\n" \
    "B start: region [x9-10]; subscribe Top a %1; tar 1\nB grant: " receiver
    REGIONAL(MOVERS("move %1 [x4-5]", "move %1 [x4-5]"), "A: grant 1\nB: grant 1; discover A1 Top\n");
    REGIONAL(MOVERS("move %1 [x2-3]; move %1 [x4-5]", "move %1 [x7-8]; move %1 [x4-6]"),
             "A: grant 1\nB: grant 1; discover A1 Top\n");
    REGIONAL(MOVERS("move %1 [x2-3]", "move %1 [x7-8]"), "A: grant 1\nB: grant 1\n");
}

TEST(after_a_local_deletion_an_instance_is_discovered_again_only_while_it_overlaps)
{
    REGIONAL(
        "A start: publish Top a; region [x0-1]; register Top a %1; tar 2\nA grant 2: move %1 [x5-6]; tar 4\n"
        "A grant 4: move %1 [x0-1]\nB start: region [x0-1]; subscribe Top a %1; tar 1\nB grant 1: forget A1; tar 3\n"
        "B grant 3: forget A1; tar 5",
        "A: grant 2; grant 4\nB: discover A1 Top; grant 1; discover A1 Top; grant 3; discover A1 Top; grant 5\n");
}

TEST(associations_come_back_with_an_instance_if_their_regions_still_exist)
{
    REGIONAL("A start: regulate 1; publish Top a b; region [x0-1]; region [x0-1]; register Top a %1 b %2; "
             "order A1 privilege TSO\nA regulating: delete A1 #1 @9; erase %2; tar 2\n"
             "A grant: retract #1; update A1 a b; erase %1 = RegionInUseForUpdateOrSubscription; resign\n"
             "B start: region [x5-6]; subscribe Top a b %1",
             "A: regulating 0; grant 2\nB: discover A1 Top; reflect A1 b RO\n");
}

TEST(a_request_with_regions_reaches_the_attributes_that_overlap)
{
    REGIONAL("A start: publish Top.Mid a c; region [x0-1]; region [x5-6]; register Top.Mid a %1 c %2; "
             "register Top.Mid a c %2; publish Top a; register Top\n"
             "B start: region [x0-2]; region [x5-9]; tar 1\nB grant 1: request Top.Mid a c #1 %1; tar 2\n"
             "B grant 2: request Top.Mid a %2 c %1 #2; request Top a #3 %; tar 3\nB grant 3: move %1 [x9-10]; request "
             "Top a #4 %1",
             "A: provide A1 a #1; provide A2 a #2; provide A3 a #4\nB: grant 1; grant 2; grant 3\n");
}

TEST(auto_provide_asks_for_what_moves_into_scope)
{
    PLAY("A start: publish Top a; region [x0-1]; register Top a %1; tar 1\nA grant 1: move %1 [x5-6]; tar 2\n"
         "A grant 2: move %1 [x6-7]; tar 3\nA grant 3: move %1 [x0-1]\n"
         "B start: region [x5-9]; subscribe Top a %1; tar 4\nB grant: move %1 [x0-9]\nC start: region [x6-7]; listen "
         "Top a %1",
         "A: grant 1; provide A1 a; grant 2; grant 3; provide A1 a\nB: discover A1 Top; grant 4\nC: discover A1 Top\n",
         .features = WITH_DIMENSIONS | WITH_AUTO_PROVIDE);
}

TEST(classes_are_relevant_wherever_the_regions_are)
{
    REGIONAL(
        "A start: enable classes; enable interactions; publish Top a; publish Ping\n"
        "B start: region [x0-1]; listen Top a %1; listen Ping %1; tar 1\nB grant 1: subscribe Top a %1; tar 2\n"
        "B grant 2: subscribe Ping %1; tar 3\nB grant 3: unsubscribe Top a %1; tar 4\nB grant 4: resign",
        "A: relevant Top; relevant Ping; irrelevant Top; irrelevant Ping\nB: grant 1; grant 2; grant 3; grant 4\n");
}

TEST(regions_end_with_their_federates_membership)
{
    REGIONAL("A start: region [x0-1]; subscribe Ping %1; resign; create [x] = FederateNotExecutionMember; "
             "erase %1 = FederateNotExecutionMember; commit %1 = FederateNotExecutionMember; join; region [x0-1]; "
             "ranges %1 = InvalidRegion\nB start: publish Ping; tar 1\nB grant: send Ping",
             "B: grant 1\n");
}

TEST(bad_calls_about_regions_are_refused_and_change_nothing)
{
    REGIONAL(
        "A start: create [x,v] = InvalidDimensionHandle; region [x0-1]; erase %5 = InvalidRegion; "
        "bound %5 [x0-1] = InvalidRegion; commit %1,5 = InvalidRegion; ranges %5 = InvalidRegion; "
        "range %5 [x] = InvalidRegion; bound %1 [y0-1] = RegionDoesNotContainSpecifiedDimension; "
        "range %1 [y] = RegionDoesNotContainSpecifiedDimension\n"
        "B start: region [x0-1]; register NoObject a %1 = ObjectClassNotDefined; "
        "register Top a %1 = ObjectClassNotPublished; publish Top a; register Top a b %1 = AttributeNotPublished; "
        "register Top a %1 $K = ObjectInstanceNameNotReserved; associate B1 a %1 = ObjectInstanceNotKnown; "
        "register Top = B1; associate B1 a %1 c %1 = AttributeNotDefined; associate B1 a %1,5 = InvalidRegion; "
        "unassociate B2 a %1 = ObjectInstanceNotKnown; unassociate B1 c %1 = AttributeNotDefined; "
        "unassociate B1 a %5 = InvalidRegion; unassociate B1 a %1; erase %1\n"
        "C start: region [x0-1]; subscribe NoObject a %1 = ObjectClassNotDefined; "
        "subscribe Top a %1 c %1 = AttributeNotDefined; subscribe Top a %1 ~None = InvalidUpdateRateDesignator; "
        "unsubscribe NoObject a %1 = ObjectClassNotDefined; unsubscribe Top c %1 = AttributeNotDefined; "
        "unsubscribe Top a %5 = InvalidRegion; subscribe NoInteraction %1 = InteractionClassNotDefined; "
        "subscribe Ping %1,5 = InvalidRegion; unsubscribe NoInteraction %1 = InteractionClassNotDefined; "
        "unsubscribe Ping %5 = InvalidRegion; request NoObject a %1 = ObjectClassNotDefined; "
        "request Top c %1 = AttributeNotDefined; erase %1\n"
        "D start: region [x0-1]; send NoInteraction %1 = InteractionClassNotDefined; "
        "send Ping %1 = InteractionClassNotPublished; publish Ping; send Ping q %1 = InteractionParameterNotDefined; "
        "dimensions NoObject = InvalidObjectClassHandle; dimensions NoObject a = InvalidObjectClassHandle; "
        "dimensions Top c = AttributeNotDefined; dimensions Top none = InvalidAttributeHandle; "
        "dimensions NoInteraction = InvalidInteractionClassHandle",
        "");
}

TEST(an_instance_with_regions_may_have_a_chosen_name)
{
    REGIONAL("A start: publish Top a; region [x0-1]; reserve $K\nA won: register Top a %1 $K\n"
             "B start: region [x0-1]; subscribe Top a %1\nC start: region [x1-2]; subscribe Top a %1",
             "A: won $K\nB: discover A1 Top $K\n");
}

TEST(regions_that_are_committed_together_move_together)
{
    REGIONAL("A start: publish Top a; region [x9-10]; region [x0-6]; register Top a %1,2; tar 1\n"
             "A grant 1: bound %1 [x4-6]; bound %2 [x7-8]; commit %2,1; tar 2\n"
             "A grant 2: bound %1 [x7-8]; bound %2 [x4-6]; commit %1,2\n"
             "B start: enable scope; region [x2-7]; subscribe Top a %1",
             "A: grant 1; grant 2\nB: discover A1 Top; in A1 a\n");
    REGIONAL("A start: publish Top a; region [x2-7]; register Top a %1\n"
             "B start: enable scope; region [x9-10]; region [x0-6]; subscribe Top a %1,2; tar 1\n"
             "B grant: bound %1 [x4-6]; bound %2 [x7-8]; commit %2,1",
             "B: discover A1 Top; in A1 a; grant 1\n");
}

TEST(scope_catches_up_with_a_region_that_moved_while_a_retracted_deletion_stood)
{
    REGIONAL("A start: regulate 1; publish Top a; region [x0-1]; register Top a %1\nA regulating: tar 1\n"
             "A grant 1: delete A1 #1 @9; move %1 [x5-6]; tar 2\nA grant 2: retract #1; unregulate\n"
             "B start: constrain; enable scope; region [x0-1]; subscribe Top a %1\nB out: present = 2\n"
             "C start: constrain; enable scope; region [x5-6]; subscribe Top a %1",
             "A: regulating 0; grant 1; grant 2\nB: discover A1 Top; in A1 a; constrained 0; out A1 a\n"
             "C: constrained 0; discover A1 Top; in A1 a\n");
}
