/* `fedwarp resume` is `fedwarp run` with the words that the checkpoint has kept, in the directory that it was made in.
 */
#include "cli/commands.h"
#include "cli/help.h"

#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "Usage: [mpirun -n N] fedwarp resume DIR [OPTION...]\n\n"
    "Goes on from the checkpoint in DIR, on any number of ranks, and saves there again.\n"
    "It takes the options of `fedwarp run`, such as a later --end. With --seed it branches: the random\n"
    "streams change from there on, and the checkpoint and the first run's files are left alone.\n";

/* Options that suit one job and not the next, and those that name what a branch must not write to. */
static const char *const never_kept[] = {
    "seed",         "mode",          "memory-limit",      "check",   "quiet",      "balance",   "bind",
    "window",       "batch",         "snapshot-interval", "rebuilt", "checkpoint", "placement", "graph",
    "record-graph", "shared-memory", "gvt-interval",      NULL};
static const char *const not_in_branches[] = {"json", "output", "trace", "checkpoint-at", "checkpoint-every", NULL};

struct request {
    const char *folder;
    GPtrArray *words;
    bool wants_help, is_branch, has_fom;
};

static const fw_option *engine_option(const char *word)
{
    g_autofree char *name = is_option(word) ? g_strndup(word + 2, strcspn(word + 2, "=")) : NULL;
    return name ? fw_option_find(engine_options, name) : NULL;
}

static bool names_path(const fw_option *option, const char *value)
{
    const char *placeholder = help_placeholder(option);
    return *value && strcmp(value, "-") != 0 && (g_str_equal(placeholder, "FILE") || g_str_equal(placeholder, "DIR"));
}

/* Returns the words after the option's. A path is made whole, since the directory is about to change. */
static char **take_option(struct request *request, char **words)
{
    const fw_option *option = engine_option(*words);
    const char *word = *words, *equals = strchr(word, '=');
    const char *value = equals ? equals + 1
                        : takes_as_value(option ? option : engine_options, words[1]) ? *++words
                                                                                     : NULL;
    g_autofree char *whole = option && value && names_path(option, value) ? g_canonicalize_filename(value, NULL) : NULL;
    g_ptr_array_add(request->words,
                    value ? g_strdup_printf("%.*s=%s", (int)strcspn(word, "="), word, whole ? whole : value)
                          : g_strdup(word));
    request->is_branch |= option && g_str_equal(option->name, "seed");
    request->has_fom |= option && g_str_equal(option->name, "fom");
    return words + 1;
}

static char *parse(struct request *request, char **words)
{
    while (*words) {
        if (asks_for_help(*words)) {
            request->wants_help = true;
            return NULL;
        }
        if (is_option(*words))
            words = take_option(request, words);
        else if (request->folder || **words == '-')
            return g_strdup_printf("unexpected argument '%s'; options start with --", *words);
        else
            request->folder = *words++;
    }
    return request->folder ? NULL : g_strdup("name the folder of the checkpoint to resume from");
}

static bool is_kept(const struct request *request, const char *word)
{
    const fw_option *option = engine_option(word);
    return !option || !(g_strv_contains(never_kept, option->name) ||
                        (request->is_branch && g_strv_contains(not_in_branches, option->name)) ||
                        (request->has_fom && g_str_equal(option->name, "fom")));
}

/* If the first run's directory is gone, its files may have been moved to this one. */
static int resume(const struct job *job, char **argv, struct request *request, char **notes)
{
    g_autofree char *folder = g_canonicalize_filename(request->folder, NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(argv[0]));
    for (char **word = notes + 1; *word; word++)
        if (is_kept(request, *word))
            g_ptr_array_add(words, g_strdup(*word));
    if (!request->is_branch)
        g_ptr_array_add(words, g_strconcat("--checkpoint=", folder, NULL));
    g_ptr_array_extend_and_steal(words, g_steal_pointer(&request->words));
    g_ptr_array_add(words, NULL);
    g_autofree char *error = g_file_test(notes[0], G_FILE_TEST_IS_DIR) && chdir(notes[0]) != 0
                                 ? g_strdup_printf("cannot enter %s, where the run was started", notes[0])
                                 : NULL;
    return job_agree(job, error, EXIT_FAILURE) ? EXIT_FAILURE : run_words(job, argv, (char **)words->pdata, folder);
}

int command_resume(const struct job *job, char **argv)
{
    struct request request = {.words = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *error = parse(&request, argv + 1);
    int status = job_agree(job, error, EXIT_USAGE);
    if (status == 0 && request.wants_help && job->rank == 0)
        (void)fputs(usage, stdout);
    if (status == 0 && !request.wants_help) {
        g_auto(GStrv) notes = fw_checkpoint_notes(request.folder, &error);
        if (notes && !*notes)
            error = g_strdup_printf("the checkpoint in %s was made by another program, which must resume it",
                                    request.folder);
        status = job_agree(job, error, EXIT_FAILURE);
        if (status == 0 && notes && *notes)
            status = resume(job, argv, &request, notes);
    }
    if (request.words)
        g_ptr_array_unref(request.words);
    return status;
}
