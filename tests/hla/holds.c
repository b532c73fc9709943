/* Federates that hold the others, and those that they do not hold. */
#include "tests/hla/script.h"

#include <glib.h>

#define HOLDER "A start: regulate 2; subscribe Note\nA regulating: tar 3\n"
#define WAITERS(first, second) \
    "B start: constrain\nB constrained: " first "\nC start: constrain\nC constrained: " second "\n"

TEST(only_an_available_request_is_granted_at_the_time_of_a_hold)
{
    PLAY(HOLDER WAITERS("tara 5", "tar 5"), "A: regulating 0; grant 3\nB: constrained 0; grant 5\nC: constrained 0\n",
         .status = FW_DEADLOCK,
         .reason = "the federate actor[0] holds the federation at time 5. It regulates, is at time 3 with lookahead 2, "
                   "and has asked for no advance");
}

TEST(a_hold_ends_when_the_holder_advances_or_stops_regulating)
{
    static const char *const scripts[] = {
        HOLDER WAITERS("tara 5", "tar 9") "B grant: publish Note; send Note\nA receive: tar final",
        HOLDER WAITERS("tara 5", "tar 9") "B grant: publish Note; send Note\nA receive: lookahead 2000",
        HOLDER WAITERS("tara 5", "tar 9") "B grant: publish Note; send Note\nA receive: unregulate",
        HOLDER WAITERS("tara 5", "tar 9") "B grant: publish Note; send Note\nA receive: resign"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        PLAY(scripts[i],
             "A: regulating 0; grant 3; receive Note RO\nB: constrained 0; grant 5\nC: constrained 0; grant 9\n");
}

TEST(a_hold_does_not_hold_unconstrained_federates)
{
    PLAY(
        HOLDER "A receive: resign\n"
               "B start: regulate 1; publish Note\nB regulating: tar 40\nB grant 40: present = 5; nmr 80\n"
               "B grant 80: present = 5; send Note; resign\n"
               "C start: constrain\nC constrained: tar 60",
        "A: regulating 0; grant 3; receive Note RO\nB: regulating 0; grant 40; grant 80\nC: constrained 0; grant 60\n");
}

TEST(a_hold_releases_nobody_past_the_end)
{
    PLAY(HOLDER "B start: tar 400\nB grant*: tar +300", "A: regulating 0; grant 3\nB: grant 400; grant 700\n",
         .status = FW_DEADLOCK, .reason = "actor[0] holds the federation at time 5");
}

TEST(a_hold_at_the_end_is_no_deadlock)
{
    PLAY(HOLDER, "A: regulating 0; grant 3\n", .end = "5");
}

TEST(the_deadlock_report_names_the_first_holder_and_its_queue)
{
    PLAY("A start: regulate 9; publish Note\nA regulating: send Note; send Note\n"
         "B start: regulate 4; constrain; subscribe Note\nC start: regulate 4",
         "A: regulating 0\nB: regulating 0; constrained 0\nC: regulating 0\n", .status = FW_DEADLOCK,
         .reason =
             "actor[1] holds the federation at time 4. It regulates, is at time 0 with lookahead 4, and has asked "
             "for no advance. It has 2 messages queued");
}

#define STEPPER(name, modes, first)                                                           \
    name " start: " modes "; publish Ping; subscribe Ping\n" name " " first ": tar +1\n" name \
         " grant*: send Ping p @+1; tar +1\n" name " receive*: time\n"

TEST(constrained_and_unconstrained_steppers_reach_the_end_through_rollbacks)
{
    fw_figures total = PLAY(
        STEPPER("A", "regulate 1; constrain", "constrained") STEPPER("B", "regulate 1", "regulating")
            STEPPER("C", "constrain",
                    "constrained") "D start: subscribe Ping; tar +1\nD grant*: tar +1\n"
                                   "A finish: time = 99\nB finish: time = 99\nC finish: time = 99\nD finish: time = 99",
        .end = "100");
    CU_ASSERT(total.rolled_back_events > 0 && total.anti_messages > 0);
}

/* Resigning cancels the wake-up for 90, which is still among the pending events when the release comes. */
TEST(the_first_federate_is_released_while_it_has_a_cancelled_wake_up)
{
    PLAY("A start: subscribe Note; tar 90\nA receive: resign; join; tar 40\n"
         "B start: regulate 2; publish Note\nB regulating: send Note",
         "A: receive Note RO; grant 40\nB: regulating 0\n", .status = FW_DEADLOCK, .reason = "actor[1] holds");
}
