/* Where a rank's time goes. The clock is read freely while the rank waits, and seldom while it works. */
#ifndef ENGINE_TIMESHEET_H
#define ENGINE_TIMESHEET_H

#include "engine/transport.h"

#include <fedwarp/run.h>

enum wait { WAIT_FOR_EVENTS, WAIT_AHEAD, WAIT_FOR_SAFETY, WAITS };

struct timesheet {
    enum wait cause; /* for which the last batch ended early */
    double waited[WAITS], exchanging;
    double mark; /* when the present turn was last timed; 0 if it is not being timed */
    bool is_waiting;
    unsigned turns;
};

/* A turn of the main loop is a batch, and then an exchange with its part of a round. */
void timesheet_end_batch(struct timesheet *sheet, struct transport *transport, bool ran_events);
void timesheet_end_exchange(struct timesheet *sheet, struct transport *transport);

/* Divides `seconds` among the figures that count microseconds, given those that count events. */
void timesheet_fill(const struct timesheet *sheet, double seconds, fw_figures *figures);

/* Sets the report's main loss from its figures. */
void timesheet_name_main_loss(fw_report *report);

#endif
