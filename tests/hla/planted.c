/* The referee finds faults that are planted in transcripts. */
#include "tests/hla/referee.h"
#include "tests/support/suite.h"

#include <glib.h>

/* Each case is a transcript and a part of its verdict. */
static void assert_verdicts(const char *const (*cases)[2], size_t count, unsigned features)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *fault = referee_judge(cases[i][0], FW_COMPLETED, features);
        ASSERT_CONTAINS(fault ? fault : "legal", cases[i][1]);
    }
}

#define OPENING                                                                                         \
    "A 0 start\nA 0 > publish Ping = OK\nA 0 > regulate 1 = OK\nB 0 start\nB 0 > subscribe Ping = OK\n" \
    "B 0 > constrain = OK\nA 0 regulating 0\nB 0 constrained 0\nA 0 > send Ping #1 @5 = TSO\nB 0 > tar 9 = OK\n"
#define RECEIPT "B 5 receive Ping #1 @5 TSO\n"

#define POINT "A 0 start\nB 0 start\nA 0 > point x = OK\nA 0 registered x\nA 0 announced x\nA 0 > achieve x = OK\n"
#define CLAIMED                                                                                           \
    "A 0 start\nA 0 > publish Top a = OK\nA 0 > register Top = A1\nB 0 start\nB 0 > publish Top a = OK\n" \
    "B 0 > subscribe Top a = OK\nB 0 discover A1 Top\nB 0 > acquire A1 a = OK\n"

TEST(the_referee_finds_planted_faults)
{
    static const char *const cases[][2] = {
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT "B 9 grant 9\n", "legal"},
        {OPENING "A 0 > tar 50 = OK\nB 9 grant 9\n", "a message was not delivered"},
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT RECEIPT, "a message came twice"},
        {OPENING "A 0 > tar 50 = OK\n" RECEIPT, "a grant was not given"},
        {OPENING "A 0 > retract #1 = OK\nA 0 > tar 50 = OK\n" RECEIPT, "a retracted message came"},
        {OPENING "A 0 > send Ping #2 @0 = TSO\n", "the wrong answer"},
        {OPENING "B 0 receive Ping #1 @5 TSO\n", "before it was safe"},
        {OPENING "B 0 grant 9\n", "a grant came too early"},
        {OPENING RECEIPT, "the present passed a hold"},
        {CLAIMED "A 0 wanted A1 a\nA 0 > yield A1 a = a\nB 0 acquired A1 a\n", "legal"},
        {CLAIMED "B 0 acquired A1 a\n", "two owners"},
        {CLAIMED "A 0 wanted A1 a\nA 0 > yield A1 a = a\n", "a claim came to nothing"},
        {CLAIMED, "a claim came to nothing"},
        {POINT "B 0 announced x\nB 0 > achieve x = OK\nA 0 synchronized x\nB 0 synchronized x\n", "legal"},
        {POINT "B 0 announced x\nA 0 synchronized x\n", "before all had achieved it"},
        {POINT "B 0 announced x\nB 0 > achieve x = OK\n", "a point was not completed"},
        {POINT, "a point was not announced"},
    };
    assert_verdicts(cases, G_N_ELEMENTS(cases), 0);
}

#define REGION(who, range) who " 0 > create [x] = 1\n" MOVE(who " 0", range)
#define MOVE(who, range) who " > bound %1 [" range "] = OK\n" who " > commit %1 = OK\n"
#define PLACED(range)                                                                                               \
    "A 0 start\n" REGION("A", "x0-5") "A 0 > publish Top a = OK\nA 0 > register Top a %1 = A1\nA 0 > tara 1 = OK\n" \
                                      "B 0 start\n" REGION("B", range) "B 0 > subscribe Top a %1 = OK\n"
#define FOUND PLACED("x4-6") "B 0 discover A1 Top\nA 1 grant 1\n"
#define APART PLACED("x5-6") "A 1 grant 1\n"
#define UPDATE "A 1 > update A1 a #1 = RO\n"
#define REFLECTION "B 1 reflect A1 a #1 RO"

