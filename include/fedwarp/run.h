/* Running a model from a program of one's own, as the fedwarp command does. One run at a time in each process. */
#ifndef FEDWARP_RUN_H
#define FEDWARP_RUN_H

#include <fedwarp/plugin.h>
#include <mpi.h>
#include <signal.h>

typedef enum fw_mode { FW_OPTIMISTIC, FW_CONSERVATIVE, FW_SEQUENTIAL } fw_mode;
typedef enum fw_status { FW_COMPLETED, FW_FAILED, FW_DEADLOCK, FW_INTERRUPTED } fw_status;

/* Where LPs start. The first takes a graph file if there is one, or else the model's hints if it has any. */
typedef enum fw_placement {
    FW_PLACE_AUTOMATICALLY,
    FW_PLACE_IN_BLOCKS,
    FW_PLACE_ROUND_ROBIN,
    FW_PLACE_BY_HINT,
    FW_PLACE_BY_GRAPH
} fw_placement;

typedef struct fw_progress {
    fw_time_type time_type;
    fw_time gvt;
    double fraction;       /* of the way to the end time; negative if there is none */
    double first_fraction; /* where a resumed run began */
    double seconds;
    uint64_t committed_events, rolled_back_events;
} fw_progress;

/* A trace starts with these two lines, and then has a line of tab-separated values for each event. */
#define FW_TRACE_FORMAT "# fedwarp trace, format 1\n"
#define FW_TRACE_COLUMNS "time\tstage\tdepth\tsender\tnumber\treceiver\tkind\tsize\tsent\tdrawn\tdigest\n"

/* All zero gives the defaults. */
typedef struct fw_settings {
    const char *end;     /* in place of the model's */
    const char *warm_up; /* in place of the model's */
    uint64_t seed;
    bool insists_on_seed; /* a scenario's seed gives way to one that is not 0, or if this is set */
    fw_mode mode;
    const char *const *fom_files; /* in place of the model's own modules; ends with NULL */
    const char *output_file;      /* in place of standard output */
    const char *trace_file;       /* for a line about each committed event */
    const char *saves_folder;     /* for the saves of a federation; NULL is "fedwarp-saves" */
    int64_t memory_limit;      /* of each rank, in bytes; 0 is its share of three quarters of the node's or cgroup's */
    double event_timeout;      /* processor seconds after which a callback that is safe fails the run; 0 is 60 */
    double real_time;          /* units of time in a second of the wall clock; 0 is as fast as it can */
    bool check;                /* runs each event twice, on one rank, and fails at the first that differs */
    bool keeps_placement;      /* no LP moves to another rank */
    bool sends_by_mpi;         /* ranks on one node use MPI's messages too, and not memory that they share */
    int64_t window;            /* how many events a rank may run ahead of GVT; 0 tunes it */
    int64_t batch;             /* how many events a rank runs between exchanges; 0 tunes it */
    int64_t gvt_interval;      /* how many events a busy rank runs between GVT rounds; 0 tunes it */
    int64_t snapshot_interval; /* how many events an LP runs between copies of it; 0 tunes it */

    fw_placement placement;
    const char *graph_file;          /* to place by, in place of the links that the model declares */
    const char *recorded_graph_file; /* to write such a file to */

    /* With a folder, the run saves itself there: at the time `checkpoint_at` or, without that, at its end; at intervals
     * of the wall clock; whenever `*checkpoint_requests` changes on any rank; and when it is interrupted. */
    const char *checkpoint_folder, *checkpoint_at;
    double checkpoint_seconds;
    const volatile sig_atomic_t *checkpoint_requests;
    const char *const *checkpoint_notes; /* the host's own, for fw_checkpoint_notes; ends with NULL */

    /* Goes on from the checkpoint there. The set-up gets its old seed; a `seed` is for the random streams from now on.
     */
    const char *resume_folder;
    bool accepts_rebuilt; /* loads what another build of a plug-in or of the engine has saved */

    /* Called on rank 0: about ten times a second, and before the model's text goes to standard output. */
    void (*progress)(const fw_progress *progress, void *context);
    void (*before_printing)(void *context);
    void (*warn)(const char *text, void *context); /* of what went wrong and does not end the run */
    void *context;

    /* Called on every rank after the model's set-up, to add to it: see <fedwarp/gateway.h>. */
    void (*extend)(fw_setup *setup, void *extension);
    void *extension;

    /* Once this is not 0 on any rank, the run stops at the next GVT. */
    const volatile sig_atomic_t *interrupt;
} fw_settings;

