/* The rules by which regions match. */
#include "tests/hla/script.h"

#define REGIONAL(...) PLAY(__VA_ARGS__, .features = WITH_DIMENSIONS | WITH_ADVISORIES)

/* A sends a Ping.Echo or a Ping with a region, and registers an instance with it. Each attribute has the dimensions of
 * the class beside it. */
#define SENDER(class, attribute, region)                                                                  \
    "A start: publish " class "; publish Top " attribute "; region [" region "]; register Top " attribute \
                              " %1; send " class " %1\n"
#define RECEIVER(letter, class, attribute, region) \
    letter " start: region [" region "]; subscribe " class " %1; subscribe Top " attribute " %1\n"
#define HEARD(letter, class) letter ": discover A1 Top; receive " class " RO\n"
#define XY_SENDER(region) SENDER("Ping", "a", region)
#define XY(letter, region) RECEIVER(letter, "Ping", "a", region)
#define XYZ(letter, region) RECEIVER(letter, "Ping.Echo", "b", region)

TEST(r1_ranges_are_half_open_and_within_the_bound)
{
    REGIONAL(XY_SENDER("x3-5") XY("B", "x0-3") XY("C", "x5-10") XY("D", "x4-5") XY("E", "x0-4") XY("F", "x0-10"),
             HEARD("D", "Ping") HEARD("E", "Ping") HEARD("F", "Ping"));
    REGIONAL("A start: region [x9-10]; bound %1 [x5-5] = InvalidRangeBound; bound %1 [x6-5] = InvalidRangeBound; "
             "bound %1 [x0-11] = InvalidRangeBound; bound %1 [x0-18446744073709551615] = InvalidRangeBound; "
             "ranges %1 = x9-10");
}

TEST(r2_regions_overlap_in_every_dimension_that_they_share_and_must_share_one)
{
    REGIONAL(XY_SENDER("x0-5,y0-5") XY("B", "x0-5,y5-9") XY("C", "x5-9,y0-5") XY("D", "x4-9,y4-9") XY("E", "y4-9"),
             HEARD("D", "Ping") HEARD("E", "Ping"));
    REGIONAL(XY_SENDER("x0-10") XY("B", "y0-10") XY("C", "x1-2,y1-2"), HEARD("C", "Ping"));
}

TEST(r2_sets_of_regions_overlap_if_any_pair_does)
{
    REGIONAL("A start: publish Ping; region [x0-1]; region [x8-9]; send Ping #1 %1,2; send Ping #2 %1; send Ping #3 %\n"
             "B start: region [x4-5]; region [x8-10]; subscribe Ping %1,2\nC start: region [x1-8]; subscribe Ping %1\n"
             "D start: subscribe Ping",
             "B: receive Ping #1 RO\nD: receive Ping #1 RO; receive Ping #2 RO\n");
}

TEST(r3_an_omitted_dimension_takes_its_default_range)
{
    REGIONAL(SENDER("Ping.Echo", "b", "x0-5") XYZ("B", "x0-5,z4-9") XYZ("C", "x0-5,z3-9") XYZ("D", "y0-1") XYZ("E", ""),
             HEARD("C", "Ping.Echo") HEARD("D", "Ping.Echo") HEARD("E", "Ping.Echo"));
    REGIONAL(SENDER("Ping.Echo", "b", "x0-5,z4-9") XYZ("B", "x0-5") XYZ("C", "z8-9"), HEARD("C", "Ping.Echo"));
}

TEST(r3_one_region_is_completed_anew_for_each_attribute)
{
    REGIONAL("A start: publish Top a b; region [x0-5]; register Top a b %1; update A1 a b\n"
             "B start: region [y0-5]; subscribe Top a b %1",
             "B: discover A1 Top; reflect A1 b RO\n");
}

TEST(r4_a_region_with_no_dimension_overlaps_nothing)
{
    REGIONAL(XY_SENDER("") XY("B", "") XY("C", "x0-10") "D start: subscribe Ping; subscribe Top a", "");
    REGIONAL("A start: publish Ping; publish Top a; register Top; send Ping\n" XY("B", "") XY("C", "y9-10"),
             HEARD("C", "Ping"));
}

