#include "engine/timesheet.h"

enum { TURNS_FOR_A_SAMPLE = 13 }; /* prime, so that it does not keep step with the rounds */

void timesheet_end_batch(struct timesheet *sheet, struct transport *transport, bool ran_events)
{
    bool was_waiting = sheet->is_waiting;
    sheet->is_waiting = !ran_events;
    if (sheet->is_waiting ? !was_waiting : ++sheet->turns % TURNS_FOR_A_SAMPLE == 0)
        sheet->mark = transport->seconds(transport);
    else if (!sheet->is_waiting)
        sheet->mark = 0;
}

void timesheet_end_exchange(struct timesheet *sheet, struct transport *transport)
{
    if (sheet->mark == 0)
        return;
    double now = transport->seconds(transport);
    if (sheet->is_waiting)
        sheet->waited[sheet->cause] += now - sheet->mark;
    else
        sheet->exchanging += TURNS_FOR_A_SAMPLE * (now - sheet->mark);
    sheet->mark = now;
}

/* Takes that many of the seconds that are left. */
static uint64_t take(double *left, double seconds)
{
    seconds = MIN(seconds, *left);
    *left -= seconds;
    return (uint64_t)(1e6 * seconds);
}

void timesheet_fill(const struct timesheet *sheet, double seconds, fw_figures *figures)
{
    figures->microseconds_without_events = take(&seconds, sheet->waited[WAIT_FOR_EVENTS]);
    figures->microseconds_ahead = take(&seconds, sheet->waited[WAIT_AHEAD]);
    figures->microseconds_until_safe = take(&seconds, sheet->waited[WAIT_FOR_SAFETY]);
    figures->microseconds_exchanging = take(&seconds, sheet->exchanging);
    double wasted = (double)(figures->rolled_back_events + figures->replayed_events);
    figures->microseconds_rolled_back =
        take(&seconds, seconds * wasted / MAX(wasted + (double)figures->committed_events, 1));
    figures->microseconds_committed = take(&seconds, seconds);
}

void timesheet_name_main_loss(fw_report *report)
{
    const fw_figures *total = &report->total;
    const struct {
        uint64_t microseconds;
        const char *name;
    } losses[] = {
        {total->microseconds_exchanging, "exchanging events and committing them"},
        {total->microseconds_rolled_back, "events that were rolled back"},
        {total->microseconds_ahead, "ranks that were ahead waiting for the slowest"},
        {total->microseconds_without_events, "ranks that had no events to run"},
        {total->microseconds_until_safe, "events waiting until they were safe"},
    };
    uint64_t all = total->microseconds_committed;
    size_t largest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++) {
        all += losses[i].microseconds;
        largest = losses[i].microseconds > losses[largest].microseconds ? i : largest;
    }
    if (report->rank_count == 1 || all == 0)
        return;
    report->main_loss = losses[largest].name;
    report->main_loss_share = (double)losses[largest].microseconds / (double)all;
}
