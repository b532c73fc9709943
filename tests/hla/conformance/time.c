#include "tests/hla/conformance/conformance.h"

/* A is a regulating sender, and B a constrained receiver. */
#define PAIR                                                             \
    "A start: regulate 1; publish Ping; publish Note; publish Top a b\n" \
    "B start: constrain; subscribe Ping; subscribe Note; subscribe Top a b\n"

/* A and B both regulate and are constrained, and hear one another. */
#define PEERS(lookahead)                                                         \
    "A start: regulate " lookahead "; constrain; publish Ping; subscribe Ping\n" \
    "B start: regulate " lookahead "; constrain; publish Ping; subscribe Ping\n"
#define READY "regulating 0; constrained 0"

/* B, from time 1, sends #1 for time 4 and leaves. */
#define ONE_FROM_B "B constrained: tar 1\nB grant: send Ping #1 @4; resign\n"
#define B_SENT_ONE "B: " READY "; grant 1\n"

TEST(t1_a_request_may_be_for_the_federates_own_time_but_for_no_earlier)
{
    CONFORM(PEERS("1") ONE_FROM_B "A constrained: tar 6\nA grant 6: tar 5 = LogicalTimeAlreadyPassed; "
                                  "fqr 5 = LogicalTimeAlreadyPassed; tar 6\nA grant 6: fqr 6\nA grant 6: resign",
            "A: " READY "; receive Ping #1 @4 TSO; grant 6; grant 6; grant 6\n" B_SENT_ONE);
}

TEST(t2_a_request_fails_while_another_or_a_change_of_mode_is_open)
{
    CONFORM(PAIR "A regulating: constrain; fqr 1 = RequestForTimeConstrainedPending\n"
                 "A constrained: send Ping #1 @2; tara 3; fqr 4 = InTimeAdvancingState\nA grant: resign\n"
                 "B constrained: regulate 1; nmra 9 = RequestForTimeRegulationPending\n"
                 "B regulating: tar 9\nB receive: tar 9 = InTimeAdvancingState\nB grant: resign",
            "A: " READY "; grant 3\nB: constrained 0; regulating 0; receive Ping #1 @2 TSO; grant 9\n");
}

TEST(t3_sending_is_bound_by_the_time_asked_for_until_the_grant)
{
    CONFORM(PEERS("2") ONE_FROM_B "A constrained: nmra 10; send Ping @11 = InvalidLogicalTime; send Ping @12 = TSO\n"
                                  "A receive: send Ping @6 = InvalidLogicalTime\n"
                                  "A grant 4: send Ping @5 = InvalidLogicalTime; send Ping @6 = TSO; fqr 20; "
                                  "send Ping @21 = InvalidLogicalTime\nA grant 20: resign",
            "A: " READY "; receive Ping #1 @4 TSO; grant 4; grant 20\n" B_SENT_ONE);
}

TEST(t4_zero_lookahead_allows_the_granted_time_only_after_the_available_requests_and_a_flush)
{
    CONFORM(PEERS("0") ONE_FROM_B "A constrained: nmr 9\nA grant 4: send Ping @4 = InvalidLogicalTime; fqr 5\n"
                                  "A grant 5: send Ping @5 = TSO; tar 6\n"
                                  "A grant 6: send Ping @6 = InvalidLogicalTime; nmra 7\n"
                                  "A grant 7: send Ping @7 = TSO; tara 8\nA grant 8: send Ping @8 = TSO; resign",
            "A: " READY "; receive Ping #1 @4 TSO; grant 4; grant 5; grant 6; grant 7; grant 8\n" B_SENT_ONE);
}

TEST(t5_a_time_that_a_plain_grant_has_closed_stays_closed)
{
    CONFORM(PEERS("0") ONE_FROM_B "A constrained: tar 5\nA grant 5: nmra 5\n"
                                  "A grant 5: send Ping @5 = InvalidLogicalTime; fqr 5\n"
                                  "A grant 5: send Ping @5 = InvalidLogicalTime; tara 6\n"
                                  "A grant 6: send Ping @6 = TSO; resign",
            "A: " READY "; receive Ping #1 @4 TSO; grant 5; grant 5; grant 5; grant 6\n" B_SENT_ONE);
}