TEST(the_referee_finds_planted_faults_of_regions)
{
    static const char *const cases[][2] = {
        {FOUND UPDATE REFLECTION "\n", "legal"},
        {APART UPDATE, "legal"},
        {FOUND UPDATE, "a message was not delivered"},
        {FOUND UPDATE REFLECTION " [x0-5]\n", "the wrong regions"},
        {FOUND UPDATE REFLECTION " ^Pigeon\n", "the wrong transportation"},
        {FOUND MOVE("A 1", "x0-4") UPDATE REFLECTION "\n", "the wrong attributes"},
        {FOUND UPDATE MOVE("A 1", "x0-4"), "a message was not delivered"},
        {APART "B 1 discover A1 Top\n", "discovered for no attribute"},
        {APART MOVE("A 1", "x5-6"), "an instance was not discovered"},
        {APART MOVE("A 1", "x5-6") UPDATE "B 1 discover A1 Top\n", "a message was not delivered"},
        {APART "A 1 > erase %1 = OK\n", "the wrong answer"},
        {APART "B 1 > request Top a %1 = OK\nA 1 provide A1 a\n", "asked for without grounds"},
        {FOUND "B 1 > request Top a %1 = OK\n", "an owner was not asked"},
    };
    assert_verdicts(cases, G_N_ELEMENTS(cases), WITH_DIMENSIONS);
}

#define MET PLACED("x4-6") "B 0 discover A1 Top\n"
#define RELEVANT "A 0 relevant Top\n"
#define NEEDED "A 0 needed A1 a\n"
#define IN "B 0 in A1 a\n"
#define TOLD MET RELEVANT NEEDED IN "A 1 grant 1\n"

TEST(the_referee_finds_planted_faults_of_advice)
{
    static const char *const cases[][2] = {
        {TOLD, "legal"},
        {TOLD MOVE("A 1", "x0-4") "B 1 out A1 a\nA 1 unneeded A1 a\n", "legal"},
        {MET RELEVANT NEEDED "A 1 grant 1\n", "came into scope untold"},
        {MET RELEVANT IN "A 1 grant 1\n", "updates were not turned on"},
        {MET NEEDED IN "A 1 grant 1\n", "became relevant untold"},
        {MET RELEVANT IN "A 0 needed A1 a ~Slow\nA 1 grant 1\n", "at the wrong rate"},
        {MET IN IN, "scope was told twice"},
        {TOLD MOVE("A 1", "x0-4") "A 1 unneeded A1 a\n", "went out of scope untold"},
        {TOLD MOVE("A 1", "x0-4") "B 1 out A1 a\n", "updates were not turned off"},
        {TOLD MOVE("A 1", "x3-9") "B 1 out A1 a\n", "scope flickered"},
        {TOLD "B 1 > listen Top a %1 = OK\nA 1 unneeded A1 a\n", "became irrelevant untold"},
    };
    assert_verdicts(cases, G_N_ELEMENTS(cases), WITH_DIMENSIONS | WITH_ADVISORIES | WITH_SWITCHES_ON);
}

#define TWICE(attribute)                                                                             \
    "A 0 start\nB 0 start\nB 0 > subscribe Top.Mid c e ~Slow = OK\nA 0 > publish Top.Mid c e = OK\n" \
    "A 0 > register Top.Mid = A1\nB 0 discover A1 Top.Mid\nA 0 > update A1 " attribute " #1 = RO\n"  \
    "A 0 > update A1 " attribute " #2 = RO\nB 0 reflect A1 " attribute " #1 RO\n"
#define DIRECTED(verb) \
    TWICE("e") "B 0 > " verb " Top >Ping = OK\nA 0 > publish Top >Ping = OK\nA 0 > direct A1 Ping #3 = RO\n"

TEST(the_referee_finds_planted_faults_of_rates_and_directed_interactions)
{
    static const char *const cases[][2] = {
        {TWICE("e"), "legal"},
        {TWICE("e") "B 0 reflect A1 e #2 RO\n", "an update rate was exceeded"},
        {TWICE("c"), "a message was not delivered"},
        {TWICE("e") "A 0 > transport A1 c ^Pigeon = OK\n", "was not answered"},
        {TWICE("e") "B 0 > uses A1 c = OK\nB 0 uses A1 c ^Pigeon\n", "reported wrongly"},
        {DIRECTED("overhear") "B 0 directed A1 Ping #3 RO\n", "legal"},
        {DIRECTED("overhear"), "a message was not delivered"},
        {DIRECTED("subscribe") "B 0 directed A1 Ping #3 RO\n", "a wrong class"},
    };
    assert_verdicts(cases, G_N_ELEMENTS(cases), WITH_2025);
}
