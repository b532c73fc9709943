/* A scenario that lists `federates`. */
#include "engine/layer.h"
#include "scenario/changes.h"
#include "scenario/saves.h"
#include "scenario/scenario.h"

#include <fedwarp/hla_outside.h>

static const void *type_at(const void *table, size_t index, const char **name)
{
    const hla_federate_type *type = ((const hla_federate_types *)table)->types[index];
    *name = type ? type->name : NULL;
    return type;
}

static fw_time_type time_type(const struct scenario *scenario)
{
    for (size_t i = 0; i < scenario->item_count; i++) {
        const hla_federate_type *type = scenario->items[i].type;
        if (!type->is_observer)
            return type->time_type;
    }
    return FW_FLOAT64;
}

/* The paths of a list, followed by NULL. */
static GPtrArray *read_paths(struct document *document, const yaml_node_t *list, const char *what)
{
    g_autoptr(GPtrArray) nodes = document_list(document, list);
    GPtrArray *paths = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        const char *path = document_text(document, nodes->pdata[i], what);
        if (path)
            g_ptr_array_add(paths, (void *)path);
    }
    g_ptr_array_add(paths, NULL);
    document_point_at(document, list);
    return paths;
}

static hla_federation *create_federation(struct document *document, const yaml_node_t *const *values)
{
    const char *name = document_name(document, values[FEDERATION], "federation");
    document_point_at(document, yaml_document_get_root_node(&document->yaml));
    g_autoptr(GPtrArray) paths = read_paths(document, values[FOM], "a FOM module");
    if (layer_has_fom_files(document->setup))
        layer_set_folder(document->setup, NULL); /* the paths of --fom count from where the user is */
    else if (!paths->pdata[0])
        fw_setup_fail(document->setup, "the scenario names no 'fom', and none was given with --fom");
    hla_federation *federation = hla_create_federation_from_files(document->setup, name ? name : "federation",
                                                                  (const char *const *)paths->pdata, paths->len - 1);
    layer_set_folder(document->setup, document->folder);
    return federation;
}

/* NULL if the item has none. Items that name the same files share one SOM, by way of `loaded`. */
static const fom_model *load_som(struct document *document, const struct item *item, hla_federation *federation,
                                 GHashTable *loaded)
{
    g_autoptr(GPtrArray) paths = read_paths(document, item->values[SOM], "a SOM module");
    if (!paths->pdata[0])
        return NULL;
    char *files = g_strjoinv("\n", (char **)paths->pdata);
    const fom_model *som = g_hash_table_lookup(loaded, files);
    if (!som)
        som = hla_load_som_from_files(federation, (const char *const *)paths->pdata, paths->len - 1);
    g_hash_table_insert(loaded, files, (void *)som);
    return som;
}

static void await_outside_federates(struct document *document, const yaml_node_t *list, hla_federation *federation)
{
    g_autoptr(GPtrArray) nodes = document_list(document, list);
    for (guint i = 0; i < nodes->len; i++) {
        const char *name = document_name(document, nodes->pdata[i], "an outside federate");
        hla_await_outside_federate(federation, name ? name : "");
    }
}

static const fw_option item_keys[] = {COMMON_ITEM_KEYS, {"som"}, {"stack-size", FW_BYTES}, {0}};

static void build(const struct scenario *scenario)
{
    struct document *document = scenario->document;
    hla_federation *federation = create_federation(document, scenario->values);
    changes_apply(scenario, hla_federation_change_fom(federation));
    saves_schedule(scenario, federation);
    await_outside_federates(document, scenario->values[OUTSIDE], federation);
    g_autoptr(GHashTable) soms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < scenario->item_count && !fw_setup_has_failed(document->setup); i++) {
        const struct item *item = &scenario->items[i];
        hla_federate_type type = *(const hla_federate_type *)item->type;
        type.pinned = item_is_pinned(document, item, type.pinned);
        int64_t stack_size = (int64_t)type.stack_size;
        document_set_option(document, item->values[STACK_SIZE], &item_keys[STACK_SIZE], &stack_size);
        type.stack_size = (size_t)stack_size;
        const fom_model *som = load_som(document, item, federation, soms);
        void *parameters = item_parameters(document, item, type.options, type.parameters_size);
        hla_add_federates_with_som(federation, &type, item->name, item->count, parameters, som);
    }
}

const struct scenario_kind federation_kind = {.list = FEDERATES,
                                              .last_key = INTERACTIONS,
                                              .item_keys = item_keys,
                                              .symbol = "hla_these_federates",
                                              .macro = "HLA_FEDERATES",
                                              .type_at = type_at,
                                              .time_type = time_type,
                                              .build = build};
