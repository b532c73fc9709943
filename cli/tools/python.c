#include "cli/job.h"
#include "cli/tools/commands.h"
#include "cli/tools/data.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

int command_in_python(int argc, char **argv)
{
    const char *chosen = g_getenv("FEDWARP_PYTHON");
    const char *python = chosen && *chosen ? chosen : PYTHON;
    g_autofree char *folder = data_path("tools"), *command = command_path();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *const start[] = {python, "-B", folder, command};
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_strv_builder_add(builder, start[i]);
    for (int i = 0; i < argc; i++)
        g_strv_builder_add(builder, argv[i]);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    execvp(python, words);

    g_autofree char *message =
        g_strdup_printf("`fedwarp %s` needs Python, and cannot run %s: %s; name another in $FEDWARP_PYTHON", argv[0],
                        python, g_strerror(errno));
    complain(message);
    return EXIT_FAILURE;
}
