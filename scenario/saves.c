#include "scenario/saves.h"

#include "engine/layer.h"

enum { LABEL, AT, EVERY, SAVE_KEYS };
static const fw_option save_keys[] = {[LABEL] = {"label"}, [AT] = {"at"}, [EVERY] = {"every"}, {0}};
static const fw_option restore_keys[] = {[LABEL] = {"label"}, [AT] = {"at"}, {0}};

/* Returns false if the node has none. */
static bool read_time(struct document *document, const yaml_node_t *node, const char *what, fw_time *time)
{
    const char *text = document_name(document, node, what);
    if (text)
        *time = layer_parse_time(document->setup, what, text);
    return text;
}

static void schedule_save(struct document *document, const yaml_node_t *node, hla_federation *federation)
{
    const yaml_node_t *values[SAVE_KEYS] = {0};
    document_fields(document, node, "an item of 'saves'", save_keys, values);
    const char *label = document_name(document, values[LABEL], "label");
    fw_time every = {0};
    bool repeats = read_time(document, values[EVERY], "every", &every);
    if (repeats && !every.integer)
        fw_setup_fail(document->setup, "'every' must be above 0");
    fw_time at = every;
    bool has_time = read_time(document, values[AT], "at", &at);
    document_point_at(document, node);
    if (!label || !(has_time || repeats))
        fw_setup_fail(document->setup, "a save needs a 'label', and an 'at' or an 'every'");
    hla_schedule_federation_save(federation, label, at, every);
}

static void schedule_restore(struct document *document, const yaml_node_t *node, hla_federation *federation)
{
    const yaml_node_t *values[SAVE_KEYS] = {0};
    bool is_mapping = node && node->type == YAML_MAPPING_NODE;
    if (is_mapping)
        document_fields(document, node, "'restore'", restore_keys, values);
    fw_time at = {0};
    read_time(document, values[AT], "at", &at);
    const char *label = document_name(document, is_mapping ? values[LABEL] : node, "the label to restore");
    document_point_at(document, node);
    if (label)
        hla_schedule_federation_restore(federation, label, at);
    else if (is_mapping)
        fw_setup_fail(document->setup, "'restore' needs a 'label'");
}

/* The restore comes first, so that a save for the same time cannot replace what it is to read. */
void saves_schedule(const struct scenario *scenario, hla_federation *federation)
{
    schedule_restore(scenario->document, scenario->values[RESTORE], federation);
    g_autoptr(GPtrArray) nodes = document_list(scenario->document, scenario->values[SAVES]);
    for (guint i = 0; i < nodes->len; i++)
        schedule_save(scenario->document, nodes->pdata[i], federation);
}
