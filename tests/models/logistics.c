#include "tests/support/command.h"
#include "tests/support/suite.h"

TEST(no_vehicle_is_lost_on_any_number_of_ranks)
{
    g_autoptr(ran) alone = run_fedwarp(0, "logistics --end 200"), together = run_fedwarp(2, "logistics --end 200");
    ASSERT_SAME_RUN(together, alone);
    CU_ASSERT_EQUAL(ran_result(alone, "vehicles"), 7 * 20);
    CU_ASSERT_EQUAL(ran_result(alone, "gifts"), 7);
    CU_ASSERT_EQUAL(ran_result(alone, "handovers"), ran_result(alone, "trips") + 7);
}

/* A vehicle that arrives is parked before that hour's dispatch, so it makes a trip in each hour from 1 to 9. */
TEST(vehicles_that_never_wait_arrive_every_hour)
{
    g_autoptr(ran) run = run_fedwarp(0, "logistics --depots 4 --vehicles 5 --dispatch 1 --longest-trip 1 --end 10");
    CU_ASSERT_EQUAL(ran_result(run, "trips"), 3 * 5 * 9);
}

TEST(the_late_depot_gets_its_gifts_at_its_opening)
{
    g_autoptr(ran) before = run_fedwarp(0, "logistics --dispatch 0 --opening 30 --end 30");
    g_autoptr(ran) after = run_fedwarp(0, "logistics --dispatch 0 --opening 30 --end 31");
    CU_ASSERT_EQUAL(ran_result(before, "vehicles"), 7 * 20);
    CU_ASSERT_FALSE(ran_result(before, "handovers") > 0);
    CU_ASSERT_EQUAL(ran_result(after, "handovers"), 7);
}
