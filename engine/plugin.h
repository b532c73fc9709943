/* What the library itself may ask of a plug-in. */
#ifndef ENGINE_PLUGIN_H
#define ENGINE_PLUGIN_H

#include <fedwarp/plugin.h>

/* The table that the plug-in exports as `symbol`, which starts with its ABI version. `macro` is what defines it. */
const void *plugin_table(const fw_plugin *plugin, const char *symbol, const char *macro, char **error);

#endif
