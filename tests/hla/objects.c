/* Declarations, discovery, reflection, deletion and resigning. */
#include "tests/hla/script.h"

TEST(an_instance_is_discovered_as_the_nearest_subscribed_class)
{
    PLAY("A start: publish Top.Mid.Low a c d; subscribe Top a; register Top.Mid.Low; update A1 a c d #1\n"
         "B start: subscribe Top.Mid.Low a d; subscribe Top.Mid c\nB discover: known A1 = Top.Mid.Low\n"
         "C start: subscribe Top a; subscribe Top.Mid c\nD start: subscribe Top a b\nE start: subscribe Top.Wide a",
         "B: discover A1 Top.Mid.Low; reflect A1 a d #1 RO\nC: discover A1 Top.Mid; reflect A1 c #1 RO\n"
         "D: discover A1 Top; reflect A1 a #1 RO\n");
}

TEST(discovery_needs_an_owned_attribute_that_is_subscribed_at_that_very_class)
{
    PLAY("A start: publish Top.Mid a; register Top.Mid; publish Top.Mid c; update A1 c = AttributeNotOwned\n"
         "B start: subscribe Top.Mid c; subscribe Top a; tar 1\nB grant 1: unsubscribe Top.Mid; tar 2\n"
         "C start: subscribe Top.Mid c; tar 1\nC grant 1: subscribe Top.Mid a\n"
         "D start: subscribe Top privilege",
         "B: grant 1; discover A1 Top; grant 2\nC: grant 1; discover A1 Top.Mid\nD: discover A1 Top\n");
}

TEST(the_known_class_stays_and_only_its_subscriptions_count)
{
    PLAY("A start: publish Top.Mid a b c; register Top.Mid; tar 1\n"
         "A grant 1: update A1 a b c #1; tar 2\nA grant 2: update A1 a b c #2; delete A1 #3\n"
         "B start: subscribe Top a\nB discover: subscribe Top.Mid b c\nB reflect: known A1 = Top; unsubscribe Top a\n"
         "B remove: known A1 = ObjectInstanceNotKnown",
         "A: grant 1; grant 2\nB: discover A1 Top; reflect A1 a #1 RO; remove A1 #3 RO\n");
}

TEST(declarations_add_to_earlier_ones)
{
    PLAY("A start: publish Top.Mid a; publish Top.Mid b c; register Top.Mid; update A1 a b c #1\n"
         "B start: subscribe Top.Mid a; subscribe Top.Mid b c; unsubscribe Top.Mid b; subscribe Top.Mid",
         "B: discover A1 Top.Mid; reflect A1 a c #1 RO\n");
}

TEST(a_late_subscriber_discovers_each_instance_once_while_more_are_registered)
{
    PLAY("A start: publish Top a; register Top; tar 5\nA grant: register Top; tar 5\nA grant: register Top\n"
         "B start: tar 5\nB grant: subscribe Top a; subscribe Top b; tar 6\nB grant: unsubscribe Top; subscribe Top a",
         "A: grant 5; grant 5\nB: grant 5; discover A2 Top; discover A3 Top; discover A1 Top; grant 6\n");
}

TEST(a_late_subscriber_sees_both_discovery_and_removal_or_neither)
{
    PLAY("A start: regulate 2; publish Top a\nA regulating: register Top; register Top; delete A1 #1 @4; tar 3\n"
         "A grant: delete A2 #2 @5; resign\n"
         "B start: constrain\nB constrained: tar 1\nB grant: subscribe Top a; tar 9\n"
         "C start: constrain\nC constrained: tar 4\nC grant: subscribe Top a; tar 9",
         "A: regulating 0; grant 3\nB: constrained 0; grant 1; discover A2 Top; remove A2 #2 @5 TSO; grant 9\n"
         "C: constrained 0; grant 4; grant 9\n");
}

TEST(an_update_reaches_those_who_know_the_instance_at_its_timestamp)
{
    PLAY("A start: regulate 1; publish Top a\n"
         "A regulating: register Top; update A1 a #1 @4; update A1 a #2 @8; tar 5\nA grant: delete A1 #3 @6; resign\n"
         "B start: constrain\nB constrained: tar 2\nB grant 2: subscribe Top a; tar 9",
         "A: regulating 0; grant 5\n"
         "B: constrained 0; grant 2; discover A1 Top; reflect A1 a #1 @4 TSO; remove A1 #3 @6 TSO; grant 9\n");
}

TEST(a_class_may_have_more_than_64_attributes)
{
    PLAY("A start: regulate 1; publish Top.Wide w1 w65 w70; register Top.Wide\n"
         "A regulating: update A1 w6 = AttributeNotOwned; order A1 w65 RO; update A1 w70 w1 w65 #1 @5; "
         "delete A1 #2 @9; retract #2; update A1 w65 @5 = RO; unpublish Top.Wide w1 w65; "
         "update A1 w65 = AttributeNotOwned; resign nothing = FederateOwnsAttributes; resign delete\n"
         "B start: subscribe Top.Wide w70 w1\nC start: subscribe Top.Wide w6\nD start: subscribe Top.Wide w65",
         "A: regulating 0\nB: discover A1 Top.Wide; reflect A1 w70 w1 #1 @5 TSO-as-RO; remove A1 RO\n"
         "D: discover A1 Top.Wide; reflect A1 w65 #1 @5 RO; reflect A1 w65 @5 RO; remove A1 RO\n");
}

