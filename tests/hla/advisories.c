/* What publishers are told of their subscribers, and subscribers of scope. */
#include "tests/hla/script.h"

#define ADVISED(...) PLAY(__VA_ARGS__, .features = WITH_ADVISORIES)

TEST(registration_is_relevant_while_another_subscribes_actively_to_what_is_published)
{
    ADVISED("A start: enable classes; publish Top.Mid a c; subscribe Top.Mid a\n"
            "A relevant: present = 4\nA irrelevant: present = 7\n"
            "B start: subscribe Top.Mid b; tar 1\nB grant 1: subscribe Top.Mid.Low a; tar 2\n"
            "B grant 2: listen Top.Mid a; tar 4\nB grant 4: subscribe Top a; tar 6\nB grant 6: unsubscribe Top\n"
            "C start: tar 5\nC grant 5: subscribe Top.Mid c; tar 7\nC grant 7: resign",
            "A: relevant Top.Mid; irrelevant Top.Mid\nB: grant 1; grant 2; grant 4; grant 6\nC: grant 5; grant 7\n");
}

TEST(a_late_publisher_is_told_and_unpublishing_is_silent)
{
    ADVISED("A start: subscribe Top a; subscribe Ping\nB start: enable classes; enable interactions; tar 1\n"
            "B grant 1: publish Top b; tar 2\nB grant 2: publish Top a; tar 3\n"
            "B grant 3: unpublish Top; publish Ping.Echo; tar 4\nB grant 4: unpublish Ping.Echo; publish Top a; tar 5\n"
            "B grant 5: publish Ping.Echo",
            "B: grant 1; grant 2; relevant Top; grant 3; relevant Ping.Echo; grant 4; relevant Top; grant 5; "
            "relevant Ping.Echo\n");
}

TEST(interactions_are_on_while_another_subscribes_actively_to_the_class_or_an_ancestor)
{
    ADVISED("A start: enable interactions; publish Ping; subscribe Ping\nA relevant: present = 2\n"
            "A irrelevant: present = 3\nB start: subscribe Ping.Echo; subscribe Note; tar 1\n"
            "B grant 1: listen Ping; tar 2\nB grant 2: subscribe Ping; tar 3\nB grant 3: listen Ping",
            "A: relevant Ping; irrelevant Ping\nB: grant 1; grant 2; grant 3\n");
}

TEST(updates_are_on_while_an_attribute_is_in_scope_for_an_active_subscriber)
{
    ADVISED("A start: enable attributes; publish Top.Mid a b c; register Top.Mid\n"
            "B start: subscribe Top a; tar 2\nB grant 2: subscribe Top.Mid c; tar 3\nB grant 3: listen Top a\n"
            "C start: tar 1\nC grant 1: subscribe Top a b; tar 4\nC grant 4: resign\n"
            "A unneeded: present = 4",
            "A: needed A1 a; needed A1 b; unneeded A1 a b\nB: discover A1 Top; grant 2; grant 3\n"
            "C: grant 1; discover A1 Top; grant 4\n");
}

TEST(updates_are_on_at_the_highest_rate)
{
    ADVISED("A start: enable attributes; publish Top a; register Top\nB start: subscribe Top a ~Slow\n"
            "C start: tar 1\nC grant 1: subscribe Top a ~Fast; tar 2\nC grant 2: subscribe Top a; tar 3\n"
            "C grant 3: listen Top a",
            "A: needed A1 a ~Slow; needed A1 a ~Fast; needed A1 a; needed A1 a ~Slow\nB: discover A1 Top\n"
            "C: grant 1; discover A1 Top; grant 2; grant 3\n");
}

TEST(a_new_owner_is_told_to_update_and_the_old_one_is_told_nothing)
{
    ADVISED(
        "A start: enable attributes; publish Top a; register Top\nA wanted: yield A1 a = a\n"
        "B start: enable attributes; publish Top a; listen Top a; tar 1\nB grant: acquire A1 a\n"
        "C start: subscribe Top a",
        "A: needed A1 a; wanted A1 a\nB: discover A1 Top; grant 1; acquired A1 a; needed A1 a\nC: discover A1 Top\n");
}

TEST(d12_a_passive_subscription_gets_the_data_and_prompts_nothing)
{
    PLAY("A start: publish Top a; publish Ping; register Top; tar 1\nA grant: update A1 a #1; send Ping p #2\n"
         "B start: listen Top a; listen Ping; listen NoObject a = ObjectClassNotDefined; "
         "listen Top c = AttributeNotDefined; listen NoInteraction = InteractionClassNotDefined",
         "A: grant 1\nB: discover A1 Top; in A1 a; reflect A1 a #1 RO; receive Ping p #2 RO\n",
         .features = WITH_ADVISORIES | WITH_SWITCHES_ON | WITH_AUTO_PROVIDE);
}

