/* The services of a restore, within one run. */
#include "tests/hla/lifecycle/saving_words.h"
#include "tests/support/scratch.h"

#define ANSWERS(who) who " save*: begin; put own" who "; complete\n"
#define SAVED_AT_1 "A start: tar 1\nA grant 1: save one; tar 2\n" ANSWERS("A") ANSWERS("B")
#define THE_START "A: grant 1; save one; saved; grant 2; "

/* An actor that is restored forgets which rules it has used since the save, so its `finish` must not look. */
static void answering(hla_federate_type *type)
{
    saving_words_answer(type);
    type->finish = NULL;
}

static void listening(hla_federate_type *type)
{
    saving_words_listen(type);
    type->finish = NULL;
}

TEST(a_restore_puts_time_and_state_back)
{
    PLAY(SAVED_AT_1 "A grant 2: status restore; restore one; status restore\n"
                    "A restore*: present = 2; get = ownA; recovered; recovered = RestoreNotRequested\n"
                    "B restore*: status restore; recovered\n"
                    "A restored: present = 1; time = 1; get = ownA; resign\n"
                    "B restored: get = ownB; tar 3\n"
                    "B grant: get = RestoreNotRequested",
         THE_START "restoring A=none B=none; restoring A=pending B=none; granted one; begun; restore one; restored\n"
                   "B: save one; saved; begun; restore one; restoring A=waiting B=restoring; restored; grant 3\n",
         .adapt = answering, .command = saving_words_command);
}

TEST(a_restore_that_fails_changes_nothing)
{
#define FAILING(how)                                                                \
    SAVED_AT_1 "A grant 2: restore one\nA restore: recovered\nB restore: " how "\n" \
               "A unrestored: present = 2; time = 2; tar 3"
#define TOLD THE_START "granted one; begun; restore one; unrestored "
#define OTHER "; grant 3\nB: save one; saved; begun; restore one"
    ANSWERING(FAILING("unrecovered"), TOLD "reported" OTHER "; unrestored reported\n");
    ANSWERING(FAILING("abort restore"), TOLD "aborted" OTHER "; unrestored aborted\n");
    ANSWERING(FAILING("resign"), TOLD "resigned" OTHER "\n");
    ANSWERING(FAILING("tar 1 = RestoreInProgress; save two = RestoreInProgress; status save = RestoreInProgress; "
                      "begin = RestoreInProgress; abort save = SaveNotInProgress"),
              TOLD "detected" OTHER "; unrestored detected\n");
}

TEST(those_who_answer_must_be_joined_as_they_were)
{
    ANSWERING(SAVED_AT_1 "B saved: resign\nA grant 2: restore one\nA refused: tar 3",
              THE_START "refused one; grant 3\nB: save one; saved\n");
    ANSWERING(
        "A start: tar 1\nB start: resign; later 2\nA grant 1: save one; tar 2\n" ANSWERS("A") "A grant 2: restore one",
        THE_START "refused one\n");
}

TEST(the_others_are_brought_back_with_the_modules_that_they_brought)
{
    PLAY("A start: subscribe Note; tar 1\n"
         "B start: resign; enter $sub; tar 2\n"
         "A grant 1: save one; tar 3\n"
         "B grant 2: emit Note.Memo; resign\n"
         "A receive: members\n"
         "A restored: tar 9 = InTimeAdvancingState; expel A\n"
         "A grant 3*: restore one",
         "A: grant 1; saved; receive Note RO; members world actor[0]=actor; grant 3; granted one; begun; restored; "
         "expelled unwanted\n"
         "B: saved; grant 2; restored; grant 2\n",
         .adapt = listening, .command = saving_words_command);
}

TEST(a_restore_needs_the_same_federation_and_fom)
{
#define AGAIN(creation) "A start: save one\nA saved: resign; destroy; create " creation "; join; restore one"
    LISTENING(AGAIN("other"), "A: saved; refused one\n");
    LISTENING(AGAIN("world $alpha"), "A: saved; refused one\n");
    LISTENING("A start: resign; enter $sub; save one\nA saved: resign; destroy; create; enter $alpha; restore one",
              "A: saved; refused one\n");
}

TEST(a_label_is_never_a_path)
{
    LISTENING(
        "A start: save ../outside\nA saved: save /\nA saved: save .\nA saved: restore outside\nA refused: restore ..",
        "A: saved; saved; saved; refused outside; refused ..\n");
    CU_ASSERT(!g_file_test("outside", G_FILE_TEST_EXISTS) && g_file_test("fedwarp-saves", G_FILE_TEST_IS_DIR));
}
