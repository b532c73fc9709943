#include "scenario/changes.h"

#include <fedwarp/fom_federation.h>
#include <math.h>

enum { DIMENSION_NAME, UPPER_BOUND, DEFAULT_RANGE, DIMENSION_KEYS };
static const fw_option dimension_keys[DIMENSION_KEYS + 1] = {
    [DIMENSION_NAME] = {"name"},
    [UPPER_BOUND] = {"upper-bound", FW_INTEGER, .min = 1, .max = INFINITY},
    [DEFAULT_RANGE] = {"default", FW_INTEGER, .max = INFINITY},
};

enum { CHANGED_NAMES, NEW_ORDER, NEW_DIMENSIONS, CHANGE_KEYS };
static const fw_option change_keys[CHANGE_KEYS + 1] = {
    [CHANGED_NAMES] = {"name"},
    [NEW_ORDER] = {"order", FW_CHOICE, .choices = "receive|timestamp"}, /* as in fom_order */
    [NEW_DIMENSIONS] = {"dimensions"},
};
enum { SAME_ORDER = -1 };

static void set_default(struct document *document, const yaml_node_t *node, fom_model *fom, const char *name)
{
    enum { EXCLUDED, ALL };
    static const fw_option word = {"default", FW_CHOICE, .choices = "excluded|all"};
    g_autoptr(GPtrArray) parts = document_list(document, node);
    int64_t range[2] = {0};
    int choice = EXCLUDED;
    if (parts->len == 1)
        document_set_option(document, parts->pdata[0], &word, &choice);
    for (guint i = 0; parts->len == 2 && i < 2; i++)
        document_set_option(document, parts->pdata[i], &dimension_keys[DEFAULT_RANGE], &range[i]);
    if (parts->len == 0 || fw_setup_has_failed(document->setup))
        return;
    document_point_at(document, node);
    uint64_t upper = choice == ALL ? fom_find_dimension(fom, name)->upper_bound : (uint64_t)range[1];
    g_autofree char *error = NULL;
    if (parts->len > 1 && upper == 0)
        fw_setup_fail(document->setup, "a default is 'excluded', 'all', or [LOWER, UPPER] with LOWER below UPPER");
    else if (!fom_set_default_range(fom, name, (uint64_t)range[0], upper, &error))
        fw_setup_fail(document->setup, "%s", error);
}

static void add_dimension(struct document *document, const yaml_node_t *node, fom_model *fom)
{
    const yaml_node_t *values[DIMENSION_KEYS] = {0};
    document_fields(document, node, "an item of 'dimensions'", dimension_keys, values);
    const char *name = document_name(document, values[DIMENSION_NAME], "name");
    int64_t bound = 0;
    document_set_option(document, values[UPPER_BOUND], &dimension_keys[UPPER_BOUND], &bound);
    document_point_at(document, node);
    g_autofree char *error = NULL;
    if (!name || !(bound || fom_find_dimension(fom, name)))
        fw_setup_fail(document->setup, "a dimension needs a 'name' and an 'upper-bound'");
    else if (bound && !fom_add_dimension(fom, name, (uint64_t)bound, &error))
        fw_setup_fail(document->setup, "%s", error);
    else
        set_default(document, values[DEFAULT_RANGE], fom, name);
}

/* A misspelt dimension is reported at its own line, before any name is looked at. */
static GPtrArray *read_dimensions(struct document *document, const yaml_node_t *list, const fom_model *fom)
{
    g_autoptr(GPtrArray) nodes = document_list(document, list);
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        const char *name = document_name(document, nodes->pdata[i], "a dimension");
        if (name && fom_find_dimension(fom, name))
            g_ptr_array_add(names, (void *)name);
        else if (name)
            fw_setup_fail(document->setup, "neither the FOM nor the scenario's 'dimensions' has the dimension '%s'",
                          name);
    }
    return names;
}

static void change(struct document *document, const yaml_node_t *node, fom_model *fom, fom_kind kind)
{
    const char *what = kind == FOM_OBJECT ? "an item of 'attributes'" : "an item of 'interactions'";
    const yaml_node_t *values[CHANGE_KEYS] = {0};
    document_fields(document, node, what, change_keys, values);
    int order = SAME_ORDER;
    document_set_option(document, values[NEW_ORDER], &change_keys[NEW_ORDER], &order);
    g_autoptr(GPtrArray) dimensions = read_dimensions(document, values[NEW_DIMENSIONS], fom);
    g_autoptr(GPtrArray) names = document_list(document, values[CHANGED_NAMES]);
    document_point_at(document, node);
    if (names->len == 0 || (order == SAME_ORDER && dimensions->len == 0))
        fw_setup_fail(document->setup, "%s needs a 'name', and an 'order' or 'dimensions'", what);

    for (guint i = 0; i < names->len && !fw_setup_has_failed(document->setup); i++) {
        const char *name = document_name(document, names->pdata[i], "name");
        g_autofree char *error = NULL;
        if (name && order != SAME_ORDER)
            fom_set_order(fom, kind, name, (fom_order)order, &error);
        for (guint j = 0; name && !error && j < dimensions->len; j++)
            fom_use_dimension(fom, kind, name, dimensions->pdata[j], &error);
        if (error)
            fw_setup_fail(document->setup, "%s", error);
    }
}

void changes_apply(const struct scenario *scenario, fom_model *fom)
{
    struct document *document = scenario->document;
    for (enum scenario_key key = DIMENSIONS; key <= INTERACTIONS; key++) {
        g_autoptr(GPtrArray) nodes = document_list(document, scenario->values[key]);
        for (guint i = 0; i < nodes->len && !fw_setup_has_failed(document->setup); i++)
            if (key == DIMENSIONS)
                add_dimension(document, nodes->pdata[i], fom);
            else
                change(document, nodes->pdata[i], fom, key == ATTRIBUTES ? FOM_OBJECT : FOM_INTERACTION);
    }
}