TEST(t6_a_new_regulator_may_send_for_its_own_time)
{
    CONFORM("A start: publish Ping; tara 3\nA grant: regulate 0\nA regulating 3: send Ping #1 @3 = TSO; resign\n"
            "B start: constrain; subscribe Ping\nB constrained: tar 3",
            "A: grant 3; regulating 3\nB: constrained 0; receive Ping #1 @3 TSO; grant 3\n");
}

TEST(t7_a_smaller_lookahead_is_used_up_by_advancing)
{
    CONFORM(PEERS("1") ONE_FROM_B "A constrained: lookahead 10; lookahead = 10; lookahead 2; lookahead = 10; nmr 8\n"
                                  "A grant 4: lookahead = 6; send Ping @9 = InvalidLogicalTime; tar 7\n"
                                  "A grant 7: lookahead = 3; tar 9\n"
                                  "A grant 9: lookahead = 2; send Ping @10 = InvalidLogicalTime; send Ping @11; resign",
            "A: " READY "; receive Ping #1 @4 TSO; grant 4; grant 7; grant 9\n" B_SENT_ONE);
}

TEST(t8_lookahead_is_changed_only_by_an_idle_regulator_and_is_never_negative)
{
    CONFORM(PEERS("1") ONE_FROM_B "A constrained: lookahead -2 = InvalidLookahead; tar 5\n"
                                  "A receive: lookahead 3 = InTimeAdvancingState\n"
                                  "A grant: lookahead = 1; unregulate; lookahead 3 = TimeRegulationIsNotEnabled",
            "A: " READY "; receive Ping #1 @4 TSO; grant 5\n" B_SENT_ONE);
}

TEST(t9_only_another_regulator_holds_a_federate_and_only_a_constrained_one)
{
    CONFORM("A start: regulate 1; constrain; subscribe Note\nA constrained: tar 900\nA grant: resign\n"
            "B start: publish Note; tar 2\nB grant: send Note #1",
            "A: " READY "; receive Note #1 RO; grant 900\nB: grant 2\n");
    CONFORM(PAIR "A regulating: send Note #1\nB constrained: tar 5\nC start: subscribe Note; tar 50",
            "A: regulating 0\nB: constrained 0; receive Note #1 RO\nC: receive Note #1 RO; grant 50\n",
            .status = FW_DEADLOCK, .reason = "actor[0] holds");
}

TEST(t10_a_regulator_that_waits_for_the_next_message_holds_the_others_from_that_message)
{
    CONFORM(PEERS("1") ONE_FROM_B "A constrained: nmr 100\nA grant 4: send Ping #2 @5; resign\n"
                                  "C start: constrain; subscribe Ping\nC constrained: tar 50",
            "A: " READY "; receive Ping #1 @4 TSO; grant 4\n" B_SENT_ONE
            "C: constrained 0; receive Ping #1 @4 TSO; receive Ping #2 @5 TSO; grant 50\n");
}

TEST(t11_lits_is_the_earlier_of_galt_and_the_first_queued_message)
{
    CONFORM(PAIR "A regulating: send Ping #1 @3; send Ping #2 @30; tara 8\nA grant: send Note; resign\n"
                 "B constrained: async on\nB receive Note: galt = 8; lits = 3; tara 4\nB grant: galt = 8; lits = 8",
            "A: regulating 0; grant 8\nB: constrained 0; receive Note RO; receive Ping #1 @3 TSO; grant 4\n");
}

TEST(t12_timestamp_order_takes_the_preference_a_regulator_and_a_timestamp)
{
    CONFORM(PAIR "A regulating: send Ping #1 = RO; send Note #2 @-7 = RO; send Ping #3 @5 = TSO; "
                 "retract #2 = InvalidMessageRetractionHandle; unregulate; send Ping #4 @900 = RO\n"
                 "B constrained: tar 9",
            "A: regulating 0\nB: constrained 0; receive Ping #1 RO; receive Note #2 @-7 RO; receive Ping #4 @900 RO; "
            "receive Ping #3 @5 TSO; grant 9\n");
}

