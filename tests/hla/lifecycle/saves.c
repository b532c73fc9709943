/* The services of a save. */
#include "tests/hla/lifecycle/saving_words.h"

#define SAVES(who) who " save*: begin; complete\n"

TEST(a_save_succeeds_only_when_all_have_answered)
{
    ANSWERING("A start: begin = SaveNotInitiated; complete = FederateHasNotBegunSave; put x = SaveNotInitiated; "
              "abort save = SaveNotInProgress; status save; tar 1\n"
              "A grant: save one\n"
              "A save: complete = FederateHasNotBegunSave; begin; begin = SaveNotInitiated\n"
              "B save: status save; begin; complete; complete = FederateHasNotBegunSave; status save\n"
              "B saving A=saving B=waiting: present = 1\n"
              "C save: begin; complete",
              "A: saving A=none; grant 1; save one; unsaved detected\n"
              "B: save one; saving A=saving B=told C=none; saving A=saving B=waiting C=none; unsaved detected\n"
              "C: save one; unsaved detected\n");
    ANSWERING("A start: tar 1\nA grant: save one\n" SAVES("A") SAVES("B") "A saved: present = 1; tar 2",
              "A: grant 1; save one; saved; grant 2\nB: save one; saved\n");
}

TEST(most_services_are_refused_meanwhile)
{
    ANSWERING("A start: publish Top a; register Top; tar 1\n"
              "B start: tar 1\n"
              "A grant: save one; save two = SaveInProgress; restore one = SaveInProgress; update A1 a\n"
              "B grant: resign; join = SaveInProgress\n"
              "A save: update A1 a = SaveInProgress; tar 5 = SaveInProgress; point go = SaveInProgress; "
              "directive delete = SaveInProgress; status restore = SaveInProgress; recovered = SaveInProgress; "
              "abort restore = RestoreNotInProgress; handle Top = same; known A1 = Top; begin; complete; "
              "tar 5 = SaveInProgress\n"
              "A saved: update A1 a; tar 5",
              "A: grant 1; save one; saved; grant 5\nB: grant 1\n");
}

TEST(a_failure_a_resignation_or_an_abort_fails_the_save)
{
#define FAILING(how) "A start: tar 1\nA grant: save bad\n" SAVES("A") "B save: " how "\nA unsaved: restore bad"
    ANSWERING(FAILING("begin; incomplete"),
              "A: grant 1; save bad; unsaved reported; refused bad\nB: save bad; unsaved reported\n");
    ANSWERING(FAILING("abort save"),
              "A: grant 1; save bad; unsaved aborted; refused bad\nB: save bad; unsaved aborted\n");
    ANSWERING(FAILING("begin; resign"), "A: grant 1; save bad; unsaved resigned; refused bad\nB: save bad\n");
    ANSWERING(FAILING("cut B"), "A: grant 1; save bad; unsaved resigned; refused bad\nB: save bad; dropped cable\n");
    ANSWERING("A start: save bad; abort save; abort save = SaveNotInProgress", "A: unsaved aborted\n");
}

TEST(a_timed_save_comes_after_the_messages_and_before_any_later_grant)
{
    ANSWERING("A start: regulate 1; publish Ping\n"
              "A regulating: send Ping #1 @5; send Ping #2 @6; save early @2; save late @5; unregulate; tar 9\n"
              "B start: subscribe Ping; constrain\n"
              "B constrained: tar 6\n" SAVES("A") SAVES("B") "B grant: resign",
              "A: regulating 0; save late @5; saved; grant 9\n"
              "B: constrained 0; receive Ping #1 @5 TSO; save late @5; saved; receive Ping #2 @6 TSO; grant 6\n");
    LISTENING(
        "A start: tar 5\nB start: tar 7\nA grant: save x @4 = LogicalTimeAlreadyPassed; "
        "save x @-1 = InvalidLogicalTime; save x @20; point go\n"
        "C announced: save x @4 = FederateUnableToUseTime\nB grant: save now",
        "A: grant 5; registered go; announced go; saved\nB: announced go; grant 7; saved\nC: announced go; saved\n");
}

TEST(a_constrained_federate_is_told_only_while_it_advances)
{
#define IDLE "B start: constrain\nA grant 3: point go\nB announced: tar 8\n"
    ANSWERING(IDLE "A start: tar 1\nA grant 1: save one; tar 3\n" SAVES("A") "B save: present = 3; begin; complete",
              "A: grant 1; grant 3; registered go; announced go; save one; saved\n"
              "B: constrained 0; announced go; save one; saved; grant 8\n");
    ANSWERING(IDLE "A start: tar 1\nA grant 1: save one @2; tar 3",
              "A: grant 1; unsaved untimely; grant 3; registered go; announced go\n"
              "B: constrained 0; unsaved untimely; announced go; grant 8\n");
    ANSWERING(IDLE "A start: tar 1\nA grant 1: save one; tar 2\nA grant 2: abort save; tar 3",
              "A: grant 1; grant 2; unsaved aborted; grant 3; registered go; announced go\n"
              "B: constrained 0; unsaved aborted; announced go; grant 8\n");
}

TEST(a_deadlock_names_the_postponed_save)
{
    ANSWERING("A start: regulate 1; constrain\nA constrained: save one", .status = FW_DEADLOCK,
              .reason = "A save has been postponed, since the federate actor was constrained, and had asked for no");
}

/* It answers only when an evoke has come back empty. */
static void answer_in_the_end(fw_lp *lp)
{
    for (bool called;;) {
        HLA_CHECK(lp, hla_evoke_multiple_callbacks(lp, &called));
        if (!called && hla_federate_save_begun(lp) == HLA_OK)
            HLA_CHECK(lp, hla_federate_save_complete(lp));
    }
}

static void with_a_loop(hla_federate_type *type)
{
    saving_words_answer(type);
    type->main_loop = answer_in_the_end;
}

TEST(a_main_loop_can_poll_during_a_save_while_the_present_is_held)
{
    PLAY("A start: regulate 0\nB start: save one\nA saved: resign",
         "A: regulating 0; save one; saved\nB: save one; saved\n", .adapt = with_a_loop,
         .command = saving_words_command);
}

TEST(a_save_begins_even_while_the_present_is_held)
{
    ANSWERING("A start: regulate 0\nB start: tar 4\nA regulating: save one\n" SAVES("A") SAVES("B") "A saved: resign",
              "A: regulating 0; save one; saved\nB: save one; saved; grant 4\n");
}

static void pinned_without_callbacks(hla_federate_type *type)
{
    saving_words_listen(type);
    type->pinned = true;
}

TEST(a_pinned_federate_cannot_be_saved_without_its_help)
{
    PLAY("A start: save one", "A: unsaved unable\n", .adapt = pinned_without_callbacks,
         .command = saving_words_command);
}
