/* Retracting messages. */
#include "tests/hla/script.h"

#define TOO_LATE " = MessageCanNoLongerBeRetracted"

TEST(only_a_regulating_sender_may_retract_and_only_beyond_its_lookahead)
{
    PLAY("A start: regulate 2; publish Ping\n"
         "A regulating: send Ping #1 @2; send Ping #2 @3; send Ping #3 @7; send Ping #4 @8; send Ping #5 @9; "
         "send Ping #6; retract #6 = InvalidMessageRetractionHandle; retract #1" TOO_LATE "; retract #2; "
         "retract #2" TOO_LATE "; nmr 5; retract #3" TOO_LATE "; retract #4; unregulate; "
         "retract #5 = TimeRegulationIsNotEnabled\n"
         "B start: regulate 1; subscribe Ping\nB receive Ping #5: retract #5 = InvalidMessageRetractionHandle; resign",
         "A: regulating 0; grant 5\n"
         "B: regulating 0; receive Ping #1 @2 TSO-as-RO; receive Ping #3 @7 TSO-as-RO; receive Ping #5 @9 TSO-as-RO\n");
}

#define FORGED " #1 = InvalidMessageRetractionHandle; "

TEST(a_handle_that_was_changed_is_refused)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @5; send Ping #2 @5; retract route" FORGED
         "retract number" FORGED "retract time" FORGED "retract seal" FORGED "resign\n"
         "B start: regulate 1; subscribe Ping\nB receive Ping #2: retract federate" FORGED "resign",
         "A: regulating 0\nB: regulating 0; receive Ping #1 @5 TSO-as-RO; receive Ping #2 @5 TSO-as-RO\n");
}

TEST(a_retracted_message_vanishes_unless_it_was_delivered)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @9; send Ping #2 @12; tar 3\n"
         "A grant: retract #1; resign\n"
         "B start: constrain; subscribe Ping\nB constrained: nmr 20\n"
         "C start: subscribe Ping\nC retraction: present = 3\n"
         "D start: subscribe Ping\nD receive Ping #1: unsubscribe Ping; constrain\n"
         "E start: tar 5\nE grant: subscribe Ping",
         "A: regulating 0; grant 3\nB: constrained 0; receive Ping #2 @12 TSO; grant 12\n"
         "C: receive Ping #1 @9 TSO-as-RO; receive Ping #2 @12 TSO-as-RO; retraction #1\n"
         "D: receive Ping #1 @9 TSO-as-RO; constrained 0; retraction #1\nE: grant 5; receive Ping #2 @12 TSO-as-RO\n");
}

TEST(retracting_a_deletion_brings_the_instance_back)
{
    PLAY("A start: regulate 1; publish Top a b\n"
         "A regulating: register Top; delete A1 #1 @9; update A1 a = ObjectInstanceNotKnown; tar 3\n"
         "A grant: retract #1; update A1 a #2 @10; delete A1 #3 @11; resign nothing\n"
         "B start: constrain; subscribe Top a\nB constrained: tar 20\n"
         "C start: subscribe Top a\n"
         "D start: constrain\nD constrained: tar 1\nD grant 1: subscribe Top a; tar 20",
         "A: regulating 0; grant 3\n"
         "B: constrained 0; discover A1 Top; reflect A1 a #2 @10 TSO; remove A1 #3 @11 TSO; grant 20\n"
         "C: discover A1 Top; remove A1 #1 @9 TSO-as-RO; retraction #1; discover A1 Top; "
         "reflect A1 a #2 @10 TSO-as-RO; remove A1 #3 @11 TSO-as-RO\n"
         "D: constrained 0; grant 1; discover A1 Top; reflect A1 a #2 @10 TSO; remove A1 #3 @11 TSO; grant 20\n");
}

TEST(joining_again_neither_repeats_a_retraction_nor_loses_an_instance)
{
    PLAY("A start: regulate 1; publish Ping; publish Top a\n"
         "A regulating: send Ping #1 @9; register Top; delete A1 #2 @9; tar 1\n"
         "A grant: retract #1; resign; join; publish Top a; regulate 1\n"
         "A regulating: retract #1" TOO_LATE "; retract #2; resign delete\n"
         "B start: subscribe Ping\n"
         "C start: constrain; async on; subscribe Top a",
         "A: regulating 0; grant 1; regulating 1\nB: receive Ping #1 @9 TSO-as-RO; retraction #1\n"
         "C: constrained 0; discover A1 Top; remove A1 RO\n",
         .time_types = ONLY_INT64);
}

TEST(a_federate_that_joins_again_is_not_told_about_what_it_had_before)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @9; tar 3\nA grant: retract #1; resign\n"
         "B start: subscribe Ping\nB receive: resign; join; subscribe Ping; tar 1\n"
         "C start: regulate 1; publish Ping\nC regulating: tar 2\n"
         "C grant: send Ping #2 @9; resign",
         "A: regulating 0; grant 3\nB: receive Ping #1 @9 TSO-as-RO; grant 1; receive Ping #2 @9 TSO-as-RO\n"
         "C: regulating 0; grant 2\n");
}

/* When B runs ahead it is granted wrong times, so the callbacks in which C sends and retracts are cancelled. */
TEST(a_retraction_in_the_callback_that_sent_the_message_can_be_rolled_back)
{
    fw_figures total =
        PLAY("A start: regulate 1; publish Ping\nA regulating: tar 1\nA grant*: send Ping @+1; tar +7\n"
             "B start: constrain; subscribe Ping; publish Note\nB constrained: nmr 2\nB grant*: send Note; nmr +2\n"
             "C start: regulate 100; subscribe Note; publish Top a; register Top\n"
             "C receive*: update C1 a #1 @200; retract #1\n"
             "D start: subscribe Top a\nD finish: known C1 = Top",
             .end = "40");
    CU_ASSERT(total.anti_messages > 0);
}
