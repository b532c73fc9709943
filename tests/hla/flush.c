/* Flush requests. */
#include "tests/hla/script.h"

#define FLUSHER "C start: constrain; subscribe Ping\nC constrained: tar 1\n"

TEST(a_flush_delivers_all_in_order_and_once_and_is_granted_its_first_timestamp)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @9; send Ping #2 @4; resign\n"
         "B start: regulate 1; publish Ping\nB regulating: send Ping #3 @7; tar 2\nB grant: send Ping #4 @3; tar 5\n"
         "B grant: send Ping #5 @8; resign\n" FLUSHER "C grant 1: fqr 6; fqr 6 = InTimeAdvancingState\n"
         "C receive Ping #1: present = 1\nC grant 3: present = 3; fqr 2 = LogicalTimeAlreadyPassed; tar 20\n"
         "C receive Ping #5: present = 8",
         "A: regulating 0\nB: regulating 0; grant 2; grant 5\n"
         "C: constrained 0; grant 1; receive Ping #2 @4 TSO; receive Ping #3 @7 TSO; receive Ping #1 @9 TSO; "
         "receive Ping #4 @3 TSO; grant 3; receive Ping #5 @8 TSO; grant 20\n");
}

TEST(what_a_flush_has_delivered_can_be_retracted)
{
    PLAY(
        "A start: regulate 1; publish Ping\nA regulating: send Ping #1 @9; tar 3\nA grant: retract #1; resign\n" FLUSHER
        "C grant 1: fqr 2\nC grant 2: tar 20\nC retraction: present = 3",
        "A: regulating 0; grant 3\nC: constrained 0; grant 1; receive Ping #1 @9 TSO; grant 2; retraction #1; grant "
        "20\n");
}

TEST(a_flush_leaves_the_granted_time_open_for_sending)
{
    PLAY("A start: regulate 0; publish Ping; constrain\nA constrained: fqr 4; send Ping @3 = InvalidLogicalTime\n"
         "A grant: send Ping #1 @4 = TSO; resign\nB start: subscribe Ping; fqr 7",
         "A: regulating 0; constrained 0; grant 4\nB: receive Ping #1 @4 TSO-as-RO; grant 7\n");
}

TEST(a_federate_that_has_the_callback_of_2025_gets_it_for_flushes_alone)
{
    PLAY("A start: regulate 1; publish Ping\nA regulating: send Ping #1 @4; resign\n" FLUSHER
         "C grant 1: fqr 6\nC grant 4: fqr 6\nC grant 6: tara 7",
         "A: regulating 0\nC: constrained 0; grant 1; receive Ping #1 @4 TSO; grant 4 @4; grant 6 @6; grant 7\n",
         .features = WITH_FLUSH_GRANTS);
}
