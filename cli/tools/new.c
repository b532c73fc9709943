/* `fedwarp new` copies the templates, with the project's name in place of NAME in their names and @NAME@ in their text.
 */
#include "cli/commands.h"
#include "cli/tools/commands.h"
#include "cli/tools/data.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

enum { LONGEST_NAME = 64 };

/* A later folder's file takes the place of an earlier one's. */
static const struct kind {
    const char *name, *target;
    const char *folders[4];
} kinds[] = {
    {"model", "build/@NAME@.so", {"common", "model"}},
    {"federate", "@NAME@.yaml", {"common", "federation", "federate"}},
    {"loop-federate", "@NAME@.yaml", {"common", "federation", "loop-federate"}},
};

/* CMake's own targets, the libraries that every plug-in links, and a template's file. */
static const char *const taken_names[] = {
    "all",        "clean",  "help", "install", "test",       "package", "package_source", "edit_cache", "rebuild_cache",
    "preinstall", "depend", "m",    "fedwarp", "federation", NULL};

static const char next_steps[] = "    cmake -S @FOLDER@ -B @FOLDER@/build && cmake --build @FOLDER@/build\n"
                                 "    ctest --test-dir @FOLDER@/build\n"
                                 "    mpirun -n 2 fedwarp run @FOLDER@/@TARGET@\n";

struct project {
    const struct kind *kind;
    const char *folder, *name;
    const char *prefix; /* of this fedwarp, for a quoted argument in CMake */
};

static char *filled_in(const char *template, const struct project *project)
{
    GString *text = g_string_new(template);
    g_string_replace(text, "@TARGET@", project->kind->target, 0);
    g_string_replace(text, "@NAME@", project->name, 0);
    g_string_replace(text, "@PREFIX@", project->prefix, 0);
    return g_string_free(text, false);
}

static bool copy_file(const char *folder, const char *file, const struct project *project, GError **error)
{
    g_autofree char *from = g_build_filename(folder, file, NULL), *template = NULL;
    if (!g_file_get_contents(from, &template, NULL, error))
        return false;
    g_autoptr(GString) name = g_string_new(file);
    g_string_replace(name, "NAME", project->name, 1);
    g_autofree char *to = g_build_filename(project->folder, name->str, NULL), *text = filled_in(template, project);
    return g_file_set_contents(to, text, -1, error);
}

static bool copy_templates(const struct project *project, GError **error)
{
    g_autofree char *templates = data_path("templates");
    for (const char *const *part = project->kind->folders; *part; part++) {
        g_autofree char *folder = g_build_filename(templates, *part, NULL);
        g_autoptr(GDir) files = g_dir_open(folder, 0, error);
        if (!files)
            return false;
        for (const char *file; (file = g_dir_read_name(files));)
            if (!copy_file(folder, file, project, error))
                return false;
    }
    return true;
}

/* Returns a message if it cannot. */
static char *write_project(const struct project *project)
{
    g_autoptr(GError) error = NULL;
    if (g_mkdir_with_parents(project->folder, 0777) != 0)
        return g_strdup_printf("cannot make the folder %s: %s", project->folder, g_strerror(errno));
    g_autoptr(GDir) present = g_dir_open(project->folder, 0, &error);
    for (const char *file; present && (file = g_dir_read_name(present));)
        if (!g_str_equal(file, ".git"))
            return g_strdup_printf("%s is not empty, so nothing was written", project->folder);
    return present && copy_templates(project, &error) ? NULL : g_strdup(error->message);
}

static char *quoted_prefix(void)
{
    g_autofree char *command = command_path();
    g_autofree char *prefix = g_canonicalize_filename("../..", command);
    g_autoptr(GRegex) special = g_regex_new("[\\\\\"$]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(special, prefix, -1, 0, "\\\\\\0", 0, NULL);
}

static void print_next_steps(const struct project *project)
{
    bool is_plain = g_regex_match_simple("^[\\w./-]+$", project->folder, G_REGEX_RAW, 0);
    g_autofree char *folder = is_plain ? g_strdup(project->folder) : g_shell_quote(project->folder);
    g_autofree char *steps = filled_in(next_steps, project);
    g_autoptr(GString) text = g_string_new(steps);
    g_string_replace(text, "@FOLDER@", folder, 0);
    printf("Wrote a %s in %s. To build, test and run it:\n\n%s", project->kind->name, folder, text->str);
}

G_GNUC_PRINTF(2, 3) static int fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    complain(message);
    return status;
}

static int make(const struct kind *kind, const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute), *prefix = quoted_prefix();
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_-]*\\z", name, G_REGEX_RAW, 0) || strlen(name) > LONGEST_NAME)
        return fail(EXIT_USAGE,
                    "'%s' cannot name a project: start with a letter, and use up to %d of A-Z, a-z, 0-9, - and _", name,
                    LONGEST_NAME);
    if (g_strv_contains(taken_names, name))
        return fail(EXIT_USAGE, "'%s' cannot name a project, since the build uses that name itself", name);

    struct project project = {kind, folder, name, prefix};
    g_autofree char *error = write_project(&project);
    if (error)
        return fail(EXIT_FAILURE, "%s", error);
    print_next_steps(&project);
    return EXIT_SUCCESS;
}

int command_new(int argc, char **argv)
{
    g_autofree char *kind = NULL;
    const GOptionEntry options[] = {
        {"kind", 0, 0, G_OPTION_ARG_FILENAME, &kind, "model (the default), federate or loop-federate", "KIND"}, {0}};
    g_set_prgname("fedwarp new");
    g_autoptr(GOptionContext) context = g_option_context_new("NAME");
    g_option_context_set_summary(context,
                                 "Writes a working project in the folder NAME: its source, a CMake file, a test that\n"
                                 "parallel equals sequential, and for federates a scenario and a FOM.");
    g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) misuse = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &misuse))
        return fail(EXIT_USAGE, "%s", misuse->message);
    if (argc != 2)
        return fail(EXIT_USAGE, "name one project to make, as in `fedwarp new traffic`");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(kinds[i].name, kind ? kind : "model"))
            return make(&kinds[i], argv[1]);
    return fail(EXIT_USAGE, "--kind: '%s' is not one of model, federate and loop-federate", kind);
}
