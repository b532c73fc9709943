/* FOM modules at joining and at creating. */
#include "tests/hla/lifecycle/words.h"

TEST(new_subclasses_reach_those_who_subscribe_to_an_ancestor)
{
    LIFE("A start: subscribe Top a; subscribe Note; handle Top.Sub = NameNotFound; tar 9\n"
         "B start: tar 5\n"
         "B grant: resign; enter $sub; emit Note.Memo; sign Top.Sub/a\n"
         "C start: tar 5\n"
         "C grant: emit Note.Memo; handle Top.Mid.Low = same\n"
         "A grant: handle Top.Sub/s = new",
         "A: receive Note RO; discover B1 Top; reflect B1 a RO; receive Note RO; grant 9\nB: grant 5\nC: grant 5\n");
}

TEST(a_module_in_a_start_is_seen_by_the_later_starts_only)
{
    LIFE("A start: subscribe Note; handle Alpha = NameNotFound\n"
         "B start: resign; enter $alpha,sub,world\n"
         "C start: handle Alpha = new; handle Top = same; emit Note.Memo; resign; enter $sub",
         "A: receive Note RO\n");
}

TEST(a_bad_module_fails_the_join_and_changes_nothing)
{
    LIFE("A start: tar 1\n"
         "A grant: resign; enter $alpha,clash = InconsistentFDD; enter $alpha,broken = ErrorReadingFDD; "
         "enter $alpha,absent = CouldNotOpenFDD; enter $area = InconsistentFDD; tar 2 = FederateNotExecutionMember; "
         "join; handle Alpha = NameNotFound; handle Top/z = NameNotFound",
         "A: grant 1\n");
}

/* The new attribute makes Top's sets of attributes a word longer while a registration is under way. */
TEST(a_module_of_2025_may_add_attributes_to_a_class_in_use)
{
    LIFE("A start: publish Top.Mid a c; register Top.Mid; tar 1\n"
         "B start: tar 1\n"
         "C start: subscribe Top.Mid c; subscribe Top a\n"
         "A grant 1: register Top.Mid; tar 2\n"
         "B grant: resign; enter $wider; sign Top.Mid/z\n"
         "A grant 2: update A1 c #1; update A2 c #2; unpublish Top.Mid; handle Top/z = other",
         "A: grant 1; grant 2\nB: grant 1\n"
         "C: discover A1 Top.Mid; discover A2 Top.Mid; reflect A1 c #1 RO; reflect A2 c #2 RO\n");
}

TEST(a_new_federation_has_the_modules_that_it_is_created_with)
{
    LIFE("A start: tar 1\n"
         "A grant: resign; enter $sub; resign; destroy; create one $alpha,broken = ErrorReadingFDD; "
         "create one $world,clash = InconsistentFDD; create one $absent = CouldNotOpenFDD; "
         "create one $alpha; join one; handle Top = NameNotFound; handle Alpha/x = other; tar 1\n"
         "A grant: resign; destroy; create; join one; handle Top.Mid = same; handle Top.Sub = NameNotFound",
         "A: grant 1; grant 1\n");
}

TEST(a_mim_replaces_the_standard_one)
{
    LIFE("A start: handle HLAmanager.HLAfederation = same; resign; destroy; mim one $broken,world = ErrorReadingMIM; "
         "mim one $absent,world = CouldNotOpenMIM; mim one $HLAstandardMIM,world = DesignatorIsHLAstandardMIM; "
         "mim one $manager,world; join; handle HLAmanager.HLAfederation = NameNotFound; handle Top = other");
}
