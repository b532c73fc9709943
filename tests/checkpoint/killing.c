/* A rank is killed at a seeded moment. The run saves so often that many fall in the middle of a write. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define MODEL TEST_PLUGIN("almanac") " --end 2000"

enum { TIMED_OUT = 124 };

TEST(a_killed_job_ends_and_resumes_to_the_same_digest)
{
    g_autoptr(ran) unbroken = run_fedwarp(0, MODEL);
    struct seeds seeds = suite_seeds(20);
    unsigned torn = 0;
    for (uint32_t seed = seeds.first; seed <= seeds.last; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(ran) resumed = run_shell(
            "$MPIRUN -n 2 sh -c 'echo $$ > pid${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; exec $FEDWARP run " MODEL
            " --real-time 200 --output out --checkpoint saved --checkpoint-every 1ms' > log 2>&1 & "
            "until [ -e saved/checkpoint ]; do kill -0 $! || exit; sleep 0.01; done; sleep 0.0%02d; %s kill -KILL $(< "
            "pid%u); wait $!; "
            "case $? in 0|%d) exit 1;; esac; [ $(ls saved | wc -l) = 2 ] || echo torn >&2; "
            "$FEDWARP resume saved --real-time 0 --checkpoint-every 1h --json record.json && [ $(ls saved | wc -l) = 2 "
            "] && cat out",
            g_rand_int_range(random, 0, 60),
            seed % 4 < 2 ? "until set -- saved/*; [ $# -gt 2 ]; do kill -0 $! || exit; done;" : "", seed % 2,
            TIMED_OUT);
        ASSERT_SAME_RUN(resumed, unbroken);
        torn += g_str_has_prefix(resumed->errors, "torn");
    }
    printf("%u in the middle of a write: ", torn);
    CU_ASSERT(seeds.last < 20 || torn > 0);
}
