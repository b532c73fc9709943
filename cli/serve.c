#include "cli/serve.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/help.h"

#include <stdio.h>
#include <sys/resource.h>

struct serve_values {
    fw_gateway_options gateway;
    const char *saves;
    int64_t memory_limit;
};

static const fw_option serve_options[] = {
    {"listen", FW_TEXT, FW_GATEWAY_FIELD(0, listen), "127.0.0.1:15164", "the address; port 0 picks a free one"},
    {"saves", FW_TEXT, offsetof(struct serve_values, saves), "fedwarp-saves", "the folder for a federation's saves"},
    {"memory-limit", FW_BYTES, offsetof(struct serve_values, memory_limit), "0",
     "as in 512M; 0 is a share of the node's"},
    FW_GATEWAY_OPTIONS(0),
    {0},
};

/* Each session needs a file descriptor, and the usual limit of 1024 is only a default. */
static void allow_many_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

int serve_listen(const struct job *job, const fw_gateway_options *options, fw_gateway **gateway)
{
    g_autofree char *error = NULL;
    *gateway = options->listen ? fw_gateway_open(options, job->rank == 0, &error) : NULL;
    if (!options->listen &&
        (options->wait_for || options->tls_certificate || options->tls_key || options->password_file))
        error = g_strdup("the options for outside federates need --listen");
    if (*gateway && job->rank == 0) {
        allow_many_files();
        (void)fprintf(stderr, "fedwarp: listening on %s\n", fw_gateway_address(*gateway));
    }
    return job_agree(job, error, EXIT_FAILURE);
}

/* Moves `*words` on to the option's last. Returns NULL, or what is wrong. */
static char *parse_option(char ***words, struct serve_values *values)
{
    const char *word = **words, *equals = strchr(word, '=');
    g_autofree char *name = g_strndup(word, equals ? (size_t)(equals - word) : strlen(word));
    const fw_option *option = is_option(name) ? fw_option_find(serve_options, name + 2) : NULL;
    if (!option)
        return g_strdup_printf("'%s' is not an option; see `fedwarp serve --help`", name);
    if (!equals && !takes_as_value(option, (*words)[1]))
        return g_strdup_printf("%s needs a value", name);
    g_autofree char *cause = NULL;
    return fw_option_set(option, values, equals ? equals + 1 : *++*words, &cause)
               ? NULL
               : g_strdup_printf("%s: %s", name, cause);
}

static void warn(const char *text, void *context G_GNUC_UNUSED)
{
    complain(text);
}

int command_serve(int argc G_GNUC_UNUSED, char **argv)
{
    struct serve_values values = {0};
    g_autofree char *error = NULL;
    fw_options_init(serve_options, &values, &error);
    for (char **words = argv + 1; *words && !error; words++) {
        if (asks_for_help(*words)) {
            printf("Usage: fedwarp serve [OPTION...]\n\nA plain RTI, for federates that speak the HLA 4 Federate "
                   "Protocol. They "
                   "create, join and destroy\nfederations until it is interrupted.\n");
            help_print_options("Options", serve_options);
            return EXIT_SUCCESS;
        }
        error = parse_option(&words, &values);
    }
    const struct job alone = {MPI_COMM_NULL};
    if (job_agree(&alone, error, EXIT_USAGE))
        return EXIT_USAGE;

    fw_settings settings = {.saves_folder = values.saves,
                            .memory_limit = values.memory_limit,
                            .warn = warn,
                            .interrupt = run_catch_signals(false)};
    fw_gateway *gateway;
    if (serve_listen(&alone, &values.gateway, &gateway))
        return EXIT_FAILURE;
    fw_report *report = fw_gateway_serve(gateway, &settings);
    bool has_failed = report->status != FW_INTERRUPTED;
    if (has_failed)
        complain(report->reason);
    fw_report_free(report);
    fw_gateway_close(gateway);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
