/* The run record: what was run and what came of it, as JSON. */
#ifndef CLI_RECORD_H
#define CLI_RECORD_H

#include "cli/arguments.h"

#include <jansson.h>
#include <stdio.h>

/* `argv` is that of the subcommand, and ends with NULL. On failure returns false, with errno set. */
bool record_write(FILE *file, char **argv, const struct arguments *arguments, const fw_report *report, json_t *layout);

#endif
