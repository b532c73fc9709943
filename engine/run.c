#include "engine/run.h"

#include "engine/collective.h"
#include "engine/report.h"
#include "engine/saving.h"
#include "engine/scheduler.h"
#include "engine/setup.h"

#include <math.h>

const char *fw_version(void)
{
    return FEDWARP_VERSION;
}

static struct rank *rank_new(struct transport *transport, const fw_settings *settings)
{
    struct rank *rank = g_new0(struct rank, 1);
    rank->transport = rank->mail.transport = transport;
    rank->mail.gvt = &rank->gvt;
    rank->settings = settings;
    rank->speculates = transport->ranks > 1; /* no straggler can reach a rank that is alone */
    rank->waiting_at = POSITION_NEVER;
    gvt_init(&rank->gvt);
    queue_init(&rank->pending);
    results_init(&rank->results);
    address_plan_open();
    return rank;
}

static bool release_event(const struct event *event, void *payloads)
{
    event_release(payloads, event);
    return true;
}

static void rank_free(struct rank *rank)
{
    for (struct lp *lp = NULL; rank->history_bytes && (lp = lp_after(&rank->placement, lp));)
        saving_free_history(rank, lp->history);
    if (rank->payloads.bytes)
        queue_sweep(&rank->pending, release_event, &rank->payloads);
    queue_destroy(&rank->pending);
    groups_destroy(rank);
    payloads_destroy(&rank->payloads);
    journal_destroy(&rank->journal);
    table_clear(&rank->tombstones, NULL);
    results_destroy(&rank->results);
    placement_destroy(&rank->placement);
    address_plan_close();
    g_free(rank->rollbacks.items);
    g_free(rank->broken);
    g_free(rank);
}

/* The output is opened last, so that a run which cannot start leaves an earlier run's file alone. */
static bool prepare(struct rank *rank, fw_setup *setup)
{
    if (!setup->error)
        placement_init(&rank->placement, setup->sets.items, setup->sets.count, rank->transport->rank,
                       rank->transport->ranks, &setup->error);
    if (setup_agree(setup))
        output_open(rank, rank->settings->output_file, &setup->error);
    for (struct lp_set *set = setup->sets.items; set != setup->sets.items + setup->sets.count; set++) {
        set->is_always_copied = set->saved_bytes <= SAVING_ALWAYS_COPIED && rank->settings->snapshot_interval <= 1;
        saving_costs_init(&set->costs);
    }
    rank->view.time_type = setup->time_type;
    rank->setup = setup;
    rank->end = setup->end;
    rank->seed = setup->seed;
    rank->lookahead = setup->lookahead;
    rank->latest_time = setup->time_type == FW_INT64 ? INT64_MAX : fw_real(INFINITY).integer;
    return setup_agree(setup);
}

static double seconds(const struct rank *rank)
{
    return rank->transport->seconds(rank->transport);
}

static void simulate(struct rank *rank, fw_report *report, double began)
{
    throttle_init(&rank->throttle, rank->settings->window, rank->settings->batch, !rank->speculates, began);
    scheduler_start(rank);
    rank->began = rank->last_progress = seconds(rank);
    report->setup_seconds = rank->began - began;

    report->status = scheduler_run(rank, &report->reason);
    report->run_seconds = seconds(rank) - rank->began;
    report->reached = fw_integer(MIN(rank->gvt.value.time, rank->end));
    if (report->status != FW_COMPLETED)
        return;
    report->reason = scheduler_finish(rank);
    report->reached = rank->end == INT64_MAX ? rank->view.now : report->reached;
    if (report->reason)
        report->status = FW_FAILED;
}

fw_report *run_on(struct transport *transport, const fw_model *model, const void *options, const fw_settings *settings)
{
    double began = transport->seconds(transport);
    struct rank *rank = rank_new(transport, settings);
    fw_setup setup;
    setup_run(&setup, transport, model, options, settings);

    fw_report *report = g_new0(fw_report, 1);
    report->rank_count = transport->ranks;
    report->time_type = setup.time_type;
    report->has_end = setup.end != INT64_MAX;
    report->end = fw_integer(setup.end);
    report->warm_up = fw_integer(setup.warm_up);
    report->seed = setup.seed;
    if (prepare(rank, &setup)) {
        simulate(rank, report, began);
    } else {
        report->status = FW_FAILED;
        report->reason = g_steal_pointer(&setup.error);
        report->setup_seconds = seconds(rank) - began;
    }

    output_close(rank);
    char *conflict = NULL;
    if (!report_gather(rank, report, &conflict))
        rank_break(rank, conflict);
    char *broken = collective_first_message(transport, (uint64_t)transport->rank, rank->broken);
    if (broken && !report->reason) {
        report->status = FW_FAILED;
        report->reason = g_steal_pointer(&broken);
    }
    g_free(broken);
    rank_free(rank);
    setup_destroy(&setup);
    return report;
}

fw_report *fw_run(const fw_model *model, const void *options, const fw_settings *settings, MPI_Comm communicator)
{
    int ranks = 1;
    if (communicator != MPI_COMM_NULL)
        MPI_Comm_size(communicator, &ranks);
    struct transport *transport = ranks > 1 ? transport_mpi_new(communicator) : transport_solo_new();
    fw_report *report = run_on(transport, model, options, settings);
    transport->destroy(transport);
    return report;
}