TEST(t13_only_a_constrained_receiver_gets_timestamp_order)
{
    CONFORM(
        PAIR "A regulating: register Top; update A1 a #1 @5; update A1 b #2 @6; resign\nB constrained: tar 9\n"
             "C start: subscribe Top a b; tar 9",
        "A: regulating 0\nB: constrained 0; discover A1 Top; reflect A1 b #2 @6 RO; reflect A1 a #1 @5 TSO; grant 9\n"
        "C: discover A1 Top; reflect A1 a #1 @5 TSO-as-RO; reflect A1 b #2 @6 RO; grant 9\n");
}

TEST(t14_a_deletion_has_the_order_of_the_privilege_to_delete)
{
    CONFORM(PAIR "A regulating: register Top; register Top; order A1 a RO; order A2 privilege RO; "
                 "delete A1 #1 @5 = TSO; delete A2 #2 @7 = RO; resign\nB constrained: tar 9",
            "A: regulating 0\n"
            "B: constrained 0; discover A1 Top; discover A2 Top; remove A2 #2 @7 RO; remove A1 #1 @5 TSO; grant 9\n");
}

TEST(t15_messages_wait_for_an_advance_and_other_callbacks_do_not)
{
    CONFORM(PAIR "A regulating: send Ping #1 @1; send Note #2; tar 3\nA grant: register Top; point go B; resign\n"
                 "B announced: async on\nB receive Note: achieve go\nB synchronized: tar 2\n"
                 "C start: constrain; subscribe Note\nC constrained: tar 7",
            "A: regulating 0; grant 3\nB: constrained 0; discover A1 Top; announced go; receive Note #2 RO; "
            "synchronized go; receive Ping #1 @1 TSO; grant 2\nC: constrained 0; receive Note #2 RO; grant 7\n");
}

TEST(t16_ceasing_to_be_constrained_turns_the_queue_into_receive_order)
{
    CONFORM(PAIR "A regulating: send Ping #1 @2; send Ping #2 @4; send Ping #3 @40; resign\n"
                 "B constrained: nmr 9\nB grant 2: unconstrain",
            "A: regulating 0\nB: constrained 0; receive Ping #1 @2 TSO; grant 2; receive Ping #2 @4 TSO-as-RO; "
            "receive Ping #3 @40 TSO-as-RO\n");
}

TEST(t17_a_federate_becomes_constrained_only_when_nothing_can_come_from_its_past)
{
    CONFORM("A start: regulate 1; subscribe Note; publish Ping\nA receive Note: tar 18\n"
            "A grant 18: send Ping #1 @19; tar 19\nA grant 19: send Ping #2 @21; resign\n"
            "B start: publish Note; subscribe Ping; tar 20\nB grant 20: constrain; send Note\nB constrained 20: tar 30",
            "A: regulating 0; receive Note RO; grant 18; grant 19\n"
            "B: grant 20; receive Ping #1 @19 TSO-as-RO; receive Ping #2 @21 TSO-as-RO; constrained 20; grant 30\n");
}

TEST(t18_regulation_starts_at_the_least_time_that_spares_every_past)
{
    CONFORM("A start: constrain; publish Note; subscribe Ping\nA constrained: tara 20\nA grant 20: send Note; tar 30\n"
            "B start: subscribe Note; publish Ping\nB receive: regulate 6\n"
            "B regulating: time = 14; send Ping @19 = InvalidLogicalTime; send Ping #1 @20; resign",
            "A: constrained 0; grant 20; receive Ping #1 @20 TSO; grant 30\nB: receive Note RO; regulating 14\n");
}

TEST(t19_equal_timestamps_come_by_sender_and_then_as_sent)
{
    CONFORM(PAIR "A regulating: tar 3\nA grant: send Ping #3 @9; send Ping #4 @9; resign\nB constrained: nmr 50\n"
                 "C start: regulate 1; publish Ping\nC regulating: send Ping #1 @9; send Ping #2 @9; resign",
            "A: regulating 0; grant 3\nB: constrained 0; receive Ping #3 @9 TSO; receive Ping #4 @9 TSO; "
            "receive Ping #1 @9 TSO; receive Ping #2 @9 TSO; grant 9\nC: regulating 0\n");
}

