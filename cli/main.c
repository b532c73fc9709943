#include "cli/commands.h"
#include "cli/fom/command.h"

#include <fcntl.h>
#include <fedwarp/run.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static const struct command {
    const char *name, *summary;
    int (*on_all_ranks)(const struct job *job, char **argv);
    int (*on_one_rank)(int argc, char **argv);
} commands[] = {
    {"run", "Run a model, a plug-in or a scenario", .on_all_ranks = command_run},
    {"diff", "Name the first difference between two traces", .on_one_rank = command_diff},
    {"models", "List the models that can be run by name", .on_one_rank = command_models},
    {"fom", "Inspect, check, merge and convert object models, or write C for them", .on_one_rank = command_fom},
};

static void print_usage(FILE *to)
{
    (void)fputs("Usage: [mpirun -n N] fedwarp COMMAND [ARGUMENT...]\n\n"
                "Optimistic parallel simulation, with the HLA services.\n\nCommands:\n",
                to);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        (void)fprintf(to, "  %-8s %s\n", commands[i].name, commands[i].summary);
    (void)fputs("\n`fedwarp COMMAND --help` says more. `fedwarp --version` prints the version.\n", to);
}

static int without_command(const char *word)
{
    if (!word) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (asks_for_help(word) || g_str_equal(word, "help")) {
        print_usage(stdout);
    } else if (g_str_equal(word, "--version")) {
        printf("fedwarp %s\n", fw_version());
    } else {
        g_autofree char *message = g_strdup_printf("'%s' is not a command; see `fedwarp --help`", word);
        complain(message);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}

static int dispatch(const struct job *job, int argc, char **argv)
{
    for (const struct command *command = commands; argc > 0 && command < commands + G_N_ELEMENTS(commands); command++) {
        if (strcmp(argv[0], command->name) != 0)
            continue;
        if (command->on_all_ranks)
            return command->on_all_ranks(job, argv);
        return job->rank == 0 ? command->on_one_rank(argc, argv) : EXIT_SUCCESS;
    }
    return job->rank == 0 ? without_command(argc > 0 ? argv[0] : NULL) : EXIT_SUCCESS;
}

/* A file opened later would take the number of a standard stream that is closed, and get its text. Writes to these
 * fail. */
static void occupy_closed_streams(void)
{
    int file;
    do
        file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    struct job job = job_begin(&argc, &argv);
    int status = dispatch(&job, argc - 1, argv + 1);
    (void)fflush(stdout);
    job_end(&job);
    return status;
}
