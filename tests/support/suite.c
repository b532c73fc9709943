#include "tests/support/suite.h"

#include <CUnit/Basic.h>
#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77 }; /* SKIP_RETURN_CODE in CMakeLists.txt */

static CU_pSuite suite;
static bool skipped;
static char context[256];

void suite_add(const char *name, void (*test)(void))
{
    if (!suite) {
        CU_initialize_registry();
        suite = CU_add_suite(program_invocation_short_name, NULL, NULL);
    }
    CU_add_test(suite, name, test);
}

void suite_abandon(const char *condition, const char *file, int line)
{
    CU_assertImplementation(CU_FALSE, (unsigned)line, condition, file, "", CU_TRUE);
    abort();
}

void suite_compare(const char *actual, const char *expected, bool whole, const char *file, int line)
{
    bool right = actual && expected && (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != NULL);
    g_autofree char *message = g_strdup_printf("expected%s:\n%.4000s\ngot:\n%.4000s", whole ? "" : " to find",
                                               expected ? expected : "NULL", actual ? actual : "NULL");
    CU_assertImplementation(right, (unsigned)line, message, file, "", CU_FALSE);
}

static void print_context(int number)
{
    if (write(STDERR_FILENO, context, strlen(context)) >= 0)
        (void)raise(number);
}

void suite_set_context(const char *format, ...)
{
    static const int fatal[] = {SIGSEGV, SIGABRT, SIGTRAP};
    for (size_t i = 0; !*context && i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &(struct sigaction){.sa_handler = print_context, .sa_flags = SA_RESETHAND}, NULL);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

struct seeds suite_seeds(unsigned count)
{
    const char *chosen = g_getenv("FEDWARP_SEEDS");
    if (chosen) {
        char *dash;
        unsigned first = (unsigned)g_ascii_strtoull(chosen, &dash, 10);
        return (struct seeds){first, *dash ? (unsigned)g_ascii_strtoull(dash + 1, NULL, 10) : first, true};
    }
#ifdef __SANITIZE_ADDRESS__
    count = (count + 4) / 5;
#endif
    return (struct seeds){1, count};
}

char *suite_shared_path(const char *relative)
{
    if (g_file_test(FEDWARP_SHARED, G_FILE_TEST_IS_DIR))
        return g_build_filename(FEDWARP_SHARED, relative, NULL);
    printf("SKIPPED: needs %s/%s\n", FEDWARP_SHARED, relative);
    skipped = true;
    return NULL;
}

int main(int argc, char **argv)
{
    for (CU_pTest test = suite->pTest; argc > 1 && test; test = test->pNext)
        CU_set_test_active(test, g_strv_contains((const char *const *)argv + 1, test->pName));
    CU_set_fail_on_inactive(CU_FALSE);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    bool failed = CU_get_number_of_failures() > 0 || CU_get_number_of_tests_run() == 0;
    CU_cleanup_registry();
    return failed ? EXIT_FAILURE : skipped ? EXIT_SKIPPED : EXIT_SUCCESS;
}
