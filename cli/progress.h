/* Progress on standard error: one line that is rewritten on a terminal, and a few plain lines in a log. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <fedwarp/run.h>

struct progress {
    bool on_terminal;
    bool is_showing;
    fw_progress last; /* that was shown */
};

/* For fw_settings. `context` is a struct progress. */
void progress_show(const fw_progress *now, void *context);

/* Clears the terminal's line, so that other text can follow. */
void progress_clear(void *context);

void progress_warn(const char *text, void *context);

/* The share of executed events that were not rolled back, in percent. */
double efficiency(uint64_t committed, uint64_t rolled_back);

typedef struct {
    char text[24];
} short_text;

/* As in "12.3 M". */
short_text rate_text(double rate);

#endif
