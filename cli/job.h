/* This process's place in the job that a launcher started, if one did. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include <mpi.h>
#include <stdbool.h>

enum { EXIT_USAGE = 2 };

struct job {
    MPI_Comm communicator; /* MPI_COMM_NULL without a launcher */
    int rank;
};

struct job job_begin(int *argc, char ***argv);
void job_end(const struct job *job);

/* Prints "fedwarp: MESSAGE" as a line of standard error. */
void complain(const char *message);

/* All ranks call this. If any has an `error`, the first of them complains, and all return its `status`. Otherwise 0. */
int job_agree(const struct job *job, const char *error, int status);

/* Whether a person is watching standard error, directly or through the launcher. */
bool job_has_terminal(const struct job *job);

#endif
