#include "engine/node_memory.h"
#include "tests/support/command.h"
#include "tests/support/suite.h"

TEST(runs_in_one_process_are_equal_and_leave_nothing_behind)
{
    static const char *const models[] = {"airspace", TEST_PLUGIN("containers")};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(ran) command = run_fedwarp(0, "%s --end 20", models[i]);
        /* glibc counts what waits in its caches as in use. */
        g_autoptr(ran) host = run_shell("GLIBC_TUNABLES=glibc.malloc.tcache_count=0 $MPIRUN -n 3 " FEDWARP_BUILD
                                        "/tests/embedded-host %s",
                                        models[i]);
        const char *digest = ran_text(command, "digest");
        g_autofree char *expected = g_strdup_printf("0 %s\n0 %s\n0 %s\nsteady\n", digest, digest, digest);
        ASSERT_TEXT(host->output, expected);
    }
}

static size_t memory_with(const char *groups, const char *files)
{
    g_autofree char *root = g_dir_make_tmp("fedwarp-test-XXXXXX", NULL);
    g_autoptr(ran) made =
        run_shell("cd %s && mkdir -p proc/self sys/fs/cgroup/{,memory/}job/step && printf '%s' >proc/self/cgroup\n"
                  "cd sys/fs/cgroup && %s",
                  root, groups, files);
    CU_ASSERT_EQUAL(made->status, 0);
    size_t bytes = node_memory_bytes(root);
    ran_free(run_shell("rm -r %s", root));
    return bytes;
}

TEST(a_cgroup_or_its_ancestor_limits_the_memory)
{
    CU_ASSERT_EQUAL(memory_with("0::/job/step\\n", "echo max >job/step/memory.max; echo 5000000 >job/memory.max"),
                    5000000);
    CU_ASSERT_EQUAL(
        memory_with("3:cpu:/\\n2:memory:/job/step\\n", "echo 7000000 >memory/job/step/memory.limit_in_bytes"), 7000000);
    CU_ASSERT(memory_with("0::/\\n", "true") > 100000000);
}
