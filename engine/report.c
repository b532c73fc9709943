#include "engine/report.h"

#include "engine/collective.h"
#include "engine/digest.h"
#include "engine/node_memory.h"

#define PART_FORMAT "(tay" PROFILE_FORMAT ")"

/* A sum, so that it does not matter which rank has which LP. */
static uint64_t digest_of_lps(const struct placement *placement)
{
    uint64_t sum = 0;
    for (const struct lp *lp = lp_after(placement, NULL); lp; lp = lp_after(placement, lp))
        sum += digest_add(lp->core.digest, &lp->id, sizeof lp->id);
    return sum;
}

static GBytes *pack_part(struct rank *rank, double run_seconds)
{
    fw_figures figures = rank->figures;
    figures.lps = rank->placement.local_count;
    figures.committed_events = rank->executed - figures.rolled_back_events;
    figures.batches_sent = rank->mail.batches_sent;
    figures.memory_limit_bytes = rank->budget.limit;
    figures.window = rank->throttle.window;
    figures.batch = rank->throttle.batch;
    figures.gvt_interval = rank->throttle.round_length;
    figures.letters_passed_on = rank->mail.letters_passed_on;
    figures.peak_memory_bytes = peak_resident_bytes();
    timesheet_fill(&rank->timesheet, run_seconds, &figures);
    figures.committed_events += figures.resumed_events;

    GVariant *fields[] = {g_variant_new_uint64(digest_of_lps(&rank->placement)),
                          g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, &figures, sizeof figures, 1),
                          profile_pack(rank)};
    g_autoptr(GVariant) part = g_variant_ref_sink(g_variant_new_tuple(fields, G_N_ELEMENTS(fields)));
    return g_variant_get_data_as_bytes(part);
}

static void add_figures(fw_figures *total, const fw_figures *part)
{
#define SUM(a, b) ((a) + (b))
#define LARGEST MAX
#define ADD_FIGURE(name, combined) total->name = combined(total->name, part->name);
    FW_FIGURES(ADD_FIGURE)
}

static void add_part(fw_report *report, GHashTable *types, int from, GBytes *bytes)
{
    g_autoptr(GVariant) part = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(PART_FORMAT), bytes, true));
    g_autoptr(GVariant) figures = NULL, profile = NULL;
    guint64 digest;
    g_variant_get(part, "(t@ay@" PROFILE_FORMAT ")", &digest, &figures, &profile);
    report->digest += digest;
    g_variant_store(figures, &report->ranks[from]);
    add_figures(&report->total, &report->ranks[from]);
    profile_merge(report, types, from, profile);
}

/* Rank 0 hands them to nobody. */
static GBytes *bytes_of_results(const struct rank *rank)
{
    if (rank->transport->rank == 0)
        return g_bytes_new(NULL, 0);
    g_autoptr(GVariant) packed = g_variant_ref_sink(results_pack(&rank->results));
    return g_variant_get_data_as_bytes(packed);
}

/* The earlier ones are the rank's own, which it has unpacked. */
static GBytes *merge_results(GBytes *earlier G_GNUC_UNUSED, GBytes *later, void *context)
{
    struct rank *rank = context;
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RESULTS_FORMAT), later, true));
    results_merge(&rank->results, rank->view.time_type, packed);
    return bytes_of_results(rank);
}

bool report_gather(struct rank *rank, fw_report *report, char **error)
{
    g_autoptr(GBytes) own = pack_part(rank, report->run_seconds);
    g_autoptr(GPtrArray) parts = collective_gather(rank->transport, own);
    g_bytes_unref(
        collective_fold(rank->transport, 0, rank->transport->ranks, bytes_of_results(rank), merge_results, rank));
    if (!parts)
        return true;

    report->ranks = g_new0(fw_figures, parts->len);
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    profile_begin_report(rank, report);
    for (guint from = 0; from < parts->len; from++)
        add_part(report, types, (int)from, parts->pdata[from]);
    timesheet_name_main_loss(report);
    return results_report(&rank->results, rank->setup, report, error);
}

void fw_report_free(fw_report *report)
{
    if (!report)
        return;
    results_free_report(report);
    profile_free_report(report);
    g_free(report->ranks);
    g_free(report->reason);
    g_free(report);
}
