/* The public calls that only read a model. */
#include "fom/model.h"

#include <string.h>

static const void *at_handle(const GPtrArray *views, fom_handle handle)
{
    return handle >= 1 && handle <= views->len ? views->pdata[handle - 1] : NULL;
}

static const void *view_of(const fom_entry *entry)
{
    return entry ? entry->view : NULL;
}

const fom_class *fom_class_at(const fom_model *model, fom_kind kind, fom_handle handle)
{
    return at_handle(model->classes[kind], handle);
}

const fom_member *fom_member_at(const fom_model *model, fom_kind kind, fom_handle handle)
{
    return at_handle(model->members[kind], handle);
}

const fom_dimension *fom_dimension_at(const fom_model *model, fom_handle handle)
{
    return at_handle(model->dimensions, handle);
}

const fom_transportation *fom_transportation_at(const fom_model *model, fom_handle handle)
{
    return at_handle(model->transportations, handle);
}

uint32_t fom_class_count(const fom_model *model, fom_kind kind)
{
    return model->classes[kind]->len;
}

uint32_t fom_member_count(const fom_model *model, fom_kind kind)
{
    return model->members[kind]->len;
}

uint32_t fom_dimension_count(const fom_model *model)
{
    return model->dimensions->len;
}

const fom_class *fom_find_class(const fom_model *model, fom_kind kind, const char *path)
{
    const kind_words *words = &words_of_kind[kind];
    const fom_entry *found = fom_class_at(model, kind, 1)->entry;
    for (const char *step = path; found; step++) {
        char name[FOM_MAX_NAME_BYTES + 1];
        size_t length = strcspn(step, ".");
        if (length >= sizeof name)
            return NULL;
        memcpy(name, step, length);
        name[length] = '\0';
        const fom_entry *child = entry_find(found, words->class_tag, name);
        bool is_root = step == path && (strcmp(name, words->root) == 0 || strcmp(name, words->old_root) == 0);
        if (child || !is_root)
            found = child;
        step += length;
        if (!*step)
            break;
    }
    return view_of(found);
}

const fom_member *fom_find_member(const fom_class *owner, const char *name)
{
    const fom_entry *found = NULL;
    for (; owner && !found; owner = owner->parent)
        found = entry_find(owner->entry, words_of_kind[owner->kind].member_tag, name);
    return view_of(found);
}

const fom_dimension *fom_find_dimension(const fom_model *model, const char *name)
{
    return view_of(entry_find(fom_table(model, "dimensions"), "dimension", name));
}

const fom_transportation *fom_find_transportation(const fom_model *model, const char *name)
{
    return view_of(entry_find(fom_table(model, "transportations"), "transportation", name));
}

const fom_entry *fom_table(const fom_model *model, const char *tag)
{
    return entry_column(model->root, tag);
}

const fom_entry *fom_column(const fom_entry *entry, const char *tag)
{
    return entry_column(entry, tag);
}

const fom_entry *fom_find_row(const fom_entry *entry, const char *tag, const char *name)
{
    const fom_entry *row = entry_find(entry, tag, name);
    return row && entry_is(row, tag) ? row : NULL;
}

const fom_entry *fom_first_row(const fom_entry *entry)
{
    return entry_rows(entry);
}

const fom_entry *fom_first_column(const fom_entry *entry)
{
    return entry ? entry->columns : NULL;
}

const fom_entry *fom_next(const fom_entry *entry)
{
    return entry ? entry->next : NULL;
}

const char *fom_tag(const fom_entry *entry)
{
    return entry ? entry->rule->tag : NULL;
}

const char *fom_text(const fom_entry *entry)
{
    return entry_text(entry);
}

const char *fom_notes(const fom_entry *entry)
{
    return entry ? entry->notes : NULL;
}

bool fom_is_declared(const fom_entry *entry)
{
    return entry && entry->line > 0;
}

const fom_module *fom_module_at(const fom_model *model, size_t index)
{
    return index < model->modules->len ? &((const module *)model->modules->pdata[index])->about : NULL;
}

const fom_finding *fom_finding_at(const fom_model *model, size_t index)
{
    return index < model->findings->len ? &g_array_index(model->findings, fom_finding, index) : NULL;
}
