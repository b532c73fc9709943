#include "cli/fom/command.h"

#include "cli/fom/subcommand.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(invocation *);
    const char *summary;
} subcommands[] = {
    {"info", fom_command_info, "Counts what the files declare together."},
    {"tree", fom_command_tree, "Shows the classes, with their attributes and parameters."},
    {"check", fom_command_check, "Reports what is wrong with the files as one FOM, or with a SOM for it."},
    {"merge", fom_command_merge, "Merges modules into one XML file."},
    {"convert", fom_command_convert, "Writes one module as the XML of 2010 or 2025."},
    {"header", fom_command_header, "Writes C types, encoders, decoders and handle look-ups."},
};

static int print_help(void)
{
    g_autoptr(GString) text = g_string_new("Usage: fedwarp fom COMMAND [OPTION...] FILE...\n\n"
                                           "A FILE is an HLA object model: a .fed or .omt file of HLA 1.3, or the XML "
                                           "of IEEE 1516-2000, -2010 or -2025.\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
        g_string_append_printf(text, "  %-9s %s\n", subcommands[i].name, subcommands[i].summary);
    g_string_append(text, "\n`fedwarp fom COMMAND --help` lists a command's options.\n");
    return fom_command_write(NULL, text->str);
}

int command_fom(int argc, char **argv)
{
    if (argc < 2)
        return fom_command_complain(FOM_COMMAND_MISUSED, "fom needs a command (see `fedwarp fom --help`)");
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print_help();
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            invocation call = {argc - 1, argv + 1, subcommands[i].summary};
            int status = subcommands[i].run(&call);
            g_strfreev(call.files);
            return status;
        }
    }
    return fom_command_complain(FOM_COMMAND_MISUSED, "fom has no command \"%s\" (see `fedwarp fom --help`)", argv[1]);
}
