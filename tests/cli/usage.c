/* What a user sees. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

TEST(help_is_printed_once)
{
    g_autoptr(ran) general = run_shell("\"$FEDWARP\" --help && \"$FEDWARP\" run --help && \"$FEDWARP\" models --help");
    CU_ASSERT_EQUAL(general->status, 0);
    ASSERT_CONTAINS(general->output, "--end TIME");
    g_autoptr(ran) alone = run_shell("\"$FEDWARP\" run phold --help");
    ASSERT_CONTAINS(alone->output, "--population N          events that each LP starts with (default: 16)");
    g_autoptr(ran) launched = run_shell("$MPIRUN -n 3 \"$FEDWARP\" run phold --help");
    ASSERT_TEXT(launched->output, alone->output);
    g_autoptr(ran) wrong = run_shell("\"$FEDWARP\" walk");
    ASSERT_REFUSED(wrong, 2, "'walk' is not a command");
}

TEST(models_are_found_beside_the_library_and_on_the_path)
{
    g_autoptr(ran) run = run_shell("export FEDWARP_PATH=/nowhere:" FEDWARP_BUILD "/tests/plugins\n"
                                   "\"$FEDWARP\" models && \"$FEDWARP\" run relay --hops 25");
    CU_ASSERT_EQUAL(run->status, 0);
    static const char *const lines[] = {
        "airspace  ",      "\nhla-phold  ", "\nhla-steps  ", "\nphold  ", "\nrelay        A relay race.\n",
        "hop 25 at LP 2\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        ASSERT_CONTAINS(run->output, lines[i]);
}

TEST(an_installed_copy_runs_from_anywhere)
{
    g_autoptr(ran) run = run_shell("cmake --install " FEDWARP_BUILD " --prefix \"$SCRATCH/a\" && mv a b &&\n"
                                   "ldd b/bin/fedwarp && b/bin/fedwarp run airspace --end 11");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(run->output, "/b/bin/../lib");
    ASSERT_CONTAINS(run->output, "centre 1 has");
}

TEST(the_summary_and_the_record_agree)
{
    g_autoptr(ran) run = run_fedwarp(0, "phold --lps 8 --end 10 --mode sequential");
    g_autofree char *digest = g_strdup_printf("digest   %s\n", ran_text(run, "digest"));
    ASSERT_CONTAINS(run->errors, "phold ran to time 10: 8 LPs on 1 rank\n");
    ASSERT_CONTAINS(run->errors, digest);
    ASSERT_TEXT(ran_text(run, "status"), "completed");
    CU_ASSERT(ran_number(run, "committed_events") == ran_result(run, "events") && ran_number(run, "ranks") == 1);
    CU_ASSERT(ran_number(run, "run_seconds") > 0 && ran_number(run, "setup_seconds") > 0);
    CU_ASSERT(ran_number(run, "peak_memory_bytes") > 1e6 && ran_number(run, "rolled_back_events") == 0);
    g_autoptr(ran) quiet = run_shell("\"$FEDWARP\" run phold --lps 8 --end 10 --quiet --json - >record.json");
    ASSERT_TEXT(quiet->errors, "");
    ASSERT_SAME_RUN(quiet, run);
}

TEST(the_seed_changes_the_run)
{
    g_autoptr(ran) first = run_fedwarp(0, "airspace --end 5");
    g_autoptr(ran) second = run_fedwarp(0, "airspace --end 5 --seed 1");
    CU_ASSERT(ran_result(first, "km_flown") > 0 && ran_result(second, "km_flown") > 0);
    CU_ASSERT_NOT_EQUAL(ran_result(first, "km_flown"), ran_result(second, "km_flown"));
}

/* Runs a long simulation until `mark` shows in the file `seen`, then interrupts it. */
static ran *watch(const char *command, const char *mark)
{
    return run_shell("export TERM=xterm; LONG=\"$FEDWARP run phold --end 1e6 --json record.json\"; touch seen\n"
                     "%s &\n"
                     "until grep -q '%s' seen; do sleep 0.1; done\n"
                     "kill $(cat ids); kill $(cat ids); wait; cat seen",
                     command, mark);
}

#define NOTING_ID "bash -c 'echo \\$\\$ >ids; exec $LONG'"

TEST(a_terminal_gets_one_line_that_is_rewritten)
{
    static const char *const launchers[] = {"", "$MPIRUN -n 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(launchers); i++) {
        g_autofree char *command =
            g_strdup_printf("SHELL=/bin/sh script -qfc \"%s " NOTING_ID "\" seen >/dev/null", launchers[i]);
        g_autoptr(ran) run = watch(command, "left");
        CU_ASSERT(g_regex_match_simple(
            "\rGVT [0-9.]+  [0-9.]+%  [0-9.]+ .? ?events/s  efficiency [0-9]+%  [0-9:]+ left\033\\[K", run->output, 0,
            0));
        ASSERT_TEXT(ran_text(run, "status"), "interrupted");
    }
}

TEST(a_log_gets_plain_lines)
{
    g_autoptr(ran) run = watch("eval \"$MPIRUN -n 2 " NOTING_ID "\" 2>seen", "left");
    CU_ASSERT(g_str_has_prefix(run->output, "fedwarp: GVT ") && !strpbrk(run->output, "\r\033"));
    ASSERT_CONTAINS(run->output, "fedwarp: the run was interrupted");
}
