/* The subcommands that write a file: merge, convert and header. */
#include "cli/fom/subcommand.h"

#include <fedwarp/fom_write.h>

#define OUTPUT_OPTION(path)                                                                            \
    {                                                                                                  \
        "output", 'o', 0, G_OPTION_ARG_FILENAME, path, "Write to this file, not to the output", "FILE" \
    }

static fom_edition latest_edition(const fom_model *model)
{
    fom_edition latest = FOM_2010;
    const fom_module *each;
    for (size_t i = 0; (each = fom_module_at(model, i)); i++)
        latest = MAX(latest, each->edition);
    return latest;
}

/* Of what a module says and the output will lack. */
static void warn_of_losses(const fom_model *model, bool needs_datatypes)
{
    const fom_finding *each;
    for (size_t i = 0; (each = fom_finding_at(model, i)); i++)
        if (needs_datatypes ? each->severity == FOM_ERROR : each->loses_content)
            fom_command_complain(FOM_COMMAND_DONE, "warning: %s", each->message);
}

static int write_xml(invocation *call, bool is_merge)
{
    g_autofree char *output = NULL, *edition = NULL;
    gboolean standalone = false;
    const GOptionEntry options[] = {
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &edition,
         "The edition: 2010, or 2025, which is the default if a file has it", "YEAR"},
        {"standalone", 0, 0, G_OPTION_ARG_NONE, &standalone, "Add the standard's predefined module and all defaults"},
        OUTPUT_OPTION(&output),
        {NULL}};
    if (!fom_command_parse(call, options))
        return FOM_COMMAND_MISUSED;
    if (edition && !g_str_equal(edition, "2010") && !g_str_equal(edition, "2025"))
        return fom_command_complain(FOM_COMMAND_MISUSED, "--to is 2010 or 2025, not \"%s\"", edition);
    if (!is_merge && call->files[1])
        return fom_command_complain(FOM_COMMAND_MISUSED, "convert takes one file; `fedwarp fom merge` takes several");

    /* One module of a set may use what the others declare. */
    g_autoptr(fom_model) model = fom_command_read(call->files, is_merge || standalone ? fom_load : fom_inspect);
    if (!model)
        return FOM_COMMAND_FAILED;
    warn_of_losses(model, false);
    fom_edition target = !edition ? latest_edition(model) : g_str_equal(edition, "2010") ? FOM_2010 : FOM_2025;
    g_autofree char *changes = NULL, *error = NULL;
    g_autofree char *text = fom_write_xml(model, target, standalone, &changes, &error);
    if (!text)
        return fom_command_complain(FOM_COMMAND_FAILED, "%s", error);
    g_auto(GStrv) lines = g_strsplit(changes ? g_strchomp(changes) : "", "\n", -1);
    for (char **line = lines; *line; line++)
        fom_command_complain(FOM_COMMAND_DONE, "warning: %s", *line);
    return fom_command_write(output, text);
}

int fom_command_merge(invocation *call)
{
    return write_xml(call, true);
}

int fom_command_convert(invocation *call)
{
    return write_xml(call, false);
}

int fom_command_header(invocation *call)
{
    g_autofree char *output = NULL, *prefix = NULL;
    g_auto(GStrv) classes = NULL, datatypes = NULL;
    const GOptionEntry options[] = {
        {"class", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &classes, "Only this class and its datatypes; repeatable", "NAME"},
        {"type", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &datatypes, "Only this datatype and its parts; repeatable", "NAME"},
        {"prefix", 0, 0, G_OPTION_ARG_FILENAME, &prefix, "Start every name with this, not with om_", "TEXT"},
        OUTPUT_OPTION(&output),
        {NULL}};
    if (!fom_command_parse(call, options))
        return FOM_COMMAND_MISUSED;
    g_autoptr(fom_model) model = fom_command_read(call->files, fom_load);
    if (!model)
        return FOM_COMMAND_FAILED;
    warn_of_losses(model, true);
    fom_header_options wanted = {prefix, (const char *const *)classes, (const char *const *)datatypes};
    g_autofree char *error = NULL, *text = fom_write_header(model, &wanted, &error);
    return text ? fom_command_write(output, text) : fom_command_complain(FOM_COMMAND_FAILED, "%s", error);
}
