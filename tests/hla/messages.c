/* Interactions, and the order that messages are sent and received in. */
#include "tests/hla/script.h"

TEST(timestamp_order_needs_the_preference_regulation_and_a_timestamp)
{
    PLAY(
        "A start: publish Ping; publish Note; send Ping #1 @7 = RO; regulate 1; send Ping #2 @0 = RO\n"
        "A regulating: send Note #3 @-4 = RO; send Ping #4 = RO; send Ping #5 @7 = TSO; resign\n"
        "B start: subscribe Ping; subscribe Note",
        "A: regulating 0\nB: receive Ping #1 @7 RO; receive Ping #2 @0 RO; receive Note #3 @-4 RO; receive Ping #4 RO; "
        "receive Ping #5 @7 TSO-as-RO\n");
}

TEST(an_unconstrained_receiver_gets_a_stamped_message_at_once_with_its_handle)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping p #1 @7; send Ping #2 @5000; resign\n"
         "B start: subscribe Ping\nB receive*: present = 0\n"
         "C start: subscribe Ping; constrain\nC constrained: tar 9\nC receive: present = 7",
         "A: regulating 0\nB: receive Ping p #1 @7 TSO-as-RO; receive Ping #2 @5000 TSO-as-RO\n"
         "C: constrained 0; receive Ping p #1 @7 TSO; grant 9\n");
}

TEST(an_interaction_comes_once_as_the_nearest_subscribed_class_and_never_to_its_sender)
{
    PLAY("A start: publish Ping.Echo; publish Ping; subscribe Ping; send Ping.Echo p q #1; send Ping p #2\n"
         "B start: subscribe Ping\nC start: subscribe Ping.Echo\nD start: subscribe Ping; subscribe Ping.Echo\n"
         "E start: subscribe Ping; subscribe Ping.Echo; unsubscribe Ping\n"
         "F start: subscribe Ping; subscribe Ping.Echo; unsubscribe Ping.Echo\nG start: subscribe Note",
         "B: receive Ping p #1 RO; receive Ping p #2 RO\nC: receive Ping.Echo p q #1 RO\n"
         "D: receive Ping.Echo p q #1 RO; receive Ping p #2 RO\nE: receive Ping.Echo p q #1 RO\n"
         "F: receive Ping p #1 RO; receive Ping p #2 RO\n");
}

TEST(subscriptions_count_at_the_timestamp_not_at_the_sending)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @3; send Ping #2 @7; resign\n"
         "B start: constrain\nB constrained: tar 5\nB grant 5: subscribe Ping; tar 9\n"
         "C start: constrain; subscribe Ping\nC constrained: tar 5\nC grant 5: unsubscribe Ping; tar 9",
         "A: regulating 0\nB: constrained 0; grant 5; receive Ping #2 @7 TSO; grant 9\n"
         "C: constrained 0; receive Ping #1 @3 TSO; grant 5; grant 9\n");
}

TEST(a_changed_order_is_the_callers_own_and_that_of_one_instance)
{
    PLAY("A start: regulate 1; publish Ping; publish Note; publish Top a b; register Top; register Top\n"
         "A regulating: order Ping RO; order Note TSO; send Ping @5 = RO; send Note @5 = TSO; "
         "order A1 a RO; order A1 b TSO; update A1 a @5 = RO; update A1 b @5 = TSO; "
         "update A2 a @5 = TSO; update A2 b @5 = RO; resign\n"
         "B start: regulate 1; publish Ping\nB regulating: send Ping @5 = TSO; resign",
         "A: regulating 0\nB: regulating 0\n");
}

TEST(a_deletion_takes_its_order_from_the_privilege)
{
    PLAY("A start: regulate 1; publish Top b; register Top; register Top\n"
         "A regulating: order A2 privilege RO; delete A1 @0 = InvalidLogicalTime; delete A1 #1 @5; delete A2 #2 @6; "
         "resign nothing\n"
         "B start: constrain; subscribe Top b\nB constrained: nmr 9",
         "A: regulating 0\nB: discover A1 Top; discover A2 Top; constrained 0; remove A2 #2 @6 RO; "
         "remove A1 #1 @5 TSO; grant 5\n");
}

TEST(an_update_is_split_by_order_and_transportation_and_never_joined)
{
    PLAY("A start: regulate 1; publish Top.Mid a b c e; register Top.Mid\n"
         "A regulating: update A1 e a b c #1 @5; update A1 a #2 @5; update A1 e b a #3; resign\n"
         "B start: constrain; subscribe Top.Mid a b c e\nB constrained: tar 5",
         "A: regulating 0\nB: discover A1 Top.Mid; constrained 0; reflect A1 b #1 @5 RO; reflect A1 b a #3 RO; "
         "reflect A1 e #3 RO; reflect A1 a c #1 @5 TSO; reflect A1 e #1 @5 TSO; reflect A1 a #2 @5 TSO; grant 5\n");
}

TEST(a_stamped_deletion_does_not_overtake_a_queued_update)
{
    PLAY("A start: regulate 0; publish Top b\nA regulating: tara 5\n"
         "A grant: register Top; update A1 b #1; register Top; delete A1 #2 @5; resign\n"
         "B start: constrain; subscribe Top b\nB discover A2: tar 5",
         "A: regulating 0; grant 5\n"
         "B: constrained 0; discover A1 Top; discover A2 Top; reflect A1 b #1 RO; remove A1 #2 @5 TSO; grant 5\n");
}

TEST(interaction_services_refuse_what_is_undefined_or_unpublished)
{
    PLAY(
        "A start: publish NoInteraction = InteractionClassNotDefined; unpublish NoInteraction = "
        "InteractionClassNotDefined; subscribe NoInteraction = InteractionClassNotDefined; unsubscribe NoInteraction = "
        "InteractionClassNotDefined; send NoInteraction = InteractionClassNotDefined; order NoInteraction RO = "
        "InteractionClassNotDefined; order Ping RO = InteractionClassNotPublished; publish Ping; "
        "order Ping = InvalidOrderType; send Ping.Echo = InteractionClassNotPublished; "
        "send Ping p q = InteractionParameterNotDefined; send Ping none = InteractionParameterNotDefined; "
        "unpublish Ping; unpublish Ping; send Ping = InteractionClassNotPublished\n"
        "B start: subscribe Ping",
        "");
}
