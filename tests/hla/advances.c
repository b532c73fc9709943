/* Advance requests, grants and lookahead. */
#include "tests/hla/script.h"

/* A sends #1 and #2 for time 5 and #3 for time 8, and leaves. */
#define THREE_MESSAGES                                                          \
    "A start: regulate 1; publish Ping\n"                                       \
    "A regulating: send Ping #3 @8; send Ping #1 @5; send Ping #2 @5; resign\n" \
    "B start: constrain; subscribe Ping\n"
#define FIRST_TWO "A: regulating 0\nB: constrained 0; receive Ping #1 @5 TSO; receive Ping #2 @5 TSO; "

TEST(a_time_advance_delivers_all_up_to_its_time_even_from_a_federate_that_has_resigned)
{
    PLAY(THREE_MESSAGES "B constrained: tar 5\nB grant 5: tar 7\nB grant 7: tara 9",
         FIRST_TWO "grant 5; grant 7; receive Ping #3 @8 TSO; grant 9\n");
    PLAY(THREE_MESSAGES "B constrained: tara 5", FIRST_TWO "grant 5\n");
}

TEST(a_next_message_request_stops_at_the_earliest_timestamp)
{
    PLAY(THREE_MESSAGES "B constrained: nmr 20\nB grant 5: nmr 7\nB grant 7: nmra 20\nB grant 8: nmra 20",
         FIRST_TWO "grant 5; grant 7; receive Ping #3 @8 TSO; grant 8; grant 20\n");
}

TEST(a_federate_that_lags_gets_its_queue_step_by_step)
{
    PLAY(THREE_MESSAGES "B constrained: async on; subscribe Note\n"
                        "B receive Note: nmr 20\nB grant 5: present = 30; time = 5; tar 9\n"
                        "C start: publish Note; tar 30\nC grant: send Note",
         "A: regulating 0\n"
         "B: constrained 0; receive Note RO; receive Ping #1 @5 TSO; receive Ping #2 @5 TSO; grant 5; "
         "receive Ping #3 @8 TSO; grant 9\n"
         "C: grant 30\n");
}

TEST(a_message_that_is_no_longer_wanted_does_not_end_a_next_message_request)
{
    PLAY(THREE_MESSAGES "B constrained: nmr 20\nB grant 5: unsubscribe Ping; nmr 20", FIRST_TWO "grant 5; grant 20\n");
}

TEST(a_request_may_be_for_the_present_but_not_for_the_past)
{
    PLAY("A start: tar -1 = InvalidLogicalTime; tar 0\n"
         "A grant 0: tar 5\n"
         "A grant 5: tar 4 = LogicalTimeAlreadyPassed; tara 4 = LogicalTimeAlreadyPassed; "
         "nmr 4 = LogicalTimeAlreadyPassed; nmra 4 = LogicalTimeAlreadyPassed; nmra 5",
         "A: grant 0; grant 5; grant 5\n");
    PLAY("A start: tar nan = InvalidLogicalTime; regulate nan = InvalidLookahead; tar -0.0", "A: grant 0\n",
         .time_types = ONLY_FLOAT64);
}

TEST(one_request_is_open_at_a_time)
{
    PLAY(
        "A start: nmr 5; tar 6 = InTimeAdvancingState; tara 6 = InTimeAdvancingState; nmr 6 = InTimeAdvancingState; "
        "nmra 6 = InTimeAdvancingState; regulate 1 = InTimeAdvancingState; constrain = InTimeAdvancingState\n"
        "B start: regulate 1; tar 1 = RequestForTimeRegulationPending; regulate 1 = RequestForTimeRegulationPending\n"
        "B regulating: regulate 1 = TimeRegulationAlreadyEnabled; unregulate; unregulate = TimeRegulationIsNotEnabled\n"
        "C start: constrain; nmr 1 = RequestForTimeConstrainedPending; constrain = RequestForTimeConstrainedPending; "
        "unconstrain = TimeConstrainedIsNotEnabled\n"
        "C constrained: constrain = TimeConstrainedAlreadyEnabled; unconstrain",
        "A: grant 5\nB: regulating 0\nC: constrained 0\n");
}

TEST(the_bound_on_sending_follows_the_request_and_falls_back_with_the_grant)
{
    PLAY(THREE_MESSAGES "B constrained: regulate 2; publish Ping\n"
                        "B regulating: send Ping @1 = InvalidLogicalTime; send Ping @2; nmr 20; "
                        "send Ping @21 = InvalidLogicalTime; send Ping @22\n"
                        "B grant 5: send Ping @6 = InvalidLogicalTime; send Ping @7; resign",
         "A: regulating 0\nB: constrained 0; regulating 0; receive Ping #1 @5 TSO; receive Ping #2 @5 TSO; grant 5\n");
}

TEST(the_bound_on_sending_is_the_sum_as_it_rounds)
{
    PLAY("A start: regulate 0.1; publish Ping\nA regulating: tar 0.7\n"
         "A grant: send Ping @0.7999999999999998 = InvalidLogicalTime; send Ping @0.7999999999999999; resign",
         "A: regulating 0; grant 0.7\n", .time_types = ONLY_FLOAT64);
}

TEST(zero_lookahead_allows_the_present_only_after_an_available_grant)
{
    PLAY("A start: regulate 0; publish Ping\n"
         "A regulating: send Ping @0 = TSO; tara 1; send Ping @1\n"
         "A grant 1: send Ping @1; nmra 2\n"
         "A grant 2: send Ping @2; nmr 3; send Ping @3 = InvalidLogicalTime\n"
         "A grant 3: send Ping @3 = InvalidLogicalTime; tar 5\n"
         "A grant 5: send Ping @5 = InvalidLogicalTime; tara 5; send Ping @5 = InvalidLogicalTime\n"
         "A grant 5: send Ping @5 = InvalidLogicalTime; tara 6\n"
         "A grant 6: send Ping @6; resign",
         "A: regulating 0; grant 1; grant 2; grant 3; grant 5; grant 5; grant 6\n");
}

