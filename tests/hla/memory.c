/* A federation that goes on for longer needs no more memory. */
#include "tests/hla/script.h"

#include <glib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* In a child, since a process's peak never falls. */
static long peak_kilobytes(const char *script, const char *end, unsigned features)
{
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        PLAY(script, .end = end, .time_types = ONLY_INT64, .only_sequential = true, .features = features);
        _exit(CU_get_number_of_failure_records() > 0);
    }
    int status;
    struct rusage usage;
    wait4(child, &status, 0, &usage);
    CU_ASSERT(WIFEXITED(status) && WEXITSTATUS(status) == 0);
    return usage.ru_maxrss;
}

/* Leaving even one event behind at each step would take more than the margin. */
static void assert_bounded_with(unsigned features, const char *script)
{
    enum { MARGIN_KILOBYTES = 3000 };
    long shorter = peak_kilobytes(script, "40000", features), longer = peak_kilobytes(script, "200000", features);
    printf("%ld KB, then %ld KB: ", shorter, longer);
    CU_ASSERT(longer < shorter + MARGIN_KILOBYTES);
}

static void assert_bounded(const char *script)
{
    assert_bounded_with(0, script);
}

#define TICKER(also) \
    "A start: regulate 1; publish Ping; publish Note\nA regulating: tar 1\nA grant*: " also "; tar +1\n"
#define LISTENER "B start: constrain; subscribe Ping\nB constrained: nmr 9000000\n"

TEST(asking_for_a_far_time_again_and_again_leaves_nothing_behind)
{
    assert_bounded(TICKER("send Ping @+1") LISTENER "B grant*: nmr 9000000");
}

TEST(far_requests_that_are_abandoned_leave_nothing_behind)
{
    assert_bounded(TICKER("send Ping @+1") LISTENER "B grant*: resign; join; constrain; subscribe Ping\n"
                                                    "B constrained*: nmr 9000000");
}

TEST(far_holds_leave_nothing_behind)
{
    assert_bounded(TICKER("send Note") "B start: regulate 9000000; subscribe Note\nB receive*: tar +1");
}

TEST(messages_that_came_early_are_forgotten_after_their_timestamps)
{
    assert_bounded(TICKER("send Ping @+5") "B start: subscribe Ping");
}

TEST(deleted_instances_and_changes_of_mode_leave_nothing_behind)
{
    assert_bounded(TICKER("send Note") "B start: subscribe Note\n"
                                       "B receive*: resign delete; join; subscribe Note; publish Top a; register Top\n"
                                       "C start: subscribe Top a; subscribe Ping\nC discover*: constrain\n"
                                       "C constrained*: unconstrain");
}

TEST(regions_that_meet_and_part_leave_nothing_behind)
{
    assert_bounded_with(WITH_DIMENSIONS | WITH_SWITCHES_ON | WITH_ADVISORIES,
                        "A start: region [x0-1]; publish Top a; register Top a %1; tar 1\n"
                        "A grant*: move %1 [x0-3]; update A1 a; move %1 [x0-1]; tar +2\n"
                        "B start: region [x0-1]; subscribe Top a %1\n"
                        "B discover*: tar +2\nB grant*: move %1 [x8-9]\nB out*: forget A1; move %1 [x0-1]");
}
