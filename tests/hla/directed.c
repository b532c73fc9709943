/* Interactions that are directed at an instance. */
#include "tests/hla/script.h"

#define DIRECTED(...) PLAY(__VA_ARGS__, .features = WITH_2025)

TEST(a_directed_interaction_reaches_owners_and_those_who_subscribe_universally_and_know_the_instance)
{
    DIRECTED("A start: publish Top a; register Top; subscribe Top >Ping\n"
             "B start: subscribe Top a; publish Top >Ping; overhear Top >Ping; tar 1\nB grant: direct A1 Ping p #1\n"
             "C start: subscribe Top a; subscribe Top >Ping; subscribe Ping\n"
             "D start: subscribe Top a; overhear Top >Ping\nE start: overhear Top >Ping",
             "A: directed A1 Ping p #1 RO\nB: discover A1 Top; grant 1\nC: discover A1 Top\n"
             "D: discover A1 Top; directed A1 Ping p #1 RO\n");
}

TEST(a_directed_interaction_is_promoted_and_comes_after_the_discovery)
{
    DIRECTED("A start: publish Top.Mid.Low a; publish Top.Mid >Ping.Echo; publish Ping; register Top.Mid.Low; "
             "direct A1 Ping.Echo p q #1; send Ping #2\n"
             "B start: subscribe Top.Mid.Low a; overhear Top >Ping\n"
             "C start: subscribe Top.Mid a; overhear Top.Mid >Ping,Ping.Echo\n"
             "D start: subscribe Top a; overhear Top.Mid >Ping.Echo",
             "B: discover A1 Top.Mid.Low; directed A1 Ping p #1 RO\n"
             "C: discover A1 Top.Mid; directed A1 Ping.Echo p q #1 RO\nD: discover A1 Top\n");
}

TEST(a_directed_interaction_in_timestamp_order_goes_to_the_owner_at_delivery_and_can_be_retracted)
{
    DIRECTED(
        "A start: regulate 1; publish Top a b; publish Top >Ping; register Top\n"
        "A regulating: direct A1 Ping #1 @5 = TSO; direct A1 Ping #2 @6; direct A1 Ping @0 = InvalidLogicalTime; "
        "divest A1 b; tar 2\nA grant: retract #2; resign\n"
        "B start: constrain; publish Top b; subscribe Top a; subscribe Top >Ping\nB constrained: tar 3\n"
        "B grant 3: try A1 b; tar 9\nC start: subscribe Top a; overhear Top >Ping",
        "A: regulating 0; grant 2\nB: discover A1 Top; constrained 0; offered A1 b; offered A1 privilege; grant 3; "
        "acquired A1 b; directed A1 Ping #1 @5 TSO; grant 9\n"
        "C: discover A1 Top; directed A1 Ping #1 @5 TSO-as-RO; directed A1 Ping #2 @6 TSO-as-RO; retraction #2\n");
}

TEST(directed_classes_are_withdrawn_singly_or_together)
{
    DIRECTED("A start: publish Top.Mid a; publish Top.Mid >Ping,Note; register Top.Mid; tar 2\n"
             "A grant: direct A1 Ping #1; direct A1 Note #2; unpublish Top.Mid >Ping; "
             "direct A1 Ping = InteractionClassNotPublished; direct A1 Note #3; unpublish Top.Mid >; "
             "direct A1 Note = InteractionClassNotPublished\n"
             "B start: subscribe Top.Mid a; overhear Top.Mid >Ping,Note; unsubscribe Top.Mid >Note\n"
             "C start: subscribe Top.Mid a; overhear Top.Mid >Ping,Note; unsubscribe Top.Mid >\n"
             "D start: subscribe Top.Mid a; overhear Top.Mid >Ping,Note; subscribe Top.Mid >Ping",
             "A: grant 2\nB: discover A1 Top.Mid; directed A1 Ping #1 RO\nC: discover A1 Top.Mid\n"
             "D: discover A1 Top.Mid; directed A1 Note #2 RO; directed A1 Note #3 RO\n");
}

TEST(bad_calls_about_directed_interactions_are_refused)
{
    DIRECTED(
        "A start: publish NoObject >Ping = ObjectClassNotDefined; publish Top >Ping,Note = InteractionClassNotDefined; "
        "subscribe Top >NoInteraction = InteractionClassNotDefined; overhear NoObject >Ping = ObjectClassNotDefined; "
        "unpublish NoObject > = ObjectClassNotDefined; unsubscribe Top >NoInteraction = InteractionClassNotDefined; "
        "publish Top a; publish Ping; register Top; direct A1 Ping = InteractionClassNotPublished\n"
        "B start: publish Top a; register Top; publish Top >Ping; send Ping = InteractionClassNotPublished; "
        "direct A1 Ping = ObjectInstanceNotKnown; direct B1 NoInteraction = InteractionClassNotDefined; "
        "direct B1 Ping q = InteractionParameterNotDefined; resign; direct B1 Ping = FederateNotExecutionMember; "
        "publish Top >Ping = FederateNotExecutionMember",
        "");
}
