#include "tests/support/command.h"

#include "tests/support/suite.h"

#include <math.h>
#include <sys/wait.h>

static GStrv environment(const char *scratch)
{
    static const char *const settings[][2] = {
        {"FEDWARP", FEDWARP_BUILD "/bin/fedwarp"},
        /* Open MPI keeps some memory until exit, so leaks are looked for only in runs without it. */
        {"MPIRUN", "env ASAN_OPTIONS=detect_leaks=0 timeout -k 5 100 " LAUNCHER},
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
        {"OMPI_MCA_odls_base_sigkill_timeout", "0"}, /* or each failed job waits a second or two */
        {"LC_ALL", "C.UTF-8"},
    };
    GStrv variables = g_environ_setenv(g_get_environ(), "SCRATCH", scratch, true);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        variables = g_environ_setenv(variables, settings[i][0], settings[i][1], true);
    return variables;
}

static ran *run_line(char *line)
{
    g_autofree char *scratch = g_dir_make_tmp("fedwarp-test-XXXXXX", NULL);
    g_autofree char *record = g_build_filename(scratch, "record.json", NULL);
    g_auto(GStrv) variables = environment(scratch);
    ran *run = g_new0(ran, 1);
    int status = 0;
    char *words[] = {"timeout", "-k", "5", "120", "bash", "-c", line, NULL};
    REQUIRE(g_spawn_sync(scratch, words, variables, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->output, &run->errors,
                         &status, NULL));
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    run->record = json_load_file(record, 0, NULL);
    g_spawn_sync(NULL, (char *[]){"rm", "-r", scratch, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
    return run;
}

ran *run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_line(line);
}

ran *run_fedwarp(int ranks, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *launcher = ranks ? g_strdup_printf("$MPIRUN -n %d", ranks) : g_strdup("");
    return run_shell("%s \"$FEDWARP\" run --json record.json %s", launcher, words);
}

void ran_free(ran *run)
{
    g_free(run->output);
    g_free(run->errors);
    json_decref(run->record);
    g_free(run);
}

const char *ran_text(const ran *run, const char *key)
{
    return json_string_value(json_object_get(run->record, key));
}

static double number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

double ran_number(const ran *run, const char *key)
{
    return number_in(run->record, key);
}

double ran_result(const ran *run, const char *key)
{
    return number_in(json_object_get(run->record, "results"), key);
}

static void check(bool condition, const char *what, const ran *run, const char *file, int line)
{
    g_autofree char *message = g_strdup_printf("%s; it ended with %d and said:\n%s", what, run->status, run->errors);
    CU_assertImplementation(condition, (unsigned)line, message, file, "", CU_FALSE);
}

void ran_assert_refused(const ran *run, int status, const char *part, const char *file, int line)
{
    g_auto(GStrv) lines = g_strsplit(run->errors, "\n", -1);
    int messages = 0;
    for (char **at = lines; *at; at++)
        messages += g_str_has_prefix(*at, "fedwarp: ") && !g_str_has_prefix(*at, "fedwarp: GVT");
    check(run->status == status && messages == 1, "expected one message and another status", run, file, line);
    suite_compare(run->errors, part, false, file, line);
}

void ran_assert_same(const ran *actual, const ran *expected, const char *file, int line)
{
    check(expected->status == 0, "the reference run failed", expected, file, line);
    check(actual->status == 0, "the run failed", actual, file, line);
    suite_compare(ran_text(actual, "digest"), ran_text(expected, "digest"), true, file, line);
    suite_compare(actual->output, expected->output, true, file, line);
    check(json_equal(json_object_get(actual->record, "results"), json_object_get(expected->record, "results")),
          "the results differ", actual, file, line);
}

void ran_assert_no_growth(const ran *longer, const ran *shorter, const char *file, int line)
{
    double allowed = 1.05 * ran_number(shorter, "peak_memory_bytes") + 1.5e6;
    check(shorter->status == 0, "the shorter run failed", shorter, file, line);
    check(longer->status == 0 && (!MEMORY_IS_MEASURABLE || ran_number(longer, "peak_memory_bytes") <= allowed),
          "the longer run failed, or needed more memory", longer, file, line);
}
