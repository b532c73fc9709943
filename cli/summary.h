/* The few lines that end a run, on standard error. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include <fedwarp/run.h>

void summary_print(const char *target, const fw_report *report);

#endif
