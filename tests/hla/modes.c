/* Becoming regulating or constrained, and ceasing to be, while messages are under way. */
#include "tests/hla/script.h"

#define SENDER "A start: regulate 1; publish Ping; publish Note\n"

TEST(a_late_regulator_adopts_a_time_that_is_in_no_past)
{
    PLAY(SENDER "A regulating: constrain; subscribe Ping\nA constrained: tar 10\n"
                "A grant 10: send Note; send Ping #1 @11; send Ping #2 @12; tar 11\nA grant 11: resign\n"
                "B start: subscribe Note; publish Ping\nB receive Note: regulate 3; constrain; subscribe Ping\n"
                "B constrained: time = 8; send Ping @10 = InvalidLogicalTime; send Ping #3 @11; tar 11\n"
                "B grant 11: tar 12\nB grant 12: resign",
         "A: regulating 0; constrained 0; grant 10; receive Ping #3 @11 TSO; grant 11\n"
         "B: receive Note RO; regulating 8; constrained 8; receive Ping #1 @11 TSO; grant 11; "
         "receive Ping #2 @12 TSO; grant 12\n",
         .time_types = ONLY_INT64);
}

TEST(regulation_after_a_plain_grant_allows_no_send_for_that_time)
{
    const char *script = "A start: publish Ping; tar 4\nA grant: regulate 0\n"
                         "A regulating: send Ping @4 = InvalidLogicalTime; send Ping @+0; resign";
    PLAY(script, "A: grant 4; regulating 5\n", .time_types = ONLY_INT64);
    PLAY(script, "A: grant 4; regulating 4.000000000000001\n", .time_types = ONLY_FLOAT64);
}

TEST(a_constrained_federate_gets_the_messages_that_regulation_moves_it_past)
{
    PLAY(SENDER "A regulating: send Ping #1 @5; send Ping #2 @9; tara 10\nA grant: send Note; resign\n"
                "B start: constrain; async on; subscribe Ping; subscribe Note\nB receive Note: regulate 2\n"
                "B regulating: tar final",
         "A: regulating 0; grant 10\n"
         "B: constrained 0; receive Note RO; receive Ping #1 @5 TSO; regulating 8; receive Ping #2 @9 TSO\n");
}

TEST(nothing_comes_in_timestamp_order_before_the_constraint_is_confirmed)
{
    PLAY("A start: regulate 0; publish Ping; publish Note\nA regulating: tara 5\n"
         "A grant: send Note; send Ping #1 @5; resign\n"
         "B start: subscribe Ping; subscribe Note\nB receive Note: regulate 0; constrain\nB constrained: tar final",
         "A: regulating 0; grant 5\nB: receive Note RO; regulating 5; constrained 5; receive Ping #1 @5 TSO\n");
}

TEST(a_federate_that_is_ahead_waits_to_become_constrained)
{
    PLAY("A start: regulate 1; subscribe Note; publish Ping\nA regulating: tar 10\n"
         "A receive Note: send Ping #1 @20; send Ping #2 @60; tar final\n"
         "B start: publish Note; subscribe Ping; tar 50\nB grant 50: present = 11; constrain; send Note\n"
         "B constrained: present = 50; tar 70",
         "A: regulating 0; grant 10; receive Note RO\n"
         "B: grant 50; receive Ping #1 @20 TSO-as-RO; receive Ping #2 @60 TSO-as-RO; constrained 50; grant 70\n");
}

TEST(a_message_that_came_early_does_not_come_again_at_its_timestamp)
{
    PLAY(SENDER "A regulating: send Ping #1 @10; tar 2\nA grant: send Ping #2 @10; resign\n"
                "B start: subscribe Ping\nB receive: constrain\nB constrained: tar 5\n"
                "B grant 5: unconstrain; unsubscribe Ping; subscribe Ping; tar 7\nB grant 7: constrain\n"
                "B constrained: tar 20",
         "A: regulating 0; grant 2\n"
         "B: receive Ping #1 @10 TSO-as-RO; constrained 0; grant 5; receive Ping #2 @10 TSO-as-RO; grant 7; "
         "constrained 7; grant 20\n");
}

