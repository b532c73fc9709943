/* Loading plug-ins. */
#ifndef FEDWARP_PLUGIN_H
#define FEDWARP_PLUGIN_H

#include <fedwarp/engine.h>

typedef struct fw_plugin fw_plugin;

/* `name` is a path if it holds a slash or ends in ".so". Otherwise NAME.so is looked for in the folders of
 * $FEDWARP_PATH, and then among the bundled models. */
FW_API fw_plugin *fw_plugin_open(const char *name, char **error);
FW_API void fw_plugin_close(fw_plugin *plugin);

FW_API bool fw_plugin_name_is_path(const char *name);

/* What FW_MODEL defined. */
FW_API const fw_model *fw_plugin_model(const fw_plugin *plugin, char **error);

/* Calls `visit` with each name that fw_plugin_open would find, in alphabetical order. */
FW_API void fw_plugins_list(void (*visit)(const char *name, void *context), void *context);

#endif
