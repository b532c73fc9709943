/* From bytes to a model: read each module, merge them, fill in the standard's, and make the views. */
#include "fom/merge.h"
#include "fom/read.h"
#include "fom/views.h"

#include <string.h>

static fom_entry *read_module(fom_model *model, const fom_source *source)
{
    module *origin = model_new_module(model, source->name, FOM_2010);
    g_ptr_array_add(model->modules, origin);
    fom_entry *root = entry_new_root(origin);
    if (source->size == 0)
        model_fail(origin, 0, "the file is empty");
    else if (source->size > FOM_MAX_MODULE_BYTES)
        model_fail(origin, 0, "the file is larger than the limit of %d MiB", FOM_MAX_MODULE_BYTES >> 20);
    else
        read_xml(root, source->bytes, source->size);
    origin->about.identification = entry_column(root, "modelIdentification");
    return root;
}

static void add_module(fom_model *model, fom_entry *root)
{
    settle_module(root);
    merge_entries(model->root, root);
}

static bool supplies_management(const fom_model *model)
{
    const fom_entry *manager = entry_find(entry_rows(fom_table(model, "objects")), "objectClass", "HLAmanager");
    return entry_find(entry_find(manager, "objectClass", "HLAfederate"), "attribute", "HLAfederateHandle");
}

static void add_standard(fom_model *model)
{
    module *origin = model_new_module(model, "the standard's module", model->standard);
    origin->predefined = true;
    fom_entry *root = entry_new_root(origin);
    read_standard(root, !supplies_management(model));
    add_module(model, root);
}

/* `copies` maps the base's modules to those of the new model. */
static void copy_entry(fom_entry *copy, const fom_entry *original, GHashTable *copies)
{
    fom_model *model = copy->module->model;
    module *origin = g_hash_table_lookup(copies, original->module);
    if (!origin) {
        origin = model_new_module(model, original->module->about.name, original->module->about.edition);
        origin->predefined = original->module->predefined;
        g_hash_table_insert(copies, original->module, origin);
    }
    copy->module = origin;
    copy->text = original->text ? arena_copy(&model->memory, original->text, strlen(original->text)) : NULL;
    copy->notes = original->notes ? arena_copy(&model->memory, original->notes, strlen(original->notes)) : NULL;
    if (rule_repeats(copy->rule) && !(copy->rule->flags & RULE_UNNAMED))
        index_add(copy);
    for (fom_entry *column = original->columns; column; column = column->next)
        copy_entry(entry_add(copy, column->rule, column->line), column, copies);
    for (fom_entry *row = entry_rows(original); row; row = row->next)
        copy_entry(entry_add(copy, row->rule, row->line), row, copies);
}

static void copy_base(fom_model *model, const fom_model *base)
{
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < base->modules->len; i++) {
        const module *original = base->modules->pdata[i];
        module *copy = model_new_module(model, original->about.name, original->about.edition);
        g_ptr_array_add(model->modules, copy);
        g_hash_table_insert(copies, (void *)original, copy);
        if (original->about.identification) {
            fom_entry *table = entry_put(entry_new_root(copy), "modelIdentification", NULL);
            copy_entry(table, original->about.identification, copies);
            copy->about.identification = table;
        }
    }
    copy_entry(model->root, base->root, copies);
    model->standard = base->standard;
}

static fom_model *build(const fom_model *base, const fom_source *modules, size_t count, char **error)
{
    fom_model *model = model_new();
    model->root = entry_new_root(model_new_module(model, "the model", FOM_2010));
    if (base)
        copy_base(model, base);

    /* One module of 2025 brings that edition's rules for all, so none is merged before all are read. */
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (size_t i = 0; i < count && !model->failure; i++) {
        fom_entry *root = read_module(model, &modules[i]);
        model->standard = MAX(model->standard, root->module->about.edition);
        g_ptr_array_add(roots, root);
    }
    for (guint i = 0; i < roots->len && !model->failure; i++)
        add_module(model, roots->pdata[i]);
    if (!model->failure) {
        add_standard(model);
        view_tables(model, base);
        view_classes(model, base);
    }
    if (!model->failure)
        return model;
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
    const fom_finding *finding;
    for (size_t i = 0; model && (finding = fom_finding_at(model, i)); i++) {
        if (finding->severity == FOM_FATAL) {
            *error = g_strdup(finding->message);
            g_clear_pointer(&model, fom_free);
        }
    }
    return model;
}

fom_model *fom_load(const fom_source *modules, size_t count, char **error)
{
    return fom_extend(NULL, modules, count, error);
}
