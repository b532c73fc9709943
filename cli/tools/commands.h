/* The subcommands that work from the files in share/fedwarp. `argv[0]` is the subcommand's name, and the result is the
 * exit status. */
#ifndef CLI_TOOLS_COMMANDS_H
#define CLI_TOOLS_COMMANDS_H

int command_new(int argc, char **argv);

/* Becomes the Python program of that name. Returns only if it cannot. */
int command_in_python(int argc, char **argv);

#endif
