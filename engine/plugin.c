#include "engine/plugin.h"

#include "engine/guard/plugins.h"

#include <dlfcn.h>
#include <glib.h>
#include <string.h>

struct fw_plugin {
    void *handle;
    char *path;
};

static const char suffix[] = ".so";

/* The bundled models lie in a folder beside this library, in the build as when installed. */
static GStrv search_folders(void)
{
    Dl_info library;
    dladdr(suffix, &library);
    g_autofree char *beside = g_path_get_dirname(library.dli_fname);
    const char *chosen = g_getenv("FEDWARP_PATH");
    g_autofree char *folders = g_strconcat(chosen ? chosen : "", ":", beside, "/fedwarp", NULL);
    return g_strsplit(folders, ":", -1);
}

bool fw_plugin_name_is_path(const char *name)
{
    return strchr(name, '/') || g_str_has_suffix(name, suffix);
}

static char *find(const char *name, char **error)
{
    if (fw_plugin_name_is_path(name))
        return g_strconcat(strchr(name, '/') ? "" : "./", name, NULL); /* or dlopen would search the system's folders */
    g_auto(GStrv) folders = search_folders();
    for (char **folder = folders; *folder; folder++) {
        char *path = g_strconcat(*folder, "/", name, suffix, NULL);
        if (**folder && g_file_test(path, G_FILE_TEST_EXISTS))
            return path;
        g_free(path);
    }
    *error = g_strdup_printf("there is no plug-in named '%s'; `fedwarp models` lists them", name);
    return NULL;
}

fw_plugin *fw_plugin_open(const char *name, char **error)
{
    g_autofree char *path = find(name, error);
    if (!path)
        return NULL;
    void *handle = guard_load_plugin(path);
    if (!handle) {
        *error = g_strdup_printf("cannot load the plug-in %s", dlerror());
        return NULL;
    }
    fw_plugin *plugin = g_new(fw_plugin, 1);
    *plugin = (fw_plugin){handle, g_steal_pointer(&path)};
    return plugin;
}

void fw_plugin_close(fw_plugin *plugin)
{
    if (!plugin)
        return;
    guard_unload_plugin(plugin->handle);
    g_free(plugin->path);
    g_free(plugin);
}

const void *plugin_table(const fw_plugin *plugin, const char *symbol, const char *macro, char **error)
{
    const uint32_t *abi_version = dlsym(plugin->handle, symbol);
    if (!abi_version)
        *error = g_strdup_printf("the plug-in %s does not use %s", plugin->path, macro);
    else if (*abi_version != FW_ABI_VERSION)
        *error =
            g_strdup_printf("the plug-in %s was built for ABI version %u, and this fedwarp has version %u; build it "
                            "again",
                            plugin->path, *abi_version, FW_ABI_VERSION);
    else
        return abi_version;
    return NULL;
}

const fw_model *fw_plugin_model(const fw_plugin *plugin, char **error)
{
    const fw_model *model = plugin_table(plugin, "fw_this_model", "FW_MODEL", error);
    if (model && (!model->name || !model->setup)) {
        *error = g_strdup_printf("the model in %s needs a name and a setup function", plugin->path);
        return NULL;
    }
    for (const fw_option *option = model ? model->options : NULL; option && option->name; option++) {
        if (option->offset >= model->options_size || (option->type == FW_CHOICE && !option->choices)) {
            *error = g_strdup_printf("the option '%s' in %s %s", option->name, plugin->path,
                                     option->offset >= model->options_size ? "lies beyond the model's options_size"
                                                                           : "has no choices");
            return NULL;
        }
    }
    return model;
}

void fw_plugins_list(void (*visit)(const char *name, void *context), void *context)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) folders = search_folders();
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) files = g_dir_open(*folder, 0, NULL);
        for (const char *file; files && (file = g_dir_read_name(files));)
            if (g_str_has_suffix(file, suffix))
                g_hash_table_add(names, g_strndup(file, strlen(file) - strlen(suffix)));
    }
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
    for (GList *name = sorted; name; name = name->next)
        visit(name->data, context);
}
