/* Scenarios and their files, written to a scratch folder that is the working directory until the program ends. */
#ifndef TESTS_SCENARIO_SUPPORT_H
#define TESTS_SCENARIO_SUPPORT_H

#include "tests/support/cluster.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <fedwarp/scenario.h>

/* The trial of that file. It lasts until the next call. */
struct trial scenario_trial(const char *path);

/* Runs the text as s.yaml. The test ends unless the run completes. */
struct outcome scenario_run(const char *text);
uint64_t scenario_digest(const char *text);

/* Asserts that s.yaml is refused alike on one rank and on three, with one line that starts with `message`. */
void assert_file_refused(const char *message);
void assert_refused(const char *text, const char *message);

#endif
