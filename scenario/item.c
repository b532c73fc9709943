#include "engine/layer.h"
#include "engine/plugin.h"
#include "scenario/scenario.h"

static const void *open_table(struct document *document, const struct scenario_kind *kind, const char *name)
{
    g_autofree char *beside = layer_path(document->setup, name);
    g_autofree char *error = NULL;
    fw_plugin *plugin = fw_plugin_open(fw_plugin_name_is_path(name) ? beside : name, &error);
    const void *table = NULL;
    if (plugin) {
        fw_setup_keep(document->setup, plugin, (void (*)(void *))fw_plugin_close);
        table = plugin_table(plugin, kind->symbol, kind->macro, &error);
    }
    if (error)
        fw_setup_fail(document->setup, "%s", error);
    return table;
}

static void find_type(struct document *document, const struct scenario_kind *kind, struct item *item)
{
    const char *plugin = document_name(document, item->values[PLUGIN], "plugin");
    if (!plugin)
        fw_setup_fail(document->setup, "this item needs a 'plugin'");
    const void *table = fw_setup_has_failed(document->setup) ? NULL : open_table(document, kind, plugin);
    if (!table)
        return;

    const char *wanted = document_name(document, item->values[TYPE], "type"), *unused;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; (item->type = kind->type_at(table, i, &item->type_name)); i++) {
        if (!item->type_name)
            fw_setup_fail(document->setup, "the plug-in %s has a type with no name", plugin);
        if (!item->type_name || (wanted ? strcmp(wanted, item->type_name) == 0 : !kind->type_at(table, 1, &unused)))
            return;
        g_string_append_printf(names, "%s%s", i ? ", " : "", item->type_name);
    }
    if (wanted)
        fw_setup_fail(document->setup, "the plug-in %s has no type '%s'; it has: %s", plugin, wanted, names->str);
    else
        fw_setup_fail(document->setup, "this item needs a 'type'; the plug-in %s has: %s", plugin, names->str);
}

void item_read(struct document *document, const struct scenario_kind *kind, const char *list, struct item *item)
{
    g_autofree char *what = g_strdup_printf("an item of '%s'", list);
    document_fields(document, item->node, what, kind->item_keys, item->values);
    find_type(document, kind, item);
    item->count = 1;
    document_set_option(document, item->values[COUNT], &kind->item_keys[COUNT], &item->count);
    const char *name = document_name(document, item->values[NAME], "name");
    item->name = name ? name : item->type_name;
    item->has_count = settings_apply_count(document->setup, &kind->item_keys[COUNT], item) ||
                      document_text(document, item->values[COUNT], "count");
}

bool item_is_pinned(struct document *document, const struct item *item, bool type_is_pinned)
{
    static const fw_option keys[] = {COMMON_ITEM_KEYS};
    bool pinned = type_is_pinned;
    document_set_option(document, item->values[PINNED], &keys[PINNED], &pinned);
    if (type_is_pinned && !pinned)
        fw_setup_fail(document->setup, "the type %s must be pinned", item->type_name);
    return pinned;
}

void *item_parameters(struct document *document, const struct item *item, const fw_option *options, size_t size)
{
    document_point_at(document, item->node);
    size_t count = 0;
    for (; options && options[count].name; count++)
        if (options[count].offset >= size || (options[count].type == FW_CHOICE && !options[count].choices))
            fw_setup_fail(document->setup, "the option '%s' of %s %s", options[count].name, item->type_name,
                          options[count].offset >= size ? "lies beyond its parameters_size" : "has no choices");
    void *parameters = fw_setup_allocate(document->setup, size);
    g_autofree char *error = NULL;
    if (!fw_setup_has_failed(document->setup) && !fw_options_init(options, parameters, &error))
        fw_setup_fail(document->setup, "%s", error);

    g_autofree const yaml_node_t **values = g_new0(const yaml_node_t *, count);
    g_autofree char *what = g_strdup_printf("the parameters of %s", item->type_name);
    document_fields(document, item->values[PARAMETERS], what, options, values);
    for (size_t i = 0; i < count; i++)
        document_set_option(document, values[i], &options[i], parameters);
    document_point_at(document, item->node);
    settings_apply_parameters(document->setup, item, options, parameters);
    return parameters;
}
