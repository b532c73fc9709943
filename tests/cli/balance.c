/* Moving LPs and binding ranks, under a real launcher. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

static const json_t *field_of_rank(const ran *run, size_t rank, const char *key)
{
    return json_object_get(json_array_get(json_object_get(run->record, "by_rank"), rank), key);
}

/* All the work starts on rank 0, so whatever else the machine does, something is to be gained. */
TEST(lps_move_unless_that_is_switched_off)
{
#define LOPSIDED TEST_PLUGIN("lopsided") " --lps 512 --work 3000 --hot-share 1 --end 100"
    g_autoptr(ran) sequential = run_fedwarp(0, LOPSIDED);
    g_autoptr(ran) moving = run_fedwarp(2, LOPSIDED);
    g_autoptr(ran) staying = run_fedwarp(2, LOPSIDED " --balance off");
    ASSERT_SAME_RUN(moving, sequential);
    ASSERT_SAME_RUN(staying, sequential);
    CU_ASSERT(ran_number(moving, "moved_lps") > 0 && ran_number(moving, "lps") == 512);
    CU_ASSERT(ran_number(staying, "moves") == 0 && json_integer_value(field_of_rank(staying, 0, "lps")) == 256);
}

TEST(ranks_that_share_their_cores_are_bound_apart)
{
    static const char line[] = "$MPIRUN -n 2 --bind-to none env -u OMPI_MCA_hwloc_base_binding_policy $FEDWARP run "
                               "phold --end 1 --json record.json";
    g_autoptr(ran) bound = run_shell("%s", line);
    g_autoptr(ran) loose = run_shell("%s --bind off", line);
    bool has_cores = g_get_num_processors() >= 2;
    ASSERT_TEXT(json_string_value(field_of_rank(bound, 1, "bound_by")), has_cores ? "fedwarp" : "launcher");
    ASSERT_TEXT(json_string_value(field_of_rank(bound, 1, "host")), g_get_host_name());
    CU_ASSERT(json_equal(field_of_rank(bound, 0, "cpus"), field_of_rank(bound, 1, "cpus")) != has_cores);
    CU_ASSERT(json_equal(field_of_rank(loose, 0, "cpus"), field_of_rank(loose, 1, "cpus")));
    ASSERT_CONTAINS(ran_text(bound, "mpi"), "MPI");
}
