#include "fom/copy.h"

#include <string.h>

typedef struct copier {
    fom_model *model;
    GHashTable *modules; /* from the original's to the copy's */
    bool with_predefined;
} copier;

static module *copy_module(copier *job, const module *original)
{
    module *copy = g_hash_table_lookup(job->modules, original);
    if (!copy) {
        copy = model_new_module(job->model, original->about.name, original->about.edition);
        copy->predefined = original->predefined;
        g_hash_table_insert(job->modules, (void *)original, copy);
    }
    return copy;
}

static const char *copy_text(copier *job, const char *text)
{
    return text ? arena_copy(&job->model->memory, text, strlen(text)) : NULL;
}

/* Copies `first` and the entries after it into `parent`. */
static void copy_entries(copier *job, fom_entry *parent, const fom_entry *first)
{
    for (const fom_entry *original = first; original; original = original->next) {
        if (original->module->predefined && !job->with_predefined)
            continue;
        fom_entry *copy = entry_add(parent, original->rule, original->line);
        copy->module = copy_module(job, original->module);
        copy->text = copy_text(job, original->text);
        copy->notes = copy_text(job, original->notes);
        if (rule_repeats(copy->rule) && !(copy->rule->flags & RULE_UNNAMED))
            index_add(copy);
        copy_entries(job, copy, original->columns);
        copy_entries(job, copy, original->rows);
    }
}

fom_model *model_copy(const fom_model *original, bool with_predefined)
{
    g_autoptr(GHashTable) modules = g_hash_table_new(NULL, NULL);
    copier job = {model_new(), modules, with_predefined};
    job.model->rules = original->rules;
    copy_entries(&job, job.model->root, original->root->columns);
    for (guint i = 0; i < original->modules->len; i++) {
        module *copy = copy_module(&job, original->modules->pdata[i]);
        g_ptr_array_add(job.model->modules, copy);
        const fom_entry *identification = fom_module_at(original, i)->identification;
        if (!identification)
            continue;
        fom_entry *table = entry_add(entry_new_root(copy), identification->rule, identification->line);
        copy_entries(&job, table, identification->columns);
        copy_entries(&job, table, identification->rows);
        copy->about.identification = table;
    }
    return job.model;
}
