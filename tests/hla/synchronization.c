/* Synchronization points. */
#include "tests/hla/script.h"

#include <glib.h>

#define UNANNOUNCED " = SynchronizationPointLabelNotAnnounced"

TEST(a_point_is_announced_after_its_registration_and_completes_when_all_have_achieved_it)
{
    PLAY("A start: point go #1; achieve go" UNANNOUNCED "\nA announced: achieve go; achieve go" UNANNOUNCED "\n"
         "A synchronized: present = 5; achieve go" UNANNOUNCED "\n"
         "B announced: fail go\nC start: tar 5\nC grant: achieve stop" UNANNOUNCED "; fail go",
         "A: registered go; announced go #1; synchronized go BC\nB: announced go #1; synchronized go BC\n"
         "C: announced go #1; grant 5; synchronized go BC\n");
}

TEST(a_label_in_use_or_an_absent_member_fails_the_registration)
{
    PLAY("A start: point go AB; point go; point stop AC; point other AD = InvalidFederateHandle\n"
         "A absent: point stop B\nB announced stop: achieve stop\n"
         "C start: resign; point go = FederateNotExecutionMember; achieve go = FederateNotExecutionMember",
         "A: taken go; registered go; announced go; absent stop; registered stop\n"
         "B: announced go; announced stop; synchronized stop\n");
}

TEST(those_who_join_an_open_point_are_in_it_unless_it_has_a_set)
{
#define REJOINED(set)                                                     \
    "A start: point go" set "\nA announced: tar 2\nA grant: achieve go\n" \
    "B start: tar 1\nB announced: fail go\nB grant: resign; join; tar 3\n"
    PLAY(REJOINED("") "B grant 3: achieve go\nA synchronized: present = 3",
         "A: registered go; announced go; grant 2; synchronized go\n"
         "B: announced go; grant 1; announced go; grant 3; synchronized go\n");
    PLAY(REJOINED(" ABA") "B grant 3: achieve go" UNANNOUNCED "\nA synchronized: present = 2",
         "A: registered go; announced go; grant 2; synchronized go\nB: announced go; grant 1; grant 3\n");
}

TEST(resigning_may_complete_a_point_and_its_label_can_then_be_used_again)
{
    PLAY("A start: point go\nA announced*: achieve go\nA synchronized: present = 4; point go #2\n"
         "B start: tar 4\nB grant: resign\nC announced: resign",
         "A: registered go; announced go; synchronized go; registered go; announced go #2; synchronized go\n"
         "B: announced go; grant 4\nC: announced go\n");
}

static void start(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    if (lp->id == 0)
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "go", HLA_NO_TAG, NULL, 0));
}

static void achieve(fw_lp *lp, const char *label, hla_bytes tag G_GNUC_UNUSED)
{
    HLA_CHECK(lp, hla_synchronization_point_achieved(lp, label, lp->id % 2));
}

static void count_failures(fw_lp *lp, const char *label G_GNUC_UNUSED, const hla_federate *failed G_GNUC_UNUSED,
                           size_t count)
{
    fw_result_count(lp, "failures", (int64_t)count);
}

enum { CROWD = 20000 };

static void set_up_crowd(fw_setup *run, const void *options G_GNUC_UNUSED)
{
    fom_source module = world_module();
    hla_federate_type type = {"member", .start = start, .announce_synchronization_point = achieve,
                              .federation_synchronized = count_failures};
    hla_add_federates(hla_create_federation(run, "world", &module, 1), &type, "member", CROWD, NULL);
}

TEST(a_point_takes_about_four_events_for_each_member)
{
    struct trial trial = {&(fw_model){.name = "crowd", .setup = set_up_crowd, .end = "1"}};
    for (trial.ranks = 1; trial.ranks <= 3; trial.ranks += 2) {
        struct outcome outcome = trial_run(trial);
        CU_ASSERT_EQUAL(outcome_result(&outcome, "failures"), CROWD * (CROWD / 2.0));
        CU_ASSERT(outcome.report->total.committed_events < 4.6 * CROWD);
        outcome_free(&outcome);
    }
}

/* ---- A crowd that answers over time. The last block has one member, and so lacks its second teller. ---- */

enum { STRAGGLING = 64 * 64 + 1, LAST_STEP = 5 };

static int64_t step_of(fw_id id)
{
    return id == STRAGGLING / 2 ? LAST_STEP : id % LAST_STEP;
}

static void take_step(fw_lp *lp, fw_time time)
{
    if (lp->id % 7 == 1 && time.real > 0)
        HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_NO_ACTION));
    else
        HLA_CHECK(lp, hla_synchronization_point_achieved(lp, "go", lp->id % 100 != 0));
}

static void await_step(fw_lp *lp, const char *label G_GNUC_UNUSED, hla_bytes tag G_GNUC_UNUSED)
{
    if (step_of(lp->id))
        HLA_CHECK(lp, hla_time_advance_request(lp, fw_real((double)step_of(lp->id))));
    else
        take_step(lp, lp->now);
}

static void note_end(fw_lp *lp, const char *label, const hla_federate *failed, size_t count)
{
    count_failures(lp, label, failed, count);
    fw_result_count(lp, "told", 1);
    fw_result_min(lp, "earliest", lp->now.real);
}

static void set_up_stragglers(fw_setup *run, const void *options G_GNUC_UNUSED)
{
    fom_source module = world_module();
    hla_federate_type type = {"member", .start = start, .announce_synchronization_point = await_step,
                              .time_advance_grant = take_step, .federation_synchronized = note_end};
    hla_add_federates(hla_create_federation(run, "world", &module, 1), &type, "member", STRAGGLING, NULL);
}

TEST(a_crowd_waits_for_its_last_member)
{
    double staying = 0, failing = 0;
    for (fw_id id = 0; id < STRAGGLING; id++) {
        bool stays = id % 7 != 1 || step_of(id) == 0;
        staying += stays;
        failing += stays && id % 100 == 0;
    }
    struct trial trial = {&(fw_model){.name = "crowd", .setup = set_up_stragglers, .end = "9"}};
    struct outcome outcome = trial_run_everywhere(trial, 2, NULL);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "told"), staying);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "failures"), staying * failing);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "earliest"), LAST_STEP);
    outcome_free(&outcome);
}