/* What is counted on each rank, and whether the total is the SUM or the LARGEST. */
#define FW_FIGURES(X)                                                                 \
    X(lps, SUM)                                                                       \
    X(committed_events, SUM)                                                          \
    X(resumed_events, SUM) /* of those, before the checkpoint */                      \
    X(rolled_back_events, SUM)                                                        \
    X(rolled_back_by_stragglers, SUM) /* these four divide those */                   \
    X(rolled_back_by_cancellations, SUM)                                              \
    X(rolled_back_by_window, SUM)                                                     \
    X(rolled_back_by_stops, SUM)                                                      \
    X(rollbacks, SUM)                                                                 \
    X(abandoned_events, SUM)                                                          \
    X(memory_reliefs, LARGEST)                                                        \
    X(memory_limit_bytes, LARGEST)                                                    \
    X(unsaved_events, SUM)                                                            \
    X(snapshots, SUM)                                                                 \
    X(replayed_events, SUM)                                                           \
    X(anti_messages, SUM) /* to other ranks */                                        \
    X(remote_events, SUM)                                                             \
    X(batches_sent, SUM)                                                              \
    X(letters_passed_on, SUM)                                                         \
    X(gvt_rounds, LARGEST)                                                            \
    X(window, LARGEST) /* these three as they were at the end */                      \
    X(batch, LARGEST)                                                                 \
    X(gvt_interval, LARGEST)                                                          \
    X(microseconds_committed, SUM) /* these six divide the run's time, by sampling */ \
    X(microseconds_rolled_back, SUM)                                                  \
    X(microseconds_exchanging, SUM)                                                   \
    X(microseconds_ahead, SUM)                                                        \
    X(microseconds_without_events, SUM)                                               \
    X(microseconds_until_safe, SUM)                                                   \
    X(moves, LARGEST) /* of LPs between ranks */                                      \
    X(refused_moves, LARGEST)                                                         \
    X(moved_lps, SUM)                                                                 \
    X(balancing_microseconds, LARGEST)                                                \
    X(checkpoints, LARGEST)                                                           \
    X(failed_checkpoints, LARGEST)                                                    \
    X(checkpoint_bytes, SUM) /* of the last */                                        \
    X(checkpoint_microseconds, LARGEST)                                               \
    X(peak_memory_bytes, LARGEST)

#define FW_FIGURE_FIELD(name, combined) uint64_t name;
typedef struct fw_figures {
    FW_FIGURES(FW_FIGURE_FIELD)
} fw_figures;
#undef FW_FIGURE_FIELD

typedef struct fw_type_figures {
    char *name; /* of a type of LP */
    uint64_t lps, rollbacks, rolled_back_events;
} fw_type_figures;

/* The whole run, at a GVT round. */
typedef struct fw_sample {
    double seconds;
    fw_time gvt;
    uint64_t committed_events; /* with those that have run and may yet be rolled back */
    uint64_t rolled_back_events;
    uint64_t memory_bytes; /* of the largest rank */
} fw_sample;

enum { FW_MOST_SAMPLES = 256, FW_MOST_BLOCKS = 32 };

/* Only rank 0 gets the digest, the figures and the results. */
typedef struct fw_report {
    fw_status status;
    char *reason; /* NULL if the run completed */
    fw_time_type time_type;
    bool has_end;
    fw_time end, warm_up;
    uint64_t seed;
    fw_placement placement; /* that was chosen */
    bool shares_memory;     /* with the other ranks of its node, for events */
    fw_time reached;        /* everything before this time has committed */
    uint64_t digest;
    double setup_seconds, run_seconds;
    const char *main_loss; /* what took most of the ranks' time besides committed events; NULL on one rank */
    double main_loss_share;
    fw_figures total;
    int rank_count;
    fw_figures *ranks;
    size_t type_count, sample_count;
    fw_type_figures *types;
    fw_sample *samples;
    int block_count, ranks_in_block; /* of consecutive ranks */
    uint64_t *traffic;               /* the bytes sent, at [from * block_count + to] */
    size_t result_count;
    fw_result *results; /* by name */
} fw_report;

/* Runs the model on all ranks of `communicator`, which all call this alike. With MPI_COMM_NULL it runs in this process,
 * and makes no MPI call. `options` is the struct that the model's options describe. */
FW_API fw_report *fw_run(const fw_model *model, const void *options, const fw_settings *settings,
                         MPI_Comm communicator);
FW_API void fw_report_free(fw_report *report);

/* The notes that the checkpoint in `folder` was made with, ending with NULL. Release each, and the array, with free().
 */
FW_API char **fw_checkpoint_notes(const char *folder, char **error);

FW_API const char *fw_version(void);

#endif