#define QUEUED_AND_TO_COME                                                                                          \
    SENDER "A regulating: send Ping #1 @5; send Ping #2 @6; send Ping #3 @20; tar 10\nA grant: send Note; resign\n" \
           "B start: constrain; async on; subscribe Ping; subscribe Note\n"

TEST(dropping_the_constraint_turns_what_is_queued_into_receive_order)
{
    PLAY(QUEUED_AND_TO_COME "B receive Note: unconstrain",
         "A: regulating 0; grant 10\n"
         "B: constrained 0; receive Note RO; receive Ping #1 @5 TSO-as-RO; receive Ping #2 @6 TSO-as-RO; "
         "receive Ping #3 @20 TSO-as-RO\n");
}

TEST(what_became_receive_order_stays_so_when_the_constraint_returns)
{
    PLAY(QUEUED_AND_TO_COME "B receive Note: unconstrain; constrain\nB constrained: time = 0\nB constrained: tar 30",
         "A: regulating 0; grant 10\n"
         "B: constrained 0; receive Note RO; constrained 0; receive Ping #1 @5 TSO-as-RO; "
         "receive Ping #2 @6 TSO-as-RO; receive Ping #3 @20 TSO; grant 30\n");
}

TEST(a_constrained_federate_gets_messages_only_while_it_advances)
{
    PLAY(SENDER "A regulating: publish Top a; register Top; send Note #1; update A1 a #2; delete A1 #3; register Top; "
                "resign\n"
                "B start: constrain; subscribe Note; subscribe Top a\nB discover A2: tar 1\n"
                "C start: constrain; subscribe Note; subscribe Top a",
         "A: regulating 0\n"
         "B: constrained 0; discover A1 Top; discover A2 Top; receive Note #1 RO; reflect A1 a #2 RO; remove A1 #3 RO; "
         "grant 1\n"
         "C: constrained 0; discover A1 Top; discover A2 Top\n");
}

TEST(asynchronous_delivery_lifts_that_for_receive_order_only)
{
    PLAY(SENDER "A regulating: send Ping #1 @1; tar 5\nA grant: send Note #2; send Note #3; resign\n"
                "B start: constrain; subscribe Note; subscribe Ping; async off = AsynchronousDeliveryAlreadyDisabled; "
                "async on; async on = AsynchronousDeliveryAlreadyEnabled\n"
                "B receive: async off",
         "A: regulating 0; grant 5\nB: constrained 0; receive Note #2 RO\n");
}

TEST(a_federate_that_joins_again_starts_afresh)
{
    PLAY("A start: regulate 1; constrain; publish Top a; register Top = A1\nA constrained: tar 5\n"
         "A grant 5: resign; join = A; time = 0; lookahead = TimeRegulationIsNotEnabled; known A1 = "
         "ObjectInstanceNotKnown; register Top = ObjectClassNotPublished; publish Top a; register Top = A2; tar 2",
         "A: regulating 0; constrained 0; grant 5; grant 2\n");
}

TEST(a_federate_that_joins_again_does_not_get_a_message_again)
{
    PLAY(SENDER "A regulating: send Ping #1 @9; resign\n"
                "B start: subscribe Ping\nB receive: resign; join; subscribe Ping; tar 1\n"
                "B grant 1: constrain\nB constrained: tar 10",
         "A: regulating 0\nB: receive Ping #1 @9 TSO-as-RO; grant 1; constrained 1; grant 10\n");
}

TEST(regulation_starts_by_the_lookahead_that_was_asked_for_last)
{
    PLAY(SENDER "A regulating: send Ping #1 @5; tara 10\nA grant: send Note; resign\n"
                "B start: constrain; async on; subscribe Ping; subscribe Note\nB receive Note: regulate 4\n"
                "B receive Ping: resign; join; regulate 1\nB regulating: resign",
         "A: regulating 0; grant 10\nB: constrained 0; receive Note RO; receive Ping #1 @5 TSO; regulating 9\n");
}
