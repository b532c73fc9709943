/* What the subcommands of `fedwarp fom` share. */
#ifndef CLI_FOM_SUBCOMMAND_H
#define CLI_FOM_SUBCOMMAND_H

#include <fedwarp/fom_tables.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fom_model, fom_free)

enum { FOM_COMMAND_DONE, FOM_COMMAND_FAILED, FOM_COMMAND_MISUSED };

/* A subcommand's command line: argv[0] is its name. */
typedef struct invocation {
    int argc;
    char **argv;
    const char *summary;
    GStrv files;
} invocation;

int fom_command_info(invocation *call);
int fom_command_tree(invocation *call);
int fom_command_check(invocation *call);
int fom_command_merge(invocation *call);
int fom_command_convert(invocation *call);
int fom_command_header(invocation *call);

/* Reads the options, and the rest into `call->files`. False after a message. */
bool fom_command_parse(invocation *call, const GOptionEntry *options);

/* Prints a line that starts with "fedwarp: " to stderr, and returns `status`. */
int fom_command_complain(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `load` is fom_load or fom_inspect. NULL after a message. */
fom_model *fom_command_read(GStrv files, fom_model *(*load)(const fom_source *, size_t, char **));

/* Writes to the file, or to stdout if `path` is NULL or "-". Returns the exit status. */
int fom_command_write(const char *path, const char *text);

#endif
