/* One CUnit suite for each test program:
 *
 *     TEST(pops_in_order) { CU_ASSERT(...); }
 *
 * The program runs all its tests, or those named on its command line. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <CUnit/CUnit.h>
#include <stdbool.h>
#include <stdint.h>

void suite_add(const char *name, void (*test)(void));

#define TEST(name)                                            \
    static void name(void);                                   \
    __attribute__((constructor)) static void add_##name(void) \
    {                                                         \
        suite_add(#name, name);                               \
    }                                                         \
    static void name(void)

/* Like CU_ASSERT_FATAL, in a form that static analysis understands. */
#define REQUIRE(condition)                                                                              \
    ((condition) ? (void)CU_assertImplementation(CU_TRUE, __LINE__, #condition, __FILE__, "", CU_FALSE) \
                 : suite_abandon(#condition, __FILE__, __LINE__))
_Noreturn void suite_abandon(const char *condition, const char *file, int line);

/* These show the text when they fail. */
#define ASSERT_TEXT(actual, expected) suite_compare(actual, expected, true, __FILE__, __LINE__)
#define ASSERT_CONTAINS(actual, part) suite_compare(actual, part, false, __FILE__, __LINE__)
void suite_compare(const char *actual, const char *expected, bool whole, const char *file, int line);

/* What to print if the program crashes, such as a seed. */
void suite_set_context(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The seeds of a property test: those that FEDWARP_SEEDS=FIRST-LAST names, or else from 1 to `count`, or to a fifth of
 * it under the sanitizers. */
struct seeds {
    unsigned first, last;
    bool are_chosen;
};
struct seeds suite_seeds(unsigned count);

/* The path of `relative` in the folder of shared material, to release with g_free(). Without that folder it returns
 * NULL, and CTest reports the program as skipped. */
char *suite_shared_path(const char *relative);

#endif
