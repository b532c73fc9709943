/* The subcommands. `argv[0]` is the subcommand's name, and the result is the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/job.h"

#include <signal.h>
#include <string.h>

static inline bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int command_run(const struct job *job, char **argv);
int command_resume(const struct job *job, char **argv);
int command_diff(int argc, char **argv);
int command_models(int argc, char **argv);

/* Returns what is set when the user interrupts. */
const volatile sig_atomic_t *run_catch_signals(bool has_checkpoints);

/* Runs what `words` say, and records `argv` as the command. `checkpoint` is the folder to resume from, or NULL. */
int run_words(const struct job *job, char **argv, char **words, const char *checkpoint);

#endif