TEST(the_privilege_to_delete_is_published_with_any_attribute_and_can_be_given_up)
{
    PLAY("A start: publish Top a b; register Top; register Top; delete A1; unpublish Top privilege; "
         "delete A2 = DeletePrivilegeNotHeld; update A2 a; unpublish Top a; update A2 a = AttributeNotOwned; "
         "unpublish Top; register Top = ObjectClassNotPublished; known A2 = Top; resign nothing\n"
         "B start: subscribe Top b\nB discover A2: delete A2 = DeletePrivilegeNotHeld; update A2 b = AttributeNotOwned",
         "B: discover A1 Top; discover A2 Top; remove A1 RO\n");
}

TEST(object_services_refuse_what_is_undefined_or_unknown_and_change_nothing)
{
    PLAY("A start: publish NoObject a = ObjectClassNotDefined; unpublish NoObject a = ObjectClassNotDefined; "
         "unpublish NoObject = ObjectClassNotDefined; subscribe NoObject a = ObjectClassNotDefined; "
         "unsubscribe NoObject a = ObjectClassNotDefined; unsubscribe NoObject = ObjectClassNotDefined; "
         "register NoObject = ObjectClassNotDefined; publish Top a c = AttributeNotDefined; "
         "register Top = ObjectClassNotPublished; publish Top a; unpublish Top a none = AttributeNotDefined; "
         "register Top.Mid = ObjectClassNotPublished; register Top = A1; update A1 a c = AttributeNotDefined; "
         "update A1 a b = AttributeNotOwned; update A2 a = ObjectInstanceNotKnown; delete A2 = ObjectInstanceNotKnown; "
         "order A2 a RO = ObjectInstanceNotKnown; order A1 c RO = AttributeNotDefined; "
         "order A1 b RO = AttributeNotOwned; order A1 a = InvalidOrderType; delete A1; "
         "delete A1 = ObjectInstanceNotKnown\n"
         "B start: subscribe Top a; unsubscribe Top a none = AttributeNotDefined\n"
         "C start: subscribe Top a c = AttributeNotDefined",
         "B: discover A1 Top; remove A1 RO\n");
}

/* A may delete A1 but not A2. */
#define OWNER                    \
    "B start: subscribe Top a\n" \
    "A start: publish Top a; register Top; publish Top.Mid a; unpublish Top.Mid privilege; register Top.Mid; "
#define BOTH_DISCOVERED "B: discover A1 Top; discover A2 Top"

TEST(resigning_deletes_what_it_may_and_must_leave_nothing_owned)
{
    PLAY(OWNER "resign nothing = FederateOwnsAttributes; resign cancel = FederateOwnsAttributes; "
               "resign delete = FederateOwnsAttributes; resign wrongly = InvalidResignAction; update A1 a",
         BOTH_DISCOVERED "; reflect A1 a RO\n");
    PLAY(OWNER "resign divest\nC start: tar 1\nC grant: subscribe Top a", BOTH_DISCOVERED "\nC: grant 1\n");
    PLAY(OWNER "resign delete-divest", BOTH_DISCOVERED "; remove A1 RO\n");
    PLAY(OWNER "resign cancel-delete-divest", BOTH_DISCOVERED "; remove A1 RO\n");
    PLAY(OWNER "unpublish Top.Mid; resign delete", BOTH_DISCOVERED "; remove A1 RO\n");
    PLAY(OWNER "time\nA finish: resign delete-divest", BOTH_DISCOVERED "\n");
}

TEST(a_federate_that_resigns_gets_no_more_callbacks)
{
    PLAY("A start: publish Top.Mid c e; register Top.Mid; update A1 c e; register Top.Mid\n"
         "B start: subscribe Top.Mid c e; tar 5\nB reflect: resign",
         "B: discover A1 Top.Mid; reflect A1 c RO\n");
}

TEST(a_federate_that_is_not_joined_can_start_later)
{
    PLAY("A start: publish Top a; register Top; later 5 = FederateAlreadyExecutionMember; point go; tar 9\n"
         "B start: resign; later -1 = InvalidLogicalTime; later 0 = LogicalTimeAlreadyPassed; later 3; later 5\n"
         "B start: present = 5; time = 0; subscribe Top a; regulate 1\nB regulating: unregulate\n"
         "C start: resign; later 3; join; tar 4\nD start: resign; later 3; later final",
         "A: registered go; announced go; grant 9\nB: regulating 4; discover A1 Top; announced go\nC: announced go; "
         "grant 4\n");
}

#define OUTSIDE " = FederateNotExecutionMember; "

TEST(only_members_may_call_services)
{
    PLAY("A start: join = FederateAlreadyExecutionMember; resign; resign" OUTSIDE "publish Top a" OUTSIDE
         "unpublish Top a" OUTSIDE "unpublish Top" OUTSIDE "subscribe Top a" OUTSIDE "unsubscribe Top a" OUTSIDE
         "unsubscribe Top" OUTSIDE "publish Ping" OUTSIDE "unpublish Ping" OUTSIDE "subscribe Ping" OUTSIDE
         "unsubscribe Ping" OUTSIDE "register Top" OUTSIDE "update A1 a" OUTSIDE "send Ping" OUTSIDE "delete A1" OUTSIDE
         "regulate 1" OUTSIDE "unregulate" OUTSIDE "constrain" OUTSIDE "unconstrain" OUTSIDE "async on" OUTSIDE
         "async off" OUTSIDE "tar 1" OUTSIDE "tara 1" OUTSIDE "nmr 1" OUTSIDE "nmra 1" OUTSIDE "time" OUTSIDE
         "lookahead" OUTSIDE "lookahead 1" OUTSIDE "retract #1" OUTSIDE "order A1 a RO" OUTSIDE "order Ping RO" OUTSIDE
         "known A1" OUTSIDE "join other = FederationExecutionDoesNotExist; join world = A",
         "");
}
