#include "cli/job.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static bool is_any_set(const char *const *names)
{
    while (*names && !g_getenv(*names))
        names++;
    return *names;
}

/* Alone, MPI_Init starts a daemon, which takes longer than many runs do. srun also gives shells and lone scripts, in
 * which command after command is run, and MPI would start at most once. */
static bool was_launched(void)
{
    static const char *const by_mpirun[] = {"OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS", NULL};
    static const char *const by_any[] = {"PMIX_RANK", "PMI_RANK", "PMI_ID", "PALS_RANKID", "ALPS_APP_PE", NULL};
    const char *tasks = g_getenv("SLURM_STEP_NUM_TASKS");
    return is_any_set(by_mpirun) ||
           (g_strcmp0(tasks, "1") != 0 && (is_any_set(by_any) || (tasks && !g_getenv("SLURM_PTY_PORT"))));
}

struct job job_begin(int *argc, char ***argv)
{
    struct job job = {.communicator = MPI_COMM_NULL};
    if (was_launched()) {
        MPI_Init(argc, argv);
        job.communicator = MPI_COMM_WORLD;
        MPI_Comm_rank(job.communicator, &job.rank);
    }
    return job;
}

/* A launcher ends the job when any rank exits with an error, so none does until rank 0 has written everything. */
void job_end(const struct job *job)
{
    if (job->communicator == MPI_COMM_NULL)
        return;
    MPI_Barrier(job->communicator);
    MPI_Finalize();
}

void complain(const char *message)
{
    (void)fprintf(stderr, "fedwarp: %s\n", message);
}

int job_agree(const struct job *job, const char *error, int status)
{
    int first[] = {error ? job->rank : G_MAXINT, error ? status : 0};
    if (job->communicator != MPI_COMM_NULL)
        MPI_Allreduce(MPI_IN_PLACE, first, 1, MPI_2INT, MPI_MINLOC, job->communicator);
    if (error && first[0] == job->rank)
        complain(error);
    return first[1];
}

/* MPICH's launcher starts its ranks through a proxy. */
static long launcher_process(void)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", getppid()), *status = NULL;
    bool is_proxy = g_file_get_contents(path, &status, NULL, NULL) && strstr(status, "Name:\thydra_pmi_proxy");
    const char *parent = is_proxy ? strstr(status, "PPid:") : NULL;
    return parent ? strtol(parent + strlen("PPid:"), NULL, 10) : getppid();
}

/* A launcher gives its ranks pipes or terminals of its own, whatever it writes to itself. */
bool job_has_terminal(const struct job *job)
{
    if (g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return false;
    if (job->communicator == MPI_COMM_NULL)
        return isatty(STDERR_FILENO);
    g_autofree char *link = g_strdup_printf("/proc/%ld/fd/%d", launcher_process(), STDERR_FILENO);
    g_autofree char *target = g_file_read_link(link, NULL);
    return target && (g_str_has_prefix(target, "/dev/pts/") || g_str_has_prefix(target, "/dev/tty"));
}
