#include "engine/run.h"

#include "engine/balance/balance.h"
#include "engine/budget.h"
#include "engine/check.h"
#include "engine/checkpoint/checkpoint.h"
#include "engine/clear.h"
#include "engine/collective.h"
#include "engine/guard/guard.h"
#include "engine/meeting/meeting.h"
#include "engine/phases.h"
#include "engine/placement/graph.h"
#include "engine/placement/seating.h"
#include "engine/report.h"
#include "engine/saving.h"
#include "engine/setup.h"
#include "engine/trace.h"

#include <math.h>
#include <sys/mman.h>

const char *fw_version(void)
{
    return FEDWARP_VERSION;
}

static struct rank *rank_new(struct transport *transport, const fw_settings *settings)
{
    struct rank *rank = address_claim(zone_start(ZONE_RANK), sizeof *rank);
    if (!rank)
        g_error("out of memory");
    rank->transport = transport;
    mail_init(&rank->mail, transport, &rank->gvt);
    rank->settings = settings;
    rank->check = settings->check ? check_new() : NULL;
    rank->abandoned_at = POSITION_NEVER;
    rank->groups.uncounted_interest = POSITION_NEVER;
    rank->waiting_at = POSITION_NEVER;
    gvt_init(&rank->gvt);
    queue_init(&rank->pending);
    results_init(&rank->results);
    meetings_init(rank);
    address_plan_open();
    return rank;
}

static void rank_free(struct rank *rank)
{
    clear_traffic(rank);
    queue_destroy(&rank->pending);
    mail_destroy(&rank->mail);
    meetings_destroy(rank);
    balance_destroy(rank);
    checkpoints_destroy(rank);
    payloads_destroy(&rank->payloads);
    journal_destroy(&rank->journal);
    results_destroy(&rank->results);
    placement_destroy(&rank->placement);
    address_plan_close();
    g_free(rank->stretches.all.items);
    g_free(rank->rollbacks.items);
    g_free(rank->stale_slots.items);
    check_free(rank->check);
    g_free(rank->before_event);
    g_free(rank->spare_note);
    munmap(rank, sizeof *rank);
}

static void plan_sets(struct rank *rank)
{
    size_t largest_note = 0;
    for (uint32_t i = 0; i < rank->placement.set_count; i++) {
        struct lp_set *set = &rank->placement.sets[i];
        rank->meetings.are_possible |= set_may_meet(set);
        largest_note = MAX(largest_note, set->type.note_size);
    }
    saving_plan(rank);
    rank->spare_note = g_malloc(largest_note);
}

static void open_outputs(struct rank *rank, fw_setup *setup)
{
    if (output_open(rank, STREAM_OUTPUT, rank->settings->output_file, "", &setup->error))
        trace_open(rank, &setup->error);
    for (uint32_t i = 0; i < setup->outputs.count && !setup->error; i++)
        output_open(rank, STREAMS + i, resume_output_path(rank, setup->outputs.items[i]), "", &setup->error);
    if (!setup->error)
        recording_open(rank, &setup->error);
}

/* Files are opened last, so that a run which cannot start leaves those of an earlier run alone. */
static bool prepare(struct rank *rank, fw_setup *setup)
{
    const fw_settings *settings = rank->settings;
    budget_init(rank);
    throttle_init(&rank->throttle, settings, (uint32_t)rank->transport->ranks, rank->transport->is_crowded);
    if (setup_agree(setup))
        seating_choose(setup);
    if (!setup->error)
        placement_init(&rank->placement, setup->sets.items, setup->sets.count, rank->transport->rank,
                       rank->transport->ranks, rank->budget.limit, &setup->error);
    if (setup->placement == FW_PLACE_BY_HINT && setup_agree(setup) &&
        collective_sum(rank->transport, rank->placement.local_count) != setup->lp_count)
        fw_setup_fail(setup, "the model's hint for its placement gives an LP different places on different ranks");
    plan_sets(rank);
    rank->view.time_type = setup->time_type;
    rank->setup = setup;
    rank->outside = setup->outside;
    rank->end = setup->end;
    rank->seed = setup->seed;
    /* A lookahead lets events run for good beyond GVT, where a meeting could not undo them. */
    rank->lookahead = rank->meetings.are_possible ? fw_integer(0) : setup->lookahead;
    rank->latest_time = setup->time_type == FW_INT64 ? INT64_MAX : fw_real(INFINITY).integer;
    checkpoints_plan(rank);
    if (settings->resume_folder && setup_agree(setup))
        resume_load(rank);
    if (setup_agree(setup))
        open_outputs(rank, setup);
    return setup_agree(setup);
}

static void simulate(struct rank *rank, fw_report *report, double began)
{
    if (!rank->settings->resume_folder)
        phase_start(rank);
    rank->began = rank->last_progress = rank_seconds(rank);
    report->setup_seconds = rank->began - began;

    report->status = phase_run(rank, &report->reason);
    report->run_seconds = rank_seconds(rank) - rank->began;
    report->reached = fw_integer(MIN(rank->gvt.value.time, rank->end));
    if (report->status != FW_COMPLETED)
        return;
    report->reason = phase_finish(rank, &report->reached);
    if (report->reason)
        report->status = FW_FAILED;
}

fw_report *run_on(struct transport *transport, const fw_model *model, const void *options, const fw_settings *settings)
{
    double began = transport->seconds(transport);
    struct rank *rank = rank_new(transport, settings);
    fw_setup setup;
    setup_run(&setup, transport, model, options, settings);
    bool is_prepared = prepare(rank, &setup);

    fw_report *report = g_new0(fw_report, 1);
    report->rank_count = transport->ranks;
    report->time_type = setup.time_type;
    report->has_end = setup.end != INT64_MAX;
    report->end = fw_integer(setup.end);
    report->warm_up = fw_integer(setup.warm_up);
    report->shares_memory = transport->shares_memory;
    report->placement = setup.placement;
    report->seed = rank->seed;
    if (is_prepared) {
        guard_begin(rank);
        simulate(rank, report, began);
        guard_end(rank);
        recording_write(rank);
    } else {
        report->status = FW_FAILED;
        report->reason = g_steal_pointer(&setup.error);
        report->setup_seconds = rank_seconds(rank) - began;
    }

    output_close(rank);
    char *conflict = NULL;
    if (!report_gather(rank, report, &conflict))
        rank_break(rank, conflict);
    char *broken = collective_first_error(transport, g_steal_pointer(&rank->broken));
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
    struct transport *transport =
        ranks > 1 ? transport_mpi_new(communicator, !settings->sends_by_mpi) : transport_solo_new();
    fw_report *report = run_on(transport, model, options, settings);
    transport->destroy(transport);
    return report;
}
