#include "cli/summary.h"

#include "cli/progress.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

enum { MOST_RESULTS = 40, BRIEF_DIGITS = 5 };

static void append_value(GString *text, const fw_result *result)
{
    static const char *const brief[] = {"count", "mean", "min", "max", "p50", "p99", NULL};
    if (result->shape == FW_NUMBER && result->is_integer)
        g_string_append_printf(text, "%" PRId64, result->integer);
    else if (result->shape == FW_NUMBER)
        g_string_append_printf(text, "%.10g", result->real);
    else if (result->shape != FW_HISTOGRAM)
        g_string_append_printf(text, "%s of %zu row%s", result->shape == FW_TABLE ? "table" : "series",
                               result->row_count, result->row_count == 1 ? "" : "s");
    const char *separator = result->shape == FW_SERIES ? ", " : "";
    for (size_t i = 0; i < result->statistic_count; i++) {
        const fw_statistic *statistic = &result->statistics[i];
        if (!g_strv_contains(brief, statistic->name))
            continue;
        int digits = g_str_equal(statistic->name, "count") ? DBL_DIG : BRIEF_DIGITS;
        g_string_append_printf(text, "%s%s %.*g", separator, statistic->name, digits, statistic->value);
        separator = ", ";
    }
    g_string_append_c(text, '\n');
}

static void append_results(GString *text, const fw_report *report)
{
    size_t count = MIN(report->result_count, MOST_RESULTS);
    int width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, (int)strlen(report->results[i].name));
    for (size_t i = 0; i < count; i++) {
        const fw_result *result = &report->results[i];
        g_string_append_printf(text, "  %-8s %-*s  ", i == 0 ? "results" : "", width, result->name);
        append_value(text, result);
    }
    if (count < report->result_count)
        g_string_append_printf(text, "  %-8s and %zu more, in the --json record\n", "", report->result_count - count);
}

void summary_print(const char *target, const fw_report *report)
{
    const fw_figures *total = &report->total;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *memory = g_format_size_full(total->peak_memory_bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_string_append_printf(text, "%s %s time %s: %" PRIu64 " LPs on %d rank%s\n", target,
                           report->status == FW_COMPLETED ? "ran to" : "stopped at",
                           fw_time_to_text(report->time_type, report->reached).text, total->lps, report->rank_count,
                           report->rank_count == 1 ? "" : "s");
    g_string_append_printf(text, "  events   %" PRIu64 " committed, %" PRIu64 " rolled back (efficiency %.1f%%)\n",
                           total->committed_events, total->rolled_back_events,
                           efficiency(total->committed_events, total->rolled_back_events));
    g_string_append_printf(
        text, "  speed    %s events/s for %.3f s, after %.3f s of set-up\n",
        rate_text((double)(total->committed_events - total->resumed_events) / MAX(report->run_seconds, 1e-9)).text,
        report->run_seconds, report->setup_seconds);
    if (report->main_loss)
        g_string_append_printf(text, "  loss     %.0f%% of the time went on %s\n", 100 * report->main_loss_share,
                               report->main_loss);
    g_string_append_printf(text, "  memory   %s on the largest rank\n", memory);
    if (total->moves) {
        int with_lps = 0;
        for (int rank = 0; rank < report->rank_count; rank++)
            with_lps += report->ranks[rank].lps > 0;
        g_string_append_printf(text, "  balance  LPs moved %" PRIu64 " time%s, and ended on %d rank%s\n", total->moves,
                               total->moves == 1 ? "" : "s", with_lps, with_lps == 1 ? "" : "s");
    }
    if (total->checkpoints) {
        g_autofree char *size = g_format_size_full(total->checkpoint_bytes, G_FORMAT_SIZE_IEC_UNITS);
        g_string_append_printf(text, "  saved    %" PRIu64 " checkpoint%s in %.3f s, the last of %s\n",
                               total->checkpoints, total->checkpoints == 1 ? "" : "s",
                               1e-6 * (double)total->checkpoint_microseconds, size);
    }
    g_string_append_printf(text, "  digest   %016" PRIx64 "\n", report->digest);
    if (report->warm_up.integer)
        g_string_append_printf(text, "  warm-up  until time %s, left out of the results\n",
                               fw_time_to_text(report->time_type, report->warm_up).text);
    append_results(text, report);
    (void)fputs(text->str, stderr);
}
