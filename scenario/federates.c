/* A scenario that lists `federates`. */
#include "engine/layer.h"
#include "scenario/scenario.h"

#include <fedwarp/hla.h>

static const void *type_at(const void *table, size_t index, const char **name)
{
    const hla_federate_type *type = ((const hla_federate_types *)table)->types[index];
    *name = type ? type->name : NULL;
    return type;
}

static fw_time_type time_type(const struct scenario *scenario)
{
    return ((const hla_federate_type *)scenario->items[0].type)->time_type;
}

static hla_federation *create_federation(struct document *document, const yaml_node_t *const *values)
{
    const char *name = document_text(document, values[FEDERATION], "federation");
    g_autoptr(GPtrArray) modules = document_list(document, values[FOM]);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < modules->len; i++) {
        const char *path = document_text(document, modules->pdata[i], "a FOM module");
        if (path)
            g_ptr_array_add(paths, layer_path(document->setup, path));
    }
    document_point_at(document, values[FOM] ? values[FOM] : yaml_document_get_root_node(&document->yaml));
    if (paths->len == 0 && !layer_has_fom_files(document->setup))
        fw_setup_fail(document->setup, "the scenario names no 'fom', and none was given with --fom");
    layer_set_folder(document->setup, NULL); /* these paths are whole, and those of --fom are the user's */
    return hla_create_federation_from_files(document->setup, name ? name : "federation",
                                            (const char *const *)paths->pdata, paths->len);
}

static void build(const struct scenario *scenario)
{
    struct document *document = scenario->document;
    hla_federation *federation = create_federation(document, scenario->values);
    for (size_t i = 0; i < scenario->item_count && !fw_setup_has_failed(document->setup); i++) {
        const struct item *item = &scenario->items[i];
        hla_federate_type type = *(const hla_federate_type *)item->type;
        type.pinned = item_is_pinned(document, item, type.pinned);
        void *parameters = item_parameters(document, item, type.options, type.parameters_size);
        hla_add_federates(federation, &type, item->name, item->count, parameters);
    }
}

static const fw_option item_keys[] = {COMMON_ITEM_KEYS, {0}};

const struct scenario_kind federation_kind = {.list = FEDERATES,
                                              .last_key = FOM,
                                              .item_keys = item_keys,
                                              .symbol = "hla_these_federates",
                                              .macro = "HLA_FEDERATES",
                                              .type_at = type_at,
                                              .time_type = time_type,
                                              .build = build};
