/* Changing transportations and default orders, and update rates. */
#include "tests/hla/script.h"

TEST(an_attributes_transportation_changes_from_the_confirmation_on)
{
    PLAY("A start: publish Top a b; register Top; register Top; tar 1\n"
         "A grant: transport A1 a ^Pigeon; transport A1 a b ^HLAreliable = AttributeAlreadyBeingChanged; "
         "update A1 a b #1\nA changed: update A1 a b #2; update A2 a #3\nB start: subscribe Top a b",
         "A: grant 1; changed A1 a ^Pigeon\nB: discover A1 Top; discover A2 Top; reflect A1 a b #1 RO; "
         "reflect A1 a #2 RO ^Pigeon; reflect A1 b #2 RO; reflect A2 a #3 RO\n");
}

TEST(an_interactions_transportation_changes_for_its_sender_and_its_class_alone)
{
    PLAY("A start: publish Ping; publish Ping.Echo; transport Ping ^HLAbestEffort; "
         "transport Ping ^Pigeon = InteractionClassAlreadyBeingChanged; send Ping #1\n"
         "A changed: send Ping #2; send Ping.Echo #3\n"
         "B start: publish Ping; tar 1\nB grant: send Ping #4; uses Ping A; uses Ping B; uses Note C\nC start: "
         "subscribe Ping",
         "A: changed Ping ^HLAbestEffort\n"
         "B: grant 1; uses Ping A ^HLAbestEffort; uses Ping B ^HLAreliable; uses Note C ^HLAreliable\n"
         "C: receive Ping #1 RO; receive Ping #2 RO ^HLAbestEffort; receive Ping #3 RO; receive Ping #4 RO\n");
}

TEST(a_query_gives_the_owners_transportation_and_a_new_owner_starts_afresh)
{
    PLAY("A start: publish Top.Mid a; register Top.Mid; transport A1 a ^Pigeon\nA changed: uses A1 a\n"
         "A wanted: yield A1 a = a\nB start: publish Top.Mid a; subscribe Top.Mid a; tar 1\n"
         "B grant 1: uses A1 a; tar 2\nB grant 2: uses A1 e; tar 3\nB grant 3: acquire A1 a\nB acquired: uses A1 a",
         "A: changed A1 a ^Pigeon; uses A1 a ^Pigeon; wanted A1 a\nB: discover A1 Top.Mid; grant 1; uses A1 a ^Pigeon; "
         "grant 2; uses A1 e ^HLAbestEffort; grant 3; acquired A1 a; uses A1 a ^HLAreliable\n");
}

TEST(defaults_are_for_what_a_federate_comes_to_own_as_that_class)
{
    PLAY("A start: regulate 1; publish Top a; publish Top.Mid a; register Top; transport Top a ^Pigeon; "
         "order Top a RO; register Top; register Top.Mid\n"
         "A regulating: update A1 a @5 = TSO; update A2 a @5 = RO; update A3 a @5 = TSO; divest A1 a; try A1 a\n"
         "A acquired: update A1 a @6 = RO; resign\nB start: subscribe Top a",
         "A: regulating 0; acquired A1 a\nB: discover A1 Top; discover A2 Top; discover A3 Top; "
         "reflect A1 a @5 TSO-as-RO; reflect A2 a @5 RO ^Pigeon; reflect A3 a @5 TSO-as-RO; reflect A1 a @6 RO "
         "^Pigeon\n");
    PLAY("A start: regulate 1; publish Top a b; order Top b TSO; order Top privilege RO; register Top\n"
         "A regulating: update A1 b @5 = TSO; delete A1 @5 = RO; resign");
}

TEST(a_changed_transportation_does_not_come_back_with_its_instance)
{
    PLAY("A start: regulate 1; publish Top a; register Top; transport A1 a ^Pigeon; order A1 privilege TSO\n"
         "A regulating: delete A1 #1 @5; retract #1; uses A1 a\nA uses: resign",
         "A: changed A1 a ^Pigeon; regulating 0; uses A1 a ^HLAreliable\n");
}

