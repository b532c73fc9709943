/* A note's label is local to its module, so two modules may use one label for different notes. */
#include "fom/merge.h"

void merge_notes(fom_entry *kept, const fom_entry *added)
{
    if (!added->notes)
        return;
    g_auto(GStrv) known = g_strsplit(kept->notes ? kept->notes : "", " ", -1),
                  labels = g_strsplit(added->notes, " ", -1);
    g_autoptr(GString) more = g_string_new(NULL);
    for (char **label = labels; *label; label++)
        if (!g_strv_contains((const char *const *)known, *label))
            g_string_append_printf(more, " %s", *label);
    if (more->len)
        entry_add_notes(kept, more->str);
}

static void relabel_references(fom_entry *first, GHashTable *new_labels)
{
    for (fom_entry *entry = first; entry; entry = entry->next) {
        if (entry->notes) {
            g_auto(GStrv) labels = g_strsplit(g_steal_pointer(&entry->notes), " ", -1);
            g_autoptr(GString) text = g_string_new(NULL);
            for (char **label = labels; *label; label++) {
                const char *changed = g_hash_table_lookup(new_labels, *label);
                g_string_append_printf(text, " %s", changed ? changed : *label);
            }
            entry_add_notes(entry, text->str);
        }
        relabel_references(entry->columns, new_labels);
        relabel_references(entry->rows, new_labels);
    }
}

void separate_notes(const fom_entry *kept, fom_entry *added)
{
    fom_model *model = added->module->model;
    const fom_entry *theirs = entry_column(kept, "notes"), *ours = entry_column(added, "notes");
    g_autoptr(GHashTable) new_labels = names_new(NULL);
    for (fom_entry *note = entry_rows(ours); note; note = note->next) {
        const char *label = note->text;
        const fom_entry *other = entry_find(theirs, "note", label);
        if (!other || g_strcmp0(entry_cell(other, "semantics"), entry_cell(note, "semantics")) == 0)
            continue;
        index_remove(note);
        do
            note->text = arena_printf(&model->memory, "%s_%u", label, ++model->relabelled_notes);
        while (entry_find(theirs, "note", note->text) || index_add(note));
        g_hash_table_insert(new_labels, (void *)label, (void *)note->text);
    }
    if (g_hash_table_size(new_labels))
        relabel_references(added->columns, new_labels);
}