TEST(zero_lookahead_allows_a_dialogue_within_one_time_which_a_plain_grant_waits_for)
{
    PLAY("A start: regulate 0; constrain; publish Ping; subscribe Ping\n"
         "A constrained: send Ping #1 @15; nmra final\n"
         "A grant 15: send Ping #3 @15; nmra final\n"
         "B start: regulate 0; constrain; publish Ping; subscribe Ping\n"
         "B constrained: nmra final\n"
         "B grant 15: lookahead = 0; send Ping #2 @15; nmra final\n"
         "B grant 15: nmra final\n"
         "C start: constrain; subscribe Ping\nC constrained: nmr final",
         "A: regulating 0; constrained 0; receive Ping #2 @15 TSO; grant 15\n"
         "B: regulating 0; constrained 0; receive Ping #1 @15 TSO; grant 15; receive Ping #3 @15 TSO; grant 15\n"
         "C: constrained 0; receive Ping #1 @15 TSO; receive Ping #2 @15 TSO; receive Ping #3 @15 TSO; grant 15\n");
}

TEST(a_larger_lookahead_applies_at_once_and_a_smaller_one_is_used_up)
{
    PLAY("A start: regulate 4; publish Ping\n"
         "A regulating: lookahead 10; send Ping @9 = InvalidLogicalTime; lookahead 2; lookahead = 10; tar 3\n"
         "A grant 3: lookahead = 7; send Ping @9 = InvalidLogicalTime; send Ping @10; tar 8\n"
         "A grant 8: lookahead = 2; tar 20\n"
         "A grant 20: lookahead = 2; resign",
         "A: regulating 0; grant 3; grant 8; grant 20\n");
}

TEST(only_an_idle_regulator_may_modify_its_lookahead)
{
    PLAY("A start: lookahead 1 = TimeRegulationIsNotEnabled; lookahead = TimeRegulationIsNotEnabled; "
         "regulate -1 = InvalidLookahead; regulate 1\n"
         "A regulating: lookahead -1 = InvalidLookahead; tar final; lookahead 2 = InTimeAdvancingState; lookahead = 1",
         "A: regulating 0\n");
}

TEST(a_request_for_the_final_time_is_granted_at_a_later_message)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: tar 3\nA grant 3: send Ping #1 @7; tar 10\n"
         "A grant 10: resign\n"
         "B start: constrain; subscribe Ping\nB constrained: nmr final\nB grant 7: nmr final",
         "A: regulating 0; grant 3; grant 10\nB: constrained 0; receive Ping #1 @7 TSO; grant 7\n");
}

TEST(messages_come_in_timestamp_order_and_ties_by_sender)
{
    PLAY(
        "A start: regulate 1; publish Ping\nA regulating: tar 30\nA grant: send Ping #3 @50; resign\n"
        "B start: regulate 1; publish Ping\nB regulating: send Ping #2 @50; tar 19\nB grant: send Ping #1 @20; resign\n"
        "C start: constrain; subscribe Ping\nC constrained: tar 100",
        "A: regulating 0; grant 30\nB: regulating 0; grant 19\n"
        "C: constrained 0; receive Ping #1 @20 TSO; receive Ping #3 @50 TSO; receive Ping #2 @50 TSO; grant 100\n");
}

TEST(integer_times_stay_distinct_where_doubles_would_not)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: tar 9007199254740992\n"
         "A grant: send Ping @+0 = InvalidLogicalTime; send Ping #2 @+2; send Ping #1 @+1; lookahead final; "
         "send Ping @9223372036854775806 = InvalidLogicalTime\n"
         "B start: constrain; subscribe Ping\nB constrained: nmr final\nB grant*: nmr final",
         "A: regulating 0; grant 9007199254740992\n"
         "B: constrained 0; receive Ping #1 @9007199254740993 TSO; grant 9007199254740993; "
         "receive Ping #2 @9007199254740994 TSO; grant 9007199254740994\n",
         .end = "9007199254740995", .time_types = ONLY_INT64);
}

TEST(nothing_is_granted_at_or_past_the_end)
{
    PLAY(THREE_MESSAGES "B constrained: tar 8\nB finish: time = 0\nC start: tara 8\nD start: nmr 9\nE start: tar 7",
         "A: regulating 0\nB: constrained 0; receive Ping #1 @5 TSO; receive Ping #2 @5 TSO\nE: grant 7\n", .end = "8");
}

TEST(galt_is_the_first_time_still_open_and_lits_counts_the_queue)
{
    PLAY("A start: regulate 1; publish Ping; publish Note\nA regulating: send Ping #1 @2; tara 5\n"
         "A grant: galt = 5; send Note #2; tar 7\nA grant: galt = 8; lits = 8; resign; lits = "
         "FederateNotExecutionMember\n"
         "B start: constrain; async on; subscribe Ping; subscribe Note; galt = 0; lits = 0\n"
         "B receive Note: galt = 5; lits = 2; tar 3\nB receive Ping: lits = 5",
         "A: regulating 0; grant 5; grant 7\nB: constrained 0; receive Note #2 RO; receive Ping #1 @2 TSO; grant 3\n",
         .time_types = ONLY_INT64);
}
