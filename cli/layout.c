#include "cli/layout.h"

#include <glib.h>
#include <hwloc.h>
#include <hwloc/glibc-sched.h>

/* Ranks that have been bound have different cores, unless all of them fit on one socket. Then they are bound further.
 */
static bool all_share(MPI_Comm node, const cpu_set_t *own)
{
    cpu_set_t any = *own, all = *own;
    MPI_Allreduce(MPI_IN_PLACE, &any, sizeof any, MPI_BYTE, MPI_BOR, node);
    MPI_Allreduce(MPI_IN_PLACE, &all, sizeof all, MPI_BYTE, MPI_BAND, node);
    return CPU_EQUAL(&any, &all);
}

/* The topology has only what the cgroup allows. Restricting it to the present binding keeps to taskset's choice too. */
static bool bind_to_share(const cpu_set_t *allowed, int place, int ranks)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return false;
    hwloc_cpuset_t present = hwloc_bitmap_alloc();
    hwloc_cpuset_t *shares = g_new0(hwloc_cpuset_t, ranks);
    bool is_bound = hwloc_topology_load(topology) == 0 &&
                    hwloc_cpuset_from_glibc_sched_affinity(topology, present, allowed, sizeof *allowed) == 0 &&
                    hwloc_topology_restrict(topology, present, 0) == 0 &&
                    hwloc_distrib(topology, &(hwloc_obj_t){hwloc_get_root_obj(topology)}, 1, shares, (unsigned)ranks,
                                  INT_MAX, 0) == 0 &&
                    hwloc_set_cpubind(topology, shares[place], HWLOC_CPUBIND_PROCESS) == 0;
    if (is_bound) /* not strictly, so a full node spills over; a container may forbid it, and first touch does as well
                   */
        hwloc_set_membind(topology, shares[place], HWLOC_MEMBIND_BIND, 0);
    for (int i = 0; i < ranks; i++)
        hwloc_bitmap_free(shares[i]);
    g_free((void *)shares);
    hwloc_bitmap_free(present);
    hwloc_topology_destroy(topology);
    return is_bound;
}

static bool was_told_not_to_bind(void)
{
    return g_strcmp0(g_getenv("OMPI_MCA_hwloc_base_binding_policy"), "none") == 0 ||
           g_strcmp0(g_getenv("SLURM_CPU_BIND_TYPE"), "none") == 0;
}

/* A list that starts with ^ has those that are left out. */
bool layout_forbids_shared_memory(void)
{
    const char *chosen = g_getenv("OMPI_MCA_btl");
    return chosen && *chosen &&
           g_regex_match_simple("\\b(vader|sm|smcuda)\\b", chosen, G_REGEX_RAW, 0) == (*chosen == '^');
}

bool layout_bind(const struct job *job)
{
    if (job->communicator == MPI_COMM_NULL)
        return false;
    MPI_Comm node;
    int place, ranks;
    MPI_Comm_split_type(job->communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &ranks);
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    bool is_free = all_share(node, &allowed) && !was_told_not_to_bind();
    MPI_Comm_free(&node);
    return is_free && ranks > 1 && ranks <= CPU_COUNT(&allowed) && bind_to_share(&allowed, place, ranks);
}

struct place {
    char host[HOST_NAME_MAX + 1], cpus[64];
    bool was_bound;
};

static struct place own_place(bool was_bound)
{
    struct place place = {.was_bound = was_bound};
    g_strlcpy(place.host, g_get_host_name(), sizeof place.host);
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    for (unsigned cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed))
            hwloc_bitmap_set(cpus, cpu);
    hwloc_bitmap_list_snprintf(place.cpus, sizeof place.cpus, cpus);
    hwloc_bitmap_free(cpus);
    return place;
}

json_t *layout_gather(const struct job *job, bool was_bound)
{
    int ranks = 1;
    if (job->communicator != MPI_COMM_NULL)
        MPI_Comm_size(job->communicator, &ranks);
    struct place own = own_place(was_bound);
    struct place *all = g_new(struct place, job->rank == 0 ? ranks : 1);
    *all = own;
    if (job->communicator != MPI_COMM_NULL)
        MPI_Gather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, 0, job->communicator);
    json_t *layout = job->rank == 0 ? json_array() : NULL;
    for (int i = 0; layout && i < ranks; i++)
        json_array_append_new(layout, json_pack("{ss ss ss}", "host", all[i].host, "cpus", all[i].cpus, "bound_by",
                                                all[i].was_bound ? "fedwarp" : "launcher"));
    g_free(all);
    return layout;
}
