/* `fedwarp run --help`, for the command or for a model. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/arguments.h"

void help_print(const struct arguments *arguments);

#endif
