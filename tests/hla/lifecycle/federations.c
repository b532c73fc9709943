/* Connecting, creating, destroying, listing, and being resigned by the RTI. */
#include "tests/hla/lifecycle/words.h"

TEST(a_federate_is_connected_until_it_disconnects)
{
    LIFE("A start: connect; connect = AlreadyConnected; disconnect = FederateIsExecutionMember; resign; disconnect; "
         "disconnect; join = NotConnected; tar 1 = NotConnected; create = NotConnected; destroy = NotConnected; "
         "list = NotConnected; members = NotConnected; directive = NotConnected; expel A = NotConnected; connect; "
         "tar 1 = FederateNotExecutionMember; join; tar 1",
         "A: grant 1\n");
}

TEST(a_run_holds_one_federation)
{
    LIFE("A start: create = FederationExecutionAlreadyExists; create world $broken = FederationExecutionAlreadyExists; "
         "create other = RTIinternalError; destroy other = FederationExecutionDoesNotExist; "
         "destroy = FederatesCurrentlyJoined; tar 1",
         "A: grant 1\n");
}

/* User report 12. The two resign at different times, on one multicast, in their starts and at the end of the run. */
TEST(the_last_to_resign_can_destroy)
{
#define FIRST "resign; destroy = FederatesCurrentlyJoined\n"
#define LAST \
    "resign; destroy world; destroy = FederationExecutionDoesNotExist; join = FederationExecutionDoesNotExist\n"
    LIFE("A start: tar 2\nB start: tar 1\nB grant: " FIRST "A grant: " LAST, "A: grant 2\nB: grant 1\n");
    LIFE("A start: point go\nA announced: achieve go\nB announced: achieve go\nC announced: achieve go\n"
         "A synchronized: " FIRST "B synchronized: " FIRST "C synchronized: " LAST);
    LIFE("A start: tar 1\nB start: " FIRST "C start: " FIRST "A grant: " LAST, "A: grant 1\n");
    LIFE("A finish: " FIRST "B finish: " FIRST "C finish: " LAST);
}

TEST(an_empty_federation_lasts)
{
    LIFE("A start: resign; later 5\nA start: tar 7", "A: grant 7\n");
}

TEST(federations_are_listed)
{
    LIFE("A start: list; resign\n"
         "A federations world: destroy; list\n"
         "A federations none: create second; list",
         "A: federations world; federations none; federations second\n");
}

TEST(members_are_listed_with_their_types)
{
    LIFE("A start: resign; members; members other\n"
         "B start: resign; enter tank; tar 1\n"
         "C start: tar 2\n"
         "B grant: resign; members world\n"
         "C grant: resign; members\n"
         "C members: destroy; members",
         "A: members world actor[1]=tank actor[2]=actor; missing other\n"
         "B: grant 1; members world actor[2]=actor\n"
         "C: grant 2; members world; missing world\n");
}

TEST(a_new_federation_starts_at_time_0_with_nothing_of_the_old)
{
    LIFE("A start: regulate 1; publish Ping; publish Top a; reserve $K; point old\n"
         "A won: register Top $K; send Ping #1 @20; tar 8\n"
         "B start: resign; later 5\n"
         "C start: tar 3\n"
         "C grant: resign; later 12\n"
         "A grant 8: resign divest; destroy; create second; present = 0; join second; time = 0; regulate 1; point old\n"
         "B start: resign\n"
         "C start: present = 12; subscribe Top a; subscribe Ping; constrain; reserve $K\n"
         "A regulating 0: lookahead 1\n"
         "A regulating 0: publish Top a; register Top = A1; tar 30\n"
         "C won: tar 25\n"
         "A grant 30: unregulate",
         "A: regulating 0; won $K; registered old; announced old; grant 8; regulating 0; registered old; "
         "announced old; grant 30\n"
         "C: announced old; grant 3; constrained 0; discover A1 Top; won $K; announced old; grant 25\n");
}

TEST(a_request_for_a_list_outlasts_the_federation)
{
    LIFE("A start: tar 1\nB start: tar 1\nA grant: resign; list; members second\n"
         "B grant: resign; destroy; create second; join",
         "A: grant 1; federations second; members second actor[1]=actor\nB: grant 1\n");
}

TEST(the_directive_comes_from_the_fom_and_ends_with_the_membership)
{
    LIFE("A start: directive = cancel-delete-divest; directive divest; directive = divest; "
         "directive wrong = InvalidResignAction; resign; directive = FederateNotExecutionMember; join; "
         "directive = cancel-delete-divest; resign; enter $stays; directive = nothing");
}

TEST(a_federate_is_resigned_by_force_with_its_directive)
{
#define OWNER(directive) "A start: publish Top a; register Top; regulate 1; directive " directive "\n"
#define WATCHER(command) \
    "B start: subscribe Top a; publish Top a; constrain\nB discover: " command " A\nB constrained: tar 5\n"
    LIFE(OWNER("delete") WATCHER("expel") "A expelled: tar 1 = FederateNotExecutionMember; join",
         "A: regulating 0; expelled unwanted\nB: discover A1 Top; constrained 0; remove A1 RO; grant 5\n");
    LIFE(OWNER("nothing") WATCHER("cut") "A dropped: join = NotConnected; connect; join",
         "A: regulating 0; dropped cable\nB: discover A1 Top; constrained 0; offered A1 privilege a; grant 5\n");
    LIFE("A start: resign\nB start: expel A; expel Z = InvalidFederateHandle; cut A; cut A; expel B",
         "A: dropped cable\nB: expelled unwanted\n");
}

static void return_at_the_grant(fw_lp *lp)
{
    for (fw_time time = {0}; time.integer == 0; HLA_CHECK(lp, hla_query_logical_time(lp, &time)))
        HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
}

static void with_a_loop(hla_federate_type *type)
{
    words_adapt(type);
    type->main_loop = return_at_the_grant;
}

TEST(a_main_loop_that_returns_is_resigned_by_its_directive)
{
#define RETURNING(directive)                                                 \
    "A start: publish Top a; register Top; tar 1; directive " directive "\n" \
    "B start: subscribe Top a; publish Top a; tar 2"
    PLAY(RETURNING("delete"), "A: grant 1\nB: discover A1 Top; remove A1 RO; grant 2\n", .adapt = with_a_loop,
         .command = words_command);
    PLAY(RETURNING("nothing"), "A: grant 1\nB: discover A1 Top; offered A1 privilege a; grant 2\n",
         .adapt = with_a_loop, .command = words_command);
}
