/* A CSV file with the parameters of one LP in each row. */
#ifndef SCENARIO_ROWS_H
#define SCENARIO_ROWS_H

#include <fedwarp/scenario.h>

/* Returns `*count` prepared structs of parameters, which last for the run. What a row leaves out comes from `defaults`.
 * A failure is the set-up's, and names the file and the line. */
void *rows_read(fw_setup *setup, const char *path, const fw_scenario_type *type, const void *defaults, int64_t *count);

#endif
