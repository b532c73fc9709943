/* Running the fedwarp command as a user does. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define TEST_PLUGIN(name) FEDWARP_BUILD "/tests/plugins/" name ".so"

typedef struct ran {
    int status; /* 128 and the number, for a signal */
    char *output, *errors;
    json_t *record; /* NULL if none was written */
} ran;

/* Runs a shell command line, for a limited time. In it $FEDWARP is the command, and $SCRATCH an empty folder. A file
 * $SCRATCH/record.json that it leaves becomes the record. */
ran *run_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* `fedwarp run ARGUMENTS`, with a record, under mpirun unless `ranks` is 0. */
ran *run_fedwarp(int ranks, const char *format, ...) G_GNUC_PRINTF(2, 3);

void ran_free(ran *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ran, ran_free)

/* Fields of the record, and of its results. NULL or NaN if absent. */
const char *ran_text(const ran *run, const char *key);
double ran_number(const ran *run, const char *key);
double ran_result(const ran *run, const char *key);

/* Asserts that the run ended with that status, and with exactly one message, which contains `part`. */
#define ASSERT_REFUSED(run, status, part) ran_assert_refused(run, status, part, __FILE__, __LINE__)
void ran_assert_refused(const ran *run, int status, const char *part, const char *file, int line);

/* Asserts that both completed, with the same digest, output and results. */
#define ASSERT_SAME_RUN(actual, expected) ran_assert_same(actual, expected, __FILE__, __LINE__)
void ran_assert_same(const ran *actual, const ran *expected, const char *file, int line);

/* Asserts that the longer run's peak memory is about the shorter one's. The sanitizer keeps freed memory, so there
 * it asserts only that both completed. */
#define ASSERT_NO_GROWTH(longer, shorter) ran_assert_no_growth(longer, shorter, __FILE__, __LINE__)
void ran_assert_no_growth(const ran *longer, const ran *shorter, const char *file, int line);

#ifdef __SANITIZE_ADDRESS__
enum { MEMORY_IS_MEASURABLE = false };
#else
enum { MEMORY_IS_MEASURABLE = true };
#endif

#endif