TEST(scope_follows_subscriptions_at_the_known_class_and_owners)
{
    ADVISED(
        "A start: publish Top.Mid a c; register Top.Mid; tar 3\nA grant 3: divest A1 a; tar 4\n"
        "A grant 4: publish Top.Mid b; try A1 b; tar 6\nA grant 6: delete A1\n"
        "B start: enable scope; subscribe Top a b; tar 1\nB grant 1: subscribe Top.Mid c; unsubscribe Top a; tar 2\n"
        "B grant 2: subscribe Top a",
        "A: grant 3; grant 4; acquired A1 b; grant 6\n"
        "B: discover A1 Top; in A1 a; grant 1; out A1 a; grant 2; in A1 a; out A1 a; in A1 b; remove A1 RO\n");
}

TEST(what_a_federate_owns_is_out_of_its_scope)
{
    ADVISED("A start: enable scope; publish Top a; subscribe Top a; register Top\nA wanted: yield A1 a = a\n"
            "B start: enable scope; publish Top a; subscribe Top a; tar 1\nB grant: acquire A1 a",
            "A: wanted A1 a; in A1 a\nB: discover A1 Top; in A1 a; grant 1; acquired A1 a; out A1 a\n");
}

TEST(a_local_deletion_ends_scope_silently)
{
    ADVISED("A start: publish Top a; register Top\nB start: enable scope; subscribe Top a; tar 1\nB grant: forget A1",
            "B: discover A1 Top; in A1 a; grant 1; discover A1 Top; in A1 a\n");
}

TEST(scope_stands_still_until_a_deletion_arrives)
{
    ADVISED("A start: regulate 1; publish Top a; register Top\nA regulating: tar 1\n"
            "A grant: delete A1 @5; resign\nB start: enable scope; constrain; subscribe Top a\nB constrained: tar 9",
            "A: regulating 0; grant 1\nB: discover A1 Top; in A1 a; constrained 0; remove A1 @5 TSO; grant 9\n");
}

#define WATCHED(transfer)                                                                    \
    "A start: publish Top a; register Top; tar 1\nB start: publish Top a; subscribe Top a\n" \
    "C start: enable scope; subscribe Top a\n" transfer

TEST(w2_scope_does_not_flicker_when_an_attribute_is_handed_over)
{
    ADVISED(WATCHED("A grant: negotiate A1 a\nB offered: acquire A1 a\nA confirmable: confirm A1 a"),
            "A: grant 1; confirmable A1 a\nB: discover A1 Top; offered A1 a; acquired A1 a\n"
            "C: discover A1 Top; in A1 a\n");
    ADVISED(WATCHED("B discover: tar 2\nB grant: acquire A1 a\nA wanted: yield A1 a = a"),
            "A: grant 1; wanted A1 a\nB: discover A1 Top; grant 2; acquired A1 a\nC: discover A1 Top; in A1 a\n");
    ADVISED(WATCHED("A grant: divest A1 a\nB offered: tar 2\nB grant: acquire A1 a"),
            "A: grant 1\nB: discover A1 Top; offered A1 a; grant 2; acquired A1 a\n"
            "C: discover A1 Top; in A1 a; out A1 a; in A1 a\n");
}

TEST(scope_and_relevance_reach_beyond_64_attributes)
{
    ADVISED("A start: enable attributes; publish Top.Wide a w70; register Top.Wide\n"
            "B start: enable scope; subscribe Top.Wide w69 w70; tar 1\nB grant: unsubscribe Top.Wide w70",
            "A: needed A1 w70; unneeded A1 w70\nB: discover A1 Top.Wide; in A1 w70; grant 1; out A1 w70\n");
}

TEST(a_switch_that_is_turned_on_tells_the_state_of_things)
{
    ADVISED("A start: publish Top a; publish Ping; register Top; tar 1\nA grant 1: switch classes On; tar 2\n"
            "A grant 2: switch interactions On; switch classes On; tar 3\nA grant 3: switch attributes On; tar 4\n"
            "A grant 4: disable attributes; enable attributes; tar 5\n"
            "A grant 5: disable classes; disable interactions; disable attributes\n"
            "B start: subscribe Top a; subscribe Ping; tar 1\nB grant 1: enable scope; tar 6\n"
            "B grant 6: disable scope; unsubscribe Top; unsubscribe Ping",
            "A: grant 1; relevant Top; grant 2; relevant Ping; grant 3; needed A1 a; grant 4; needed A1 a; grant 5\n"
            "B: discover A1 Top; grant 1; in A1 a; grant 6\n");
}
