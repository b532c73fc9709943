/* What a scenario's keys mean. */
#include "engine/layer.h"
#include "engine/plugin.h"
#include "scenario/document.h"

#include <fedwarp/hla.h>
#include <fedwarp/scenario.h>

enum { FEDERATION, FOM, END, FEDERATES, SCENARIO_KEYS };
static const fw_option scenario_keys[] = {{"federation"}, {"fom"}, {"end"}, {"federates"}, {0}};

enum { PLUGIN, TYPE, NAME, COUNT, PARAMETERS, ENTRY_KEYS };
static const fw_option entry_keys[] = {
    {"plugin"}, {"type"}, {"name"}, {"count", FW_INTEGER, .min = 0, .max = UINT32_MAX - 1}, {"parameters"}, {0}};

/* One item of `federates`. */
struct item {
    const yaml_node_t *node;
    const yaml_node_t *values[ENTRY_KEYS];
    const hla_federate_type *type;
};

static const hla_federate_types *open_plugin(struct document *document, const char *name)
{
    g_autofree char *beside = document_path(document, name);
    g_autofree char *error = NULL;
    fw_plugin *plugin = fw_plugin_open(fw_plugin_name_is_path(name) ? beside : name, &error);
    const hla_federate_types *types = NULL;
    if (plugin) {
        fw_setup_keep(document->setup, plugin, (void (*)(void *))fw_plugin_close);
        types = plugin_table(plugin, "hla_these_federates", "HLA_FEDERATES", &error);
    }
    if (error)
        fw_setup_fail(document->setup, "%s", error);
    return types;
}

static const hla_federate_type *find_type(struct document *document, const struct item *item)
{
    const char *plugin = document_text(document, item->values[PLUGIN], "plugin");
    if (!plugin)
        fw_setup_fail(document->setup, "this item needs a 'plugin'");
    const hla_federate_types *offered = fw_setup_has_failed(document->setup) ? NULL : open_plugin(document, plugin);
    if (!offered)
        return NULL;

    const char *wanted = document_text(document, item->values[TYPE], "type");
    g_autoptr(GString) names = g_string_new(NULL);
    for (const hla_federate_type *const *type = offered->types; *type; type++) {
        if (wanted ? g_strcmp0(wanted, (*type)->name) == 0 : !offered->types[1])
            return *type;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*type)->name);
    }
    if (wanted)
        fw_setup_fail(document->setup, "the plug-in %s has no type '%s'; it has: %s", plugin, wanted, names->str);
    else
        fw_setup_fail(document->setup, "this item needs a 'type'; the plug-in %s has: %s", plugin, names->str);
    return NULL;
}

static void *read_parameters(struct document *document, const struct item *item)
{
    const fw_option *options = item->type->options;
    void *parameters = fw_setup_allocate(document->setup, item->type->parameters_size);
    g_autofree char *error = NULL;
    if (!fw_options_init(options, parameters, &error))
        fw_setup_fail(document->setup, "%s", error);

    size_t count = 0;
    while (options && options[count].name)
        count++;
    g_autofree const yaml_node_t **values = g_new0(const yaml_node_t *, count);
    g_autofree char *what = g_strdup_printf("the parameters of %s", item->type->name);
    document_fields(document, item->values[PARAMETERS], what, options, values);
    for (size_t i = 0; i < count; i++)
        document_set_option(document, values[i], &options[i], parameters);
    return parameters;
}

static void add_federates(struct document *document, hla_federation *federation, const struct item *item)
{
    int64_t count = 1;
    document_set_option(document, item->values[COUNT], &entry_keys[COUNT], &count);
    const char *name = document_text(document, item->values[NAME], "name");
    void *parameters = read_parameters(document, item);
    document_point_at(document, item->node);
    hla_add_federates(federation, item->type, name ? name : item->type->name, count, parameters);
}

static hla_federation *create_federation(struct document *document, const yaml_node_t *const *values)
{
    const char *name = document_text(document, values[FEDERATION], "federation");
    g_autoptr(GPtrArray) modules = document_list(document, values[FOM]);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < modules->len; i++) {
        const char *path = document_text(document, modules->pdata[i], "a FOM module");
        if (path)
            g_ptr_array_add(paths, document_path(document, path));
    }
    document_point_at(document, values[FOM] ? values[FOM] : yaml_document_get_root_node(&document->yaml));
    if (paths->len == 0 && !layer_has_fom_files(document->setup))
        fw_setup_fail(document->setup, "the scenario names no 'fom', and none was given with --fom");
    return hla_create_federation_from_files(document->setup, name ? name : "federation",
                                            (const char *const *)paths->pdata, paths->len);
}

static void setup_scenario(fw_setup *setup, const void *options)
{
    struct document *document = document_load(setup, ((const fw_scenario_options *)options)->file);
    if (!document)
        return;
    const yaml_node_t *values[SCENARIO_KEYS] = {0};
    document_fields(document, yaml_document_get_root_node(&document->yaml), "the scenario", scenario_keys, values);
    g_autoptr(GPtrArray) nodes = document_list(document, values[FEDERATES]);
    if (nodes->len == 0) {
        fw_setup_fail(setup, "the scenario lists no 'federates'");
        return;
    }

    g_autofree struct item *items = g_new0(struct item, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        items[i].node = nodes->pdata[i];
        document_fields(document, items[i].node, "an item of 'federates'", entry_keys, items[i].values);
        if (!(items[i].type = find_type(document, &items[i])))
            return;
    }
    layer_set_time(setup, items[0].type->time_type, document_text(document, values[END], "end"));
    hla_federation *federation = create_federation(document, values);
    for (guint i = 0; i < nodes->len && !fw_setup_has_failed(setup); i++)
        add_federates(document, federation, &items[i]);
}

const fw_model *fw_scenario_model(void)
{
    static const fw_model model = {.abi_version = FW_ABI_VERSION,
                                   .name = "scenario",
                                   .help = "Runs the federation that a YAML file describes.",
                                   .options_size = sizeof(fw_scenario_options),
                                   .setup = setup_scenario};
    return &model;
}