TEST(r5_plain_calls_use_the_default_region_and_so_does_an_attribute_with_no_association_left)
{
    REGIONAL("A start: publish Top a; region [x0-1]; region [x1-2]; register Top a %1,2; update A1 a #1; "
             "unassociate A1 a %1; update A1 a #2; tar 1\nA grant: unassociate A1 a %2; update A1 a #3\n"
             "B start: subscribe Top a\nC start: region [x5-6]; subscribe Top a %1",
             "A: grant 1\nB: discover A1 Top; reflect A1 a #1 RO; reflect A1 a #2 RO; reflect A1 a #3 RO\n"
             "C: discover A1 Top; reflect A1 a #3 RO\n");
}

TEST(r6_ranges_count_from_their_commit_on_for_every_use)
{
    REGIONAL(
        "A start: publish Top a; publish Ping; region [x0-1]; register Top a %1; register Top a %1; "
        "subscribe Ping %1; bound %1 [x5-6]; ranges %1 = x5-6; send Ping #1 %1; tar 2\n"
        "A grant: commit %1; send Ping #2 %1\n"
        "B start: region [x5-6]; subscribe Top a %1; subscribe Ping %1; publish Ping; tar 1\n"
        "B grant 1: send Ping #3 %1; tar 3\nB grant 3: send Ping #4 %1",
        "A: grant 2; receive Ping #4 RO\nB: grant 1; discover A2 Top; discover A1 Top; receive Ping #2 RO; grant 3\n");
}

TEST(r6_a_region_must_be_complete_and_committed)
{
    REGIONAL(
        "A start: publish Top a; publish Ping; register Top; create [x,y]; bound %1 [x0-1]; "
        "commit %1 = InvalidRegion; bound %1 [y0-1]; register Top a %1 = InvalidRegion; "
        "associate A1 a %1 = InvalidRegion; subscribe Top a %1 = InvalidRegion; subscribe Ping %1 = InvalidRegion; "
        "send Ping %1 = InvalidRegion; request Top a %1 = InvalidRegion; create [x]; commit %1,2 = InvalidRegion; "
        "send Ping %1 = InvalidRegion; commit %1; send Ping %1");
}

TEST(r7_a_regions_dimensions_must_be_available)
{
    REGIONAL("A start: publish Top.Mid.Low a b d; publish Ping; publish Note; publish Ping.Echo; region [z0-1]; "
             "region [x0-1]; register Top.Mid.Low b %1 a %1 = InvalidRegionContext; register Top.Mid.Low b %1 = A1; "
             "associate A1 d %2 = InvalidRegionContext; subscribe Top a b %1 = InvalidRegionContext; "
             "subscribe Ping %2,1 = InvalidRegionContext; send Ping %1 = InvalidRegionContext; "
             "send Note %2 = InvalidRegionContext; request Top a %1 = InvalidRegionContext; send Ping.Echo %1,2; "
             "erase %2");
}

#define IN_USE "erase %1 = RegionInUseForUpdateOrSubscription; "

TEST(r7_a_region_in_use_cannot_be_deleted)
{
    REGIONAL("A start: region [x0-1]; subscribe Top a b %1; unsubscribe Top a %1; unsubscribe Top; " IN_USE
             "unsubscribe Top b %1; erase %1; erase %1 = InvalidRegion; subscribe Top a %1 = InvalidRegion\n"
             "B start: region [x0-1]; subscribe Ping %1; " IN_USE
             "unsubscribe Ping %1; publish Ping; send Ping %1; erase %1\n"
             "C start: region [x0-1]; publish Top a; register Top a %1; " IN_USE "unassociate C1 a %1; erase %1\n"
             "D start: region [x0-1]; publish Top a; register Top a %1; " IN_USE "delete D1; erase %1\n"
             "E start: region [x0-1]; publish Top a; register Top a %1; " IN_USE "divest E1 a; erase %1");
}

