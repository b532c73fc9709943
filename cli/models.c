#include "cli/commands.h"

#include <fedwarp/plugin.h>
#include <glib.h>
#include <stdio.h>

static void print_model(const char *name, void *context G_GNUC_UNUSED)
{
    g_autofree char *error = NULL;
    fw_plugin *plugin = fw_plugin_open(name, &error);
    const fw_model *model = plugin ? fw_plugin_model(plugin, &error) : NULL;
    const char *help = !model ? error : model->help ? model->help : "";
    printf("%-12s %.*s\n", name, (int)strcspn(help, "\n"), help);
    fw_plugin_close(plugin);
}

int command_models(int argc, char **argv)
{
    if (argc == 1) {
        fw_plugins_list(print_model, NULL);
        return EXIT_SUCCESS;
    }
    if (!asks_for_help(argv[1])) {
        complain("`fedwarp models` takes no arguments; `fedwarp run MODEL --help` describes one model");
        return EXIT_USAGE;
    }
    printf("Usage: fedwarp models\n\n"
           "Lists the bundled models, and the plug-ins in the folders of $FEDWARP_PATH.\n"
           "`fedwarp run MODEL --help` describes one.\n");
    return EXIT_SUCCESS;
}
