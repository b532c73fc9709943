#include "cli/commands.h"
#include "cli/help.h"
#include "cli/layout.h"
#include "cli/progress.h"
#include "cli/record.h"
#include "cli/serve.h"
#include "cli/summary.h"

#include <errno.h>
#include <time.h>

static volatile sig_atomic_t interrupted, checkpoint_requests;

/* A later signal ends the process as usual. One that follows at once does not: `timeout` sends two. */
static void interrupt(int number)
{
    static time_t first;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!interrupted) {
        first = now.tv_sec;
    } else if (now.tv_sec > first + 1) {
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        (void)raise(number);
    }
    interrupted = number;
}

static void request_checkpoint(int number G_GNUC_UNUSED)
{
    checkpoint_requests++;
}

/* A closed pipe, or a file that reaches its limit, becomes an error from the write. */
const volatile sig_atomic_t *run_catch_signals(bool has_checkpoints)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    if (!has_checkpoints)
        return &interrupted;
    sigaction(SIGXCPU, &action, NULL);
    action.sa_handler = request_checkpoint;
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGUSR2, &action, NULL);
    return &interrupted;
}

static char *record_error(const char *path)
{
    return g_strdup_printf("cannot write the run record to %s: %s", path, g_strerror(errno));
}

static bool is_standard_output(const char *path)
{
    return g_strcmp0(path, "-") == 0;
}

static fw_report *simulate(const struct job *job, const struct arguments *arguments, const char *checkpoint,
                           fw_gateway *gateway)
{
    const struct engine_values *engine = &arguments->engine;
    struct progress progress = {.on_terminal = job_has_terminal(job)};
    fw_settings settings = {.end = engine->end,
                            .warm_up = engine->warm_up,
                            .seed = (uint64_t)engine->seed,
                            .insists_on_seed = arguments->has_seed,
                            .mode = (fw_mode)engine->mode,
                            .fom_files = (const char *const *)arguments->fom_files->pdata,
                            .output_file = is_standard_output(engine->output) ? NULL : engine->output,
                            .trace_file = is_standard_output(engine->trace) ? "/dev/stdout" : engine->trace,
                            .memory_limit = engine->memory_limit,
                            .event_timeout = engine->event_timeout,
                            .real_time = engine->real_time,
                            .saves_folder = engine->saves,
                            .check = engine->check,
                            .keeps_placement = !engine->balance,
                            .placement = (fw_placement)engine->placement,
                            .graph_file = engine->graph,
                            .recorded_graph_file =
                                is_standard_output(engine->record_graph) ? "/dev/stdout" : engine->record_graph,
                            .sends_by_mpi = !engine->shared_memory || layout_forbids_shared_memory(),
                            .gvt_interval = engine->gvt_interval,
                            .window = engine->window,
                            .batch = engine->batch,
                            .snapshot_interval = engine->snapshot_interval,
                            .checkpoint_folder = engine->checkpoint,
                            .checkpoint_at = engine->checkpoint_at,
                            .checkpoint_seconds = arguments->checkpoint_seconds,
                            .checkpoint_requests = &checkpoint_requests,
                            .checkpoint_notes = (const char *const *)arguments->words->pdata,
                            .resume_folder = checkpoint,
                            .accepts_rebuilt = engine->rebuilt,
                            .progress = engine->quiet ? NULL : progress_show,
                            .before_printing = progress_clear,
                            .warn = progress_warn,
                            .context = &progress,
                            .interrupt = run_catch_signals(engine->checkpoint)};
    if (gateway)
        fw_gateway_attach(gateway, &settings);
    fw_report *report = fw_run(arguments->model, arguments->model_values, &settings, job->communicator);
    progress_clear(&progress);
    fw_gateway_close(gateway);
    return report;
}

static int run(const struct job *job, char **argv, const struct arguments *arguments, const char *checkpoint)
{
    fw_gateway *gateway;
    if (serve_listen(job, &arguments->engine.gateway, &gateway))
        return EXIT_FAILURE;
    const char *path = job->rank == 0 ? arguments->engine.json : NULL;
    FILE *record = !path ? NULL : is_standard_output(path) ? stdout : fopen(path, "we");
    g_autofree char *error = path && !record ? record_error(path) : NULL;
    if (job_agree(job, error, EXIT_FAILURE)) {
        fw_gateway_close(gateway);
        return EXIT_FAILURE;
    }

    bool was_bound = arguments->engine.bind && layout_bind(job);
    json_auto_t *layout = layout_gather(job, was_bound);
    fw_report *report = simulate(job, arguments, checkpoint, gateway);
    if (record && !record_write(record, argv, arguments, report, layout))
        error = record_error(path);
    if (record && record != stdout && fclose(record) != 0 && !error)
        error = record_error(path);
    if (job->rank == 0 && !arguments->engine.quiet && report->run_seconds > 0)
        summary_print(arguments->target, report);
    if (job->rank == 0 && report->reason)
        complain(report->reason);
    bool completed = report->status == FW_COMPLETED;
    fw_report_free(report);
    return job_agree(job, error, EXIT_FAILURE) || !completed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int run_words(const struct job *job, char **argv, char **words, const char *checkpoint)
{
    struct arguments arguments;
    g_autofree char *error = NULL;
    int status = arguments_parse(&arguments, words, &error);
    status = job_agree(job, error, status);
    if (status == 0 && !arguments.wants_help)
        status = run(job, argv, &arguments, checkpoint);
    else if (status == 0 && job->rank == 0)
        help_print(&arguments);
    arguments_free(&arguments);
    return status;
}

int command_run(const struct job *job, char **argv)
{
    return run_words(job, argv, argv, NULL);
}
