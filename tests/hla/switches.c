/* Reading and setting switches. */
#include "tests/hla/script.h"

#define ADVISORY(name, exception)                                                                                    \
    "A start: switch " name " = off; disable " name " = " exception "AdvisorySwitchIsOff; enable " name              \
    "; switch " name " = on; enable " name " = " exception "AdvisorySwitchIsOn; switch " name " On; disable " name   \
    "; switch " name " = off\nB start: switch " name " = off; switch " name " Off; switch " name " On; switch " name \
    " = on"

#define SETTABLE(name)                                                                                           \
    "A start: switch " name " = off; switch " name " On; switch " name " On; switch " name " = on; switch " name \
    " Off; switch " name " = off; switch " name " On\nB start: switch " name " = off"

TEST(each_federate_has_its_own_switches)
{
    PLAY(ADVISORY("classes", "ObjectClassRelevance"));
    PLAY(ADVISORY("interactions", "InteractionRelevance"));
    PLAY(ADVISORY("attributes", "AttributeRelevance"));
    PLAY(ADVISORY("scope", "AttributeScope"));
    PLAY(SETTABLE("convey"));
    PLAY(SETTABLE("services"));
    PLAY(SETTABLE("exceptions"));
    PLAY(SETTABLE("file"));
}

TEST(a_switch_leaves_the_others_alone)
{
    PLAY("A start: switch scope On; switch classes = off; switch interactions = off; switch attributes = off; "
         "switch convey = off; switch services = off; switch exceptions = off; switch file = off; autoprovide = off; "
         "switch delay = off; switch known = off; switch relaxed = off; switch grants = off");
}

TEST(switches_start_as_the_fom_has_them_at_each_joining)
{
    PLAY("A start: switch classes = on; switch interactions = on; switch attributes = on; switch scope = on; "
         "switch convey = on; switch file = off; switch scope Off; switch file On; resign; "
         "switch scope = FederateNotExecutionMember; switch scope On = FederateNotExecutionMember; "
         "enable scope = FederateNotExecutionMember; switch relaxed = FederateNotExecutionMember; join; "
         "switch scope = on; switch file = off",
         .features = WITH_SWITCHES_ON);
    PLAY("A start: switch delay = on; switch known = on; switch relaxed = on; switch grants = on; "
         "switch services = off; switch scope = off",
         .features = WITH_2025);
}
