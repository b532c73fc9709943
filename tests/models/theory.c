/* The reference models against what theory says of them. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <math.h>

enum { REPLICATIONS = 10 };
static const double student_t = 4.781; /* for 99.9% and 9 degrees of freedom */

struct expectation {
    const char *result;
    double value;
};

/* Each value must lie in the 99.9% confidence interval of the runs, which must reach no more than 5% each way. */
static void expect(const char *arguments, const struct expectation *expected, size_t count)
{
    ran *runs[REPLICATIONS];
    for (int seed = 0; seed < REPLICATIONS; seed++)
        runs[seed] = run_fedwarp(0, "%s --seed %d", arguments, seed);
    for (size_t i = 0; i < count; i++) {
        double sum = 0, squares = 0;
        for (int seed = 0; seed < REPLICATIONS; seed++) {
            json_t *result = json_object_get(json_object_get(runs[seed]->record, "results"), expected[i].result);
            double value = json_number_value(json_is_object(result) ? json_object_get(result, "mean") : result);
            sum += value;
            squares += value * value;
        }
        double mean = sum / REPLICATIONS;
        double reach = student_t * sqrt((squares - sum * mean) / (REPLICATIONS - 1) / REPLICATIONS);
        printf("\n%s: %s is %g +- %g; theory has %g", arguments, expected[i].result, mean, reach, expected[i].value);
        CU_ASSERT(fabs(mean - expected[i].value) < reach && reach < 0.05 * mean);
    }
    g_autoptr(ran) parallel = run_fedwarp(2, "%s", arguments);
    ASSERT_SAME_RUN(parallel, runs[0]);
    for (int seed = 0; seed < REPLICATIONS; seed++)
        ran_free(runs[seed]);
}

/* The time follows from Little's law: jobs enter a station from outside at the rate load * (1 - onward). */
TEST(a_jackson_network_is_made_of_mm1_queues)
{
    expect("jackson --stations 32 --end 8000",
           (struct expectation[]){{"jobs_at_a_station", 4}, {"time_in_network", 10}}, 2);
    expect("jackson --stations 3 --load 0.5 --onward 0.9 --end 120000",
           (struct expectation[]){{"jobs_at_a_station", 1}, {"time_in_network", 20}}, 2);
}

TEST(calls_and_handovers_are_blocked_as_erlang_says)
{
    expect("cellular --side 8 --end 150",
           (struct expectation[]){{"blocking", 0.078741}, {"handover_blocking", 0.078741}}, 2);
    /* (1/2) / (1 + 1 + 1/2) */
    expect("cellular --side 3 --channels 2 --erlangs 1 --mobility 4 --end 1000",
           (struct expectation[]){{"blocking", 0.2}, {"handover_blocking", 0.2}}, 2);
}

TEST(an_epidemic_reaches_its_final_size)
{
    expect("sir --towns 20", &(struct expectation){"final_size", 0.7968}, 1);
    expect("sir --towns 10 --r0 1.5 --travel 0.5 --first-cases 40", &(struct expectation){"final_size", 0.5828}, 1);
    g_autoptr(ran) refused = run_fedwarp(0, "sir --people 10");
    ASSERT_REFUSED(refused, 1, "--first-cases is more than");
}
