#include "cli/progress.h"

#include "cli/job.h"

#include <glib.h>
#include <stdio.h>

static const double terminal_seconds = 0.25;

/* In a log the gaps grow with the run, so a day's run leaves about 170 lines. */
static const double shortest_log_seconds = 5, longest_log_seconds = 600, log_share_of_run = 0.25;

double efficiency(uint64_t committed, uint64_t rolled_back)
{
    return rolled_back ? 100.0 * (double)committed / (double)(committed + rolled_back) : 100;
}

short_text rate_text(double rate)
{
    static const char *const prefixes[] = {"", " k", " M", " G", " T"};
    size_t power = 0;
    for (; rate >= 999.5 && power + 1 < G_N_ELEMENTS(prefixes); power++)
        rate /= 1000;
    short_text result;
    g_snprintf(result.text, sizeof result.text, "%.3g%s", rate, prefixes[power]);
    return result;
}

static void append_time_left(GString *line, const fw_progress *now)
{
    enum { MINUTE = 60, HOUR = 60 * MINUTE, TOO_LONG_TO_SAY = 1000 * HOUR };
    double done = now->fraction - now->first_fraction;
    double seconds = done > 0 ? now->seconds * (1 - now->fraction) / done : TOO_LONG_TO_SAY;
    if (seconds >= TOO_LONG_TO_SAY)
        return;
    int left = (int)(seconds + 0.5);
    g_string_append_printf(line, "  %d:%02d:%02d left", left / HOUR, left % HOUR / MINUTE, left % MINUTE);
}

void progress_show(const fw_progress *now, void *context)
{
    struct progress *progress = context;
    double gap = progress->on_terminal
                     ? terminal_seconds
                     : CLAMP(log_share_of_run * now->seconds, shortest_log_seconds, longest_log_seconds);
    double elapsed = now->seconds - progress->last.seconds;
    if (elapsed < gap)
        return;

    g_autoptr(GString) line = g_string_new(progress->on_terminal ? "\r" : "fedwarp: ");
    if (now->time_type == FW_INT64)
        g_string_append_printf(line, "GVT %s", fw_time_to_text(now->time_type, now->gvt).text);
    else
        g_string_append_printf(line, "GVT %.6g", now->gvt.real);
    if (now->fraction >= 0)
        g_string_append_printf(line, "  %.1f%%", 100 * now->fraction);
    double events = MAX((double)now->committed_events - (double)progress->last.committed_events, 0);
    g_string_append_printf(line, "  %s events/s  efficiency %.0f%%", rate_text(events / elapsed).text,
                           efficiency(now->committed_events, now->rolled_back_events));
    append_time_left(line, now);
    (void)fputs(g_string_append(line, progress->on_terminal ? "\033[K" : "\n")->str, stderr);
    progress->is_showing = progress->on_terminal;
    progress->last = *now;
}

void progress_clear(void *context)
{
    struct progress *progress = context;
    if (progress->is_showing)
        (void)fputs("\r\033[K", stderr);
    progress->is_showing = false;
}

void progress_warn(const char *text, void *context)
{
    progress_clear(context);
    complain(text);
}
