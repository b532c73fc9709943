/* From bytes to a model: read each module, merge them, fill in the standard's, make the views, and check. */
#include "fom/check.h"
#include "fom/copy.h"
#include "fom/merge.h"
#include "fom/read.h"
#include "fom/views.h"

static void add_module(fom_model *model, fom_entry *root)
{
    settle_module(root);
    separate_notes(model->root, root);
    merge_entries(model->root, root);
}

static bool supplies_management(const fom_model *model)
{
    const fom_entry *manager = entry_find(entry_rows(fom_table(model, "objects")), "objectClass", "HLAmanager");
    return entry_find(entry_find(manager, "objectClass", "HLAfederate"), "attribute", "HLAfederateHandle");
}

/* A model that extends another has the same predefined module, or handles would be lost. */
static void add_standard(fom_model *model, const fom_model *base)
{
    model->standard = base ? base->standard : model->rules;
    model->has_standard_management = base ? base->has_standard_management : !supplies_management(model);
    merge_entries(model->root, read_standard(model, model->standard, model->has_standard_management));
}

static fom_model *build(const fom_model *base, const fom_source *modules, size_t count, char **error)
{
    fom_model *model = base ? model_copy(base, false) : model_new();

    /* One module of 2025 brings that edition's rules for all, so none is merged before all are read. */
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (size_t i = 0; i < count && !model->failure; i++) {
        fom_entry *root = read_module(model, &modules[i]);
        model->rules = MAX(model->rules, root->module->about.edition);
        g_ptr_array_add(roots, root);
    }
    for (guint i = 0; i < roots->len && !model->failure; i++)
        add_module(model, roots->pdata[i]);
    if (!model->failure) {
        add_standard(model, base);
        view_tables(model, base);
        view_classes(model, base);
    }
    if (!model->failure)
        view_types(model);
    if (!model->failure) {
        check_entries(model->root);
        return model;
    }
    *error = g_steal_pointer(&model->failure);
    fom_free(model);
    return NULL;
}

fom_model *fom_inspect(const fom_source *modules, size_t count, char **error)
{
    return build(NULL, modules, count, error);
}

fom_model *fom_extend(const fom_model *base, const fom_source *modules, size_t count, char **error)
{
    fom_model *model = build(base, modules, count, error);
    const fom_finding *fatal = model ? model_first_finding(model, 0, FOM_FATAL) : NULL;
    if (!fatal)
        return model;
    *error = g_strdup(fatal->message);
    fom_free(model);
    return NULL;
}

fom_model *fom_load(const fom_source *modules, size_t count, char **error)
{
    return fom_extend(NULL, modules, count, error);
}
