#include "tests/hla/conformance/conformance.h"

#define LOW "A start: publish Top.Mid.Low a b c d e; register Top.Mid.Low"
#define LOW_AT_1 "A start: publish Top.Mid.Low a b c d e; tar 1\nA grant: register Top.Mid.Low"

TEST(d1_an_instance_is_discovered_as_its_class_or_the_nearest_subscribed_ancestor)
{
    CONFORM(LOW_AT_1 "\nB start: subscribe Top a; subscribe Top.Mid.Low d; tar 9\n"
                     "C start: subscribe Top a; subscribe Top.Mid c; tar 9\nD start: subscribe Top.Wide a; tar 9",
            "A: grant 1\nB: discover A1 Top.Mid.Low; grant 9\nC: discover A1 Top.Mid; grant 9\nD: grant 9\n");
}

TEST(d2_discovery_needs_an_attribute_that_another_owns_and_is_subscribed_at_that_class)
{
    CONFORM("A start: publish Top.Mid a; subscribe Top.Mid a; register Top.Mid; tar 5\n"
            "A grant: publish Top.Mid c; try A1 c\n"
            "B start: subscribe Top a; subscribe Top.Mid c; tar 4\nB grant: tar 9",
            "A: grant 5; acquired A1 c\nB: grant 4; discover A1 Top.Mid; grant 9\n");
}

TEST(d3_the_known_class_stays)
{
    CONFORM(LOW "; tar 5\nA grant: update A1 a d #1\n"
                "B start: subscribe Top a; tar 9\nB discover: subscribe Top.Mid.Low a d\nB reflect: known A1 = Top",
            "A: grant 5\nB: discover A1 Top; reflect A1 a #1 RO; grant 9\n");
}

TEST(d4_only_subscriptions_at_the_known_class_count)
{
    CONFORM(LOW_AT_1 "; update A1 a b c #1; update A1 a #2\nB start: subscribe Top a b; subscribe Top.Mid c; tar 9",
            "A: grant 1\nB: discover A1 Top.Mid; reflect A1 c #1 RO; grant 9\n");
}

TEST(d5_a_late_subscriber_discovers_each_instance_once)
{
    CONFORM(LOW "; register Top.Mid.Low; tar 9\nB start: tar 5\n"
                "B grant 5: subscribe Top a; subscribe Top b; tar 6\nB grant 6: subscribe Top.Mid c; tar 9",
            "A: grant 9\nB: grant 5; discover A1 Top; discover A2 Top; grant 6; grant 9\n");
}

TEST(d6_discovery_brings_no_values_but_may_prompt_the_owner)
{
    static const char script[] = LOW "; update A1 a #1; tar 9\nB start: tar 5\nB grant: subscribe Top a";
    CONFORM(script, "A: grant 9\nB: grant 5; discover A1 Top\n");
    CONFORM(script, "A: provide A1 a; grant 9\nB: grant 5; discover A1 Top\n", .auto_provides = true);
}

TEST(d7_an_interaction_comes_once_promoted_and_never_to_its_sender)
{
    CONFORM("A start: publish Ping.Echo; subscribe Ping.Echo; subscribe Ping; tar 1\nA grant: send Ping.Echo p q #1\n"
            "B start: subscribe Ping; subscribe Ping.Echo; tar 9\nC start: subscribe Ping; tar 9",
            "A: grant 1\nB: receive Ping.Echo p q #1 RO; grant 9\nC: receive Ping p #1 RO; grant 9\n");
}

TEST(d8_an_update_is_one_reflection_for_each_order_and_transportation)
{
    CONFORM(LOW "; regulate 1\nA regulating: update A1 a b c d e #1 @5; update A1 a #2 @5; resign\n"
                "B start: constrain; subscribe Top.Mid.Low a b c d e\nB constrained: tar 5",
            "A: regulating 0\nB: discover A1 Top.Mid.Low; constrained 0; reflect A1 b #1 @5 RO; "
            "reflect A1 a c d #1 @5 TSO; reflect A1 e #1 @5 TSO; reflect A1 a #2 @5 TSO; grant 5\n");
}

TEST(d9_an_update_rate_drops_no_reliable_value)
{
    CONFORM(
        LOW_AT_1 "; update A1 c e #1; update A1 c e #2; update A1 e #3\nB start: subscribe Top.Mid c e ~Slow; tar 9",
        "A: grant 1\nB: discover A1 Top.Mid; reflect A1 c #1 RO; reflect A1 e #1 RO; reflect A1 c #2 RO; grant 9\n");
}

TEST(d10_an_instance_that_nobody_knows_is_never_discovered_again)
{
    CONFORM(LOW "; tar 2\nA grant: resign divest\nB start: subscribe Top a; tar 3\nB grant 3: forget A1; tar 9\n"
                "C start: tar 5\nC grant: publish Top a; subscribe Top a privilege",
            "A: grant 2\nB: discover A1 Top; grant 3; grant 9\nC: grant 5\n");
}

TEST(d11_declarations_add_up_and_unsubscribing_removes_nothing)
{
    CONFORM("A start: publish Top a; publish Top b; register Top; update A1 a b #1; tar 9\n"
            "B start: subscribe Top a; subscribe Top b; tar 2\nB grant 2: unsubscribe Top; tar 3\n"
            "B grant 3: known A1 = Top; forget A1; tar 4\nB grant 4: subscribe Top b",
            "A: grant 9\nB: discover A1 Top; reflect A1 a b #1 RO; grant 2; grant 3; grant 4; discover A1 Top\n");
}

TEST(d12_a_name_is_reserved_first_and_does_not_start_with_hla)
{
    CONFORM("A start: publish HLAobjectRoot.Top a; reserve $HLAx = IllegalName; reserve $K; "
            "register Top $K = ObjectInstanceNameNotReserved\nA won: register Top $K\n"
            "B start: subscribe Top a; tar 9\nB discover: reserve $K",
            "A: won $K\nB: discover A1 Top $K; lost $K; grant 9\n");
}

TEST(d12_a_passive_subscription_gets_data_and_makes_nothing_relevant)
{
    CONFORM(
        "A start: publish Top a; publish Note; tar 1\nA grant 1: register Top; update A1 a #1; send Note #2; tar 9\n"
        "B start: listen Top a; listen Note; tar 5\nB grant: subscribe Note",
        "A: grant 1; relevant Note; grant 9\nB: discover A1 Top; in A1 a; reflect A1 a #1 RO; receive Note #2 RO; "
        "grant 5\n",
        .features = WITH_ADVISORIES | WITH_SWITCHES_ON);
}