TEST(r8_plain_and_regional_subscriptions_are_independent_and_give_one_delivery)
{
#define BOTH \
    " start: region [x0-5]; region [x0-9]; subscribe Top a %1,2; subscribe Top a; subscribe Ping %1,2; subscribe Ping"
    REGIONAL(
        "A start: publish Top a; publish Ping; region [x0-1]; tar 1\n"
        "A grant: register Top a %1; update A1 a; send Ping %1\nB" BOTH "\n"
        "C" BOTH "; unsubscribe Top a; unsubscribe Ping\nD" BOTH "; unsubscribe Top a %1,2; unsubscribe Ping %1,2\n"
        "E" BOTH "; unsubscribe Top; unsubscribe Ping; unsubscribe Top a %1; unsubscribe Top a %; unsubscribe Ping %\n"
        "F start: subscribe Top a %; subscribe Ping %",
        "A: grant 1\nB: discover A1 Top; reflect A1 a RO; receive Ping RO\nC: discover A1 Top; reflect A1 a RO; "
        "receive Ping RO\n"
        "D: discover A1 Top; reflect A1 a RO; receive Ping RO\nE: discover A1 Top; reflect A1 a RO; receive Ping RO\n");
}

TEST(r9_an_association_waits_for_ownership_and_ends_with_it)
{
    REGIONAL("A start: publish Top a; region [x0-1]; register Top a %1; tar 4\nA wanted: yield A1 a = a\n"
             "A grant: acquire A1 a\nA acquired: update A1 a #2\n"
             "B start: publish Top a; subscribe Top a; region [x5-6]\nB discover: associate A1 a %1; " IN_USE "tar 2\n"
             "B grant: acquire A1 a\nB acquired: tar 3\nB grant 3: update A1 a #1\nB wanted: yield A1 a = a; erase %1\n"
             "C start: region [x5-6]; subscribe Top a %1\nC discover: present = 2\nD start: region [x8-9]; subscribe "
             "Top a %1",
             "A: wanted A1 a; grant 4; acquired A1 a\nB: discover A1 Top; grant 2; acquired A1 a; grant 3; wanted A1 "
             "a; reflect "
             "A1 a #2 RO\n"
             "C: discover A1 Top; reflect A1 a #1 RO; reflect A1 a #2 RO\nD: discover A1 Top; reflect A1 a #2 RO\n");
}

TEST(r10_losing_overlap_ends_scope_and_leaves_the_instance_known)
{
    REGIONAL(
        "A start: enable attributes; publish Top a; region [x0-2]; register Top a %1; tar 1\n"
        "A grant 1: move %1 [x1-3]; tar 2\nA grant 2: move %1 [x5-6]; update A1 a #1; tar 5\nA grant 5: delete A1\n"
        "B start: enable scope; region [x0-2]; subscribe Top a %1; tar 3\n"
        "B grant 3: known A1 = Top; move %1 [x5-9]; tar 4\nB grant 4: move %1 [x6-9]",
        "A: needed A1 a; grant 1; grant 2; unneeded A1 a; needed A1 a; unneeded A1 a; grant 5\n"
        "B: discover A1 Top; in A1 a; out A1 a; grant 3; in A1 a; grant 4; out A1 a; remove A1 RO\n");
}

TEST(r11_dimensions_belong_to_attributes_or_to_classes)
{
    PLAY("A start: dimensions Top a = xy; dimensions Top.Mid.Low d = none; dimensions Top.Wide w2 = t; "
         "dimensions Top.Wide b = txyz; dimensions Ping = xy; dimensions Ping.Echo = xyz; dimensions Note = none; "
         "publish Top a; publish Top.Wide w2; region [t0-5]; register Top a %1 = InvalidRegionContext; "
         "register Top.Wide w2 %1\nB start: region [t4-6]; subscribe Top.Wide w2 %1\n"
         "C start: region [t5-6]; subscribe Top.Wide w2 %1",
         "B: discover A1 Top.Wide\n", .features = WITH_DIMENSIONS | WITH_2025);
}