TEST(t20_only_what_lies_beyond_the_lookahead_can_be_retracted_and_only_by_its_sender)
{
    CONFORM(PAIR "A regulating: send Ping #1 @1; send Ping #2 @2; send Ping #3 @6; send Ping #4 @7; send Ping #5 @8; "
                 "retract #1 = MessageCanNoLongerBeRetracted; retract #2; tar 5; "
                 "retract #3 = MessageCanNoLongerBeRetracted; retract #4\n"
                 "A grant: unregulate; retract #5 = TimeRegulationIsNotEnabled\n"
                 "B constrained: tar 9\nB receive Ping #1: retract #1 = InvalidMessageRetractionHandle",
            "A: regulating 0; grant 5\n"
            "B: constrained 0; receive Ping #1 @1 TSO; receive Ping #3 @6 TSO; receive Ping #5 @8 TSO; grant 9\n");
}

TEST(t21_only_those_who_have_had_a_message_hear_of_its_retraction)
{
    CONFORM(PAIR "A regulating: send Ping #1 @20; tar 5\nA grant: retract #1; resign\nB constrained: tar 30\n"
                 "C start: subscribe Ping\n"
                 "D start: constrain; subscribe Ping\nD constrained: fqr 2\nD grant 2: tar 30",
            "A: regulating 0; grant 5\nB: constrained 0; grant 30\nC: receive Ping #1 @20 TSO-as-RO; retraction #1\n"
            "D: constrained 0; receive Ping #1 @20 TSO; grant 2; retraction #1; grant 30\n");
}

TEST(t22_a_retracted_deletion_restores_the_instance_and_its_owners)
{
    CONFORM(
        "A start: regulate 1; publish Top a; register Top\nA regulating: tar 2\nA grant 2: delete A1 #1 @20; tar 4\n"
        "A grant 4: known A1 = ObjectInstanceNotKnown; retract #1; owns A1 a = yes; owns A1 privilege = yes; "
        "tar 30\nA grant 30: query A1 b\nA owner: unregulate\n"
        "B start: publish Top b; subscribe Top a\nB discover: try A1 b\nB discover: owns A1 b = yes",
        "A: regulating 0; grant 2; grant 4; grant 30; owner A1 B b\n"
        "B: discover A1 Top; acquired A1 b; remove A1 #1 @20 TSO-as-RO; retraction #1; discover A1 Top\n");
}

TEST(t23_a_changed_order_lasts_only_while_the_owner_does_and_binds_only_the_caller)
{
    CONFORM(
        "A start: regulate 1; publish Top a; publish Ping; register Top; register Top; order A1 a RO; order Ping RO\n"
        "A regulating: update A1 a @5 = RO; update A2 a @5 = TSO; send Ping @5 = RO; tar 9\n"
        "A wanted: yield A1 a = a; acquire A1 a\nA acquired: update A1 a @20 = TSO\nA grant: resign\n"
        "B start: regulate 1; publish Top a; publish Ping; subscribe Top a\nB reflect A2: acquire A1 a\n"
        "B acquired: update A1 a @5 = TSO; send Ping @5 = TSO\nB wanted: resign");
}

TEST(t24_subscriptions_are_checked_at_delivery)
{
    CONFORM(PAIR "A regulating: send Ping #1 @3; send Ping #2 @5; send Ping #3 @7; resign\n"
                 "B constrained: tar 3\nB grant 3: unsubscribe Ping; tar 6\nB grant 6: subscribe Ping; tar 9",
            "A: regulating 0\n"
            "B: constrained 0; receive Ping #1 @3 TSO; grant 3; grant 6; receive Ping #3 @7 TSO; grant 9\n");
}

/* Here the grant is never held below the second time, so the two are the same. */
TEST(t25_a_flush_ends_with_a_grant_of_its_own_that_has_the_optimistic_time)
{
    CONFORM(PAIR "A regulating: tar 1\nA grant: send Ping #1 @6; send Ping #2 @40; resign\n"
                 "B constrained: tar 2\nB grant 2: fqr 20\nB grant 6: fqr 20",
            "A: regulating 0; grant 1\nB: constrained 0; grant 2; receive Ping #1 @6 TSO; receive Ping #2 @40 TSO; "
            "grant 6 @6; grant 20 @20\n",
            .features = WITH_FLUSH_GRANTS);
}
