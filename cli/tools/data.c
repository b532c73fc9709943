#include "cli/tools/data.h"

#include <glib.h>

char *command_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

char *data_path(const char *name)
{
    g_autofree char *command = command_path();
    g_autofree char *path = g_build_filename(command, "..", DATA_FROM_COMMAND, name, NULL);
    return g_canonicalize_filename(path, NULL);
}
