/* `fedwarp run --help`, for the command or for a model. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/arguments.h"

void help_print(const struct arguments *arguments);
void help_print_options(const char *title, const fw_option *options);

/* What stands for the option's value, such as "FILE". */
const char *help_placeholder(const fw_option *option);

#endif
