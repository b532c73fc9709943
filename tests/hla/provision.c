/* Local deletion, and requests for updates. */
#include "tests/hla/script.h"

TEST(an_instance_that_is_deleted_locally_is_discovered_again_if_it_is_wanted)
{
    PLAY("A start: publish Top.Mid a; register Top.Mid; forget A1 = FederateOwnsAttributes; forget A2 = "
         "ObjectInstanceNotKnown; "
         "tar 1\nA grant: delete A1\n"
         "B start: subscribe Top a\nB discover: subscribe Top.Mid a; forget A1; known A1 = ObjectInstanceNotKnown\n"
         "C start: subscribe Top a\nC discover: unsubscribe Top; forget A1\n"
         "D start: subscribe Top a; publish Top b\nD discover: try A1 b; forget A1 = OwnershipAcquisitionPending",
         "A: grant 1\nB: discover A1 Top; discover A1 Top.Mid; remove A1 RO\nC: discover A1 Top\n"
         "D: discover A1 Top; acquired A1 b; remove A1 RO\n");
}

TEST(a_request_reaches_the_other_owners_of_an_instance_or_of_a_class)
{
    PLAY("A start: publish Top a; publish Top.Mid a c; register Top; register Top.Mid; autoprovide = off; tar 3\n"
         "A grant: request A1 a b #3\n"
         "B start: publish Top b; subscribe Top a\nB discover A1: acquire A1 b\n"
         "C start: request A1 a = ObjectInstanceNotKnown; request NoObject a = ObjectClassNotDefined; "
         "request Top c = AttributeNotDefined; tar 1\nC grant 1: request Top.Mid a b c #1; tar 2\nC grant 2: request "
         "Top a b #2",
         "A: provide A2 a c #1; provide A2 a #2; provide A1 a #2; grant 3\n"
         "B: discover A1 Top; discover A2 Top; acquired A1 b; provide A1 b #2; provide A1 b #3\nC: grant 1; grant 2\n");
}

TEST(a_request_follows_an_attribute_that_changes_hands)
{
    PLAY("A start: publish Top a; register Top\nA wanted: yield A1 a = a\n"
         "B start: publish Top a; subscribe Top a\nB discover: acquire A1 a\n"
         "C start: subscribe Top a\nC discover: request A1 a #1",
         "A: wanted A1 a\nB: discover A1 Top; acquired A1 a; provide A1 a #1\nC: discover A1 Top\n");
}

TEST(auto_provide_asks_for_what_comes_into_scope)
{
    PLAY("A start: publish Top.Mid a c; register Top.Mid; autoprovide = on; tar 2\nA grant: publish Top.Mid b; try A1 "
         "b\n"
         "B start: subscribe Top.Mid a b; tar 1\nB grant: subscribe Top.Mid a c",
         "A: provide A1 a; provide A1 c; grant 2; acquired A1 b; provide A1 b\nB: discover A1 Top.Mid; grant 1\n",
         .auto_provides = true);
}
