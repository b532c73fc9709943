/* `fedwarp fom`, run as a user runs it, in the folder of the samples. */
#include "tests/fom/support.h"

#include <jansson.h>
#include <sys/wait.h>

/* Returns the output. `complaint` must be in what goes to stderr, which is otherwise empty. */
static char *run(const char *arguments, int expected_status, const char *complaint)
{
    g_autofree char *line = g_strconcat("fedwarp fom ", arguments, NULL), *errors = NULL;
    g_auto(GStrv) argv = NULL;
    REQUIRE(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_free(argv[0]);
    argv[0] = g_strdup(FOM_COMMAND);
    char *output;
    int status;
    REQUIRE(g_spawn_sync(FOM_TEST_DATA, argv, NULL, 0, NULL, NULL, &output, &errors, &status, NULL));
    CU_ASSERT(WIFEXITED(status) && WEXITSTATUS(status) == expected_status);
    if (complaint) {
        ASSERT_CONTAINS(errors, complaint);
        CU_ASSERT(g_str_has_prefix(errors, "fedwarp: "));
    } else {
        ASSERT_TEXT(errors, "");
    }
    return output;
}

static void assert_prints(const char *arguments, const char *part)
{
    g_autofree char *output = run(arguments, 0, NULL);
    ASSERT_CONTAINS(output, part);
}

TEST(info_counts_what_the_files_declare)
{
    g_autofree char *output = run("info fleet-2010.xml extension-2025.xml --json -", 0, NULL);
    json_t *record = json_loads(output, 0, NULL);
    json_t *expected = json_pack("{si si si si si si}", "object_classes", 3, "attributes", 5, "interaction_classes", 2,
                                 "parameters", 1, "dimensions", 3, "datatypes", 4);
    const char *key;
    json_t *count;
    json_object_foreach(expected, key, count)
        ASSERT_TEXT(json_equal(json_object_get(record, key), count) ? key : output, key);
    json_decref(expected);
    json_decref(record);
    assert_prints(
        "info fleet.omt",
        "fleet.omt: edition 1.3-omt, type \"FOM\", name \"Fleet\", version \"1.2\"\n       2 object classes\n");
    assert_prints("info extension-2025.xml", "2 attributes");
}

TEST(tree_shows_classes_and_members)
{
    assert_prints("tree fleet-2010.xml",
                  "HLAobjectRoot\n  Ship\n    - Position: Point  [TimeStamp, HLAbestEffort]  in Sea.X, Sea.Y\n");
    assert_prints("tree --classes fleet.fed", "HLAobjectRoot\n  Ship\n    Tanker\nHLAinteractionRoot\n  Hail\n");
    assert_prints("tree --all fleet.fed", "HLAmanager");
}

TEST(check_fails_on_errors_only)
{
    assert_prints("check fleet-2010.xml extension-2025.xml", "0 errors, 0 warnings\n");
    assert_prints("check --quiet types.xml", "0 errors, 1 warning\n");
    assert_prints("check fleet-2010.xml --som fleet.fed", "0 errors");
    g_free(run("check extension-2025.xml", 1, "error: extension-2025.xml:9: directedInteraction"));
    g_free(run("check fleet-2010.xml --som types.xml", 1, "error: types.xml:5: objectClass Probe is not in the FOM"));
}

TEST(merge_convert_and_header_write_their_files)
{
    assert_prints("convert fleet.fed", "IEEE1516-2010");
    assert_prints("header fleet-2010.xml --class Ship --type HLAboolean --prefix sea_", "sea_HLAboolean_HLAtrue = 1");
    g_autofree char *merged = run("merge fleet-2010.xml extension-2025.xml", 0, "warning: fleet-2010.xml:");
    g_autoptr(fom_model) model = LOAD(merged);
    CU_ASSERT(fom_module_at(model, 0)->edition == FOM_2025 && member_of(model, FOM_OBJECT, "Ship.Tanker", "Crew"));
    g_free(run("merge fleet-2010.xml fleet.omt", 1, "fleet.omt:"));
}

TEST(wrong_usage_and_failures_have_their_status)
{
    for (const char *const *wrong = TEXTS("", "paint", "info", "info --colour fleet.fed", "convert fleet.fed fleet.omt",
                                          "merge --to 2000 fleet.fed");
         *wrong; wrong++)
        g_free(run(*wrong, 2, "fedwarp: "));
    g_free(run("info absent.xml", 1, "cannot read absent.xml: No such file"));
    g_free(run("info .", 1, "cannot read .: Is a directory"));
    g_free(run("convert fleet.fed -o absent/out.xml", 1, "cannot write absent/out.xml"));
    assert_prints("--help", "convert");
    assert_prints("info --help", "fedwarp fom info [OPTION...] FILE...");
    assert_prints("check --help", "--som=FILE");
}