TEST(bad_calls_about_transportations_and_default_orders_are_refused)
{
    PLAY(
        "A start: publish Top a; register Top; transport A2 a ^Pigeon = ObjectInstanceNotKnown; "
        "transport A1 c ^Pigeon = AttributeNotDefined; transport A1 a b ^Pigeon = AttributeNotOwned; "
        "transport A1 a ^None = InvalidTransportationType; uses A2 a = ObjectInstanceNotKnown; "
        "uses A1 c = AttributeNotDefined\n"
        "B start: transport Ping ^Pigeon = InteractionClassNotPublished; publish Ping; "
        "transport NoInteraction ^Pigeon = InteractionClassNotDefined; transport Ping ^None = "
        "InvalidTransportationType; "
        "uses NoInteraction A = InteractionClassNotDefined; uses Ping Z = InvalidFederateHandle\n"
        "C start: transport NoObject a ^Pigeon = ObjectClassNotDefined; transport Top c ^Pigeon = AttributeNotDefined; "
        "transport Top a ^None = InvalidTransportationType; order NoObject a RO = ObjectClassNotDefined; "
        "order Top c RO = AttributeNotDefined; order Top a = InvalidOrderType",
        "");
}

TEST(d9_a_rate_drops_only_best_effort_attributes_that_come_too_soon)
{
    PLAY("A start: publish Top.Mid c e; register Top.Mid; tar 1\nA grant 5: update A1 c e\n"
         "A grant*: update A1 c e; tar +1\nB start: subscribe Top.Mid c e ~Slow\nC start: listen Top.Mid e ~Fast",
         "A: grant 1; grant 2; grant 3; grant 4; grant 5\n"
         "B: discover A1 Top.Mid; reflect A1 c RO; reflect A1 e RO; reflect A1 c RO; reflect A1 c RO; reflect A1 c RO; "
         "reflect A1 c RO; reflect A1 e RO\n"
         "C: discover A1 Top.Mid; reflect A1 e RO; reflect A1 e RO; reflect A1 e RO\n");
}

TEST(a_rate_goes_by_timestamps_and_by_instance)
{
    PLAY("A start: regulate 1; publish Top.Mid e; register Top.Mid; register Top.Mid\n"
         "A regulating: update A1 e @2; update A2 e @3; update A1 e @5; update A1 e @6; update A2 e @6; resign\n"
         "B start: constrain; subscribe Top.Mid e ~Slow\nB constrained: tar 9",
         "A: regulating 0\nB: discover A1 Top.Mid; discover A2 Top.Mid; constrained 0; reflect A1 e @2 TSO; "
         "reflect A2 e @3 TSO; reflect A1 e @6 TSO; grant 9\n");
}

TEST(a_rate_follows_the_transportation_in_use)
{
    PLAY("A start: publish Top.Mid a e; transport Top.Mid a ^Pigeon; transport Top.Mid e ^HLAreliable; "
         "register Top.Mid; update A1 a #1; update A1 a #2; update A1 e #3; update A1 e #4\n"
         "B start: subscribe Top.Mid a e ~Slow",
         "B: discover A1 Top.Mid; reflect A1 a #1 RO ^Pigeon; reflect A1 e #3 RO ^HLAreliable; "
         "reflect A1 e #4 RO ^HLAreliable\n");
}

TEST(the_last_subscription_decides_the_rate)
{
    PLAY("A start: publish Top a; register Top; rate ~Slow = 0.25; rate ~HLAdefault = 0; "
         "rate ~None = InvalidUpdateRateDesignator\n"
         "B start: subscribe Top a ~None = InvalidUpdateRateDesignator; subscribe Top a b ~Slow\n"
         "B discover: rate A1 a = 0.25; listen Top a ~Fast; rate A1 a = 0.5; subscribe Top a; rate A1 a = 0; "
         "rate A1 b = 0.25; rate A1 c = AttributeNotDefined; rate A2 a = ObjectInstanceNotKnown");
}
