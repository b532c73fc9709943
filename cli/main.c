#include "cli/commands.h"
#include "cli/fom/command.h"
#include "cli/serve.h"
#include "cli/tools/commands.h"

#include <fcntl.h>
#include <fedwarp/run.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static const struct command {
    const char *name, *summary;
    int (*on_all_ranks)(const struct job *job, char **argv);
    int (*on_one_rank)(int argc, char **argv);
    int (*without_mpi)(int argc, char **argv); /* even in a launcher's job */
} commands[] = {
    {"run", "Run a model, a plug-in or a scenario", .on_all_ranks = command_run},
    {"resume", "Go on from a checkpoint, on any number of ranks", .on_all_ranks = command_resume},
    {"serve", "Be a plain RTI for Java and C++ federates", .on_one_rank = command_serve},
    {"diff", "Name the first difference between two traces", .on_one_rank = command_diff},
    {"models", "List the models that can be run by name", .on_one_rank = command_models},
    {"fom", "Inspect, check, merge and convert object models, or write C for them", .on_one_rank = command_fom},
    {"new", "Start a project for a model or for federates", .on_one_rank = command_new},
    {"scale", "Run a scaling study, a parameter sweep or replications", .without_mpi = command_in_python},
    {"report", "Turn a run or a study into a page and figures", .without_mpi = command_in_python},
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

static const struct command *command_named(const char *name)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i].name))
            return &commands[i];
    return NULL;
}

static int dispatch(const struct job *job, const struct command *command, int argc, char **argv)
{
    if (command && command->on_all_ranks)
        return command->on_all_ranks(job, argv);
    if (job->rank != 0)
        return EXIT_SUCCESS;
    return command ? command->on_one_rank(argc, argv) : without_command(argv[0]);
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
    const struct command *command = command_named(argv[1]);
    if (command && command->without_mpi)
        return command->without_mpi(argc - 1, argv + 1);
    struct job job = job_begin(&argc, &argv);
    int status = dispatch(&job, command, argc - 1, argv + 1);
    (void)fflush(stdout);
    job_end(&job);
    return status;
}
