#include "fom/merge.h"
#include "fom/read.h"

#include <string.h>

static bool is_named(const fom_entry *row, const char *name)
{
    return row->text && g_ascii_strcasecmp(row->text, name) == 0;
}

/* Gives the root class its present name, and puts it above the classes that have none above them. */
static void settle_root_class(fom_entry *table, const kind_words *words)
{
    fom_entry *implied = NULL;
    for (fom_entry *next, *row = entry_take_rows(table); row; row = next) {
        next = row->next;
        if (is_named(row, words->root) || is_named(row, words->old_root)) {
            row->text = words->root;
            entry_attach(table, row);
            for (fom_entry *member = entry_rows(row); member; member = member->next)
                if (entry_is(member, "attribute") &&
                    (is_named(member, PRIVILEGE) || is_named(member, "privilegeToDelete")))
                    member->text = PRIVILEGE;
            continue;
        }
        if (!implied) {
            implied = entry_put(table, words->class_tag, words->root);
            implied->line = 0;
        }
        row->rule = schema_child(implied->rule, words->class_tag);
        entry_attach(implied, row);
    }
}

static void settle_rows(fom_entry *parent)
{
    for (fom_entry *column = parent->columns; column; column = column->next)
        settle_rows(column);
    for (fom_entry *next, *row = entry_take_rows(parent); row; row = next) {
        next = row->next;
        unsigned flags = row->rule->flags;
        if (!row->text && row->rule->key)
            report_loss(FOM_WARNING, row, "has no %s, and is passed over", row->rule->key);
        if (!row->text && (row->rule->key || row->rule->shape == SHAPE_ITEM))
            continue;
        settle_rows(row);
        fom_entry *earlier = flags & RULE_UNNAMED ? NULL : index_add(row);
        if (earlier && earlier->line && row->line && row->rule->shape == SHAPE_ROW)
            report(FOM_ERROR, row, "is declared twice, first on line %u", earlier->line);
        if (earlier && !(flags & RULE_ORDERED))
            merge_entries(earlier, row);
        else
            entry_attach(parent, row);
    }
}

/* A region of HLA 1.3 has all of its space's dimensions, so one that it leaves alone spans everything. */
static void span_by_default(fom_entry *dimension)
{
    const char *bound = entry_cell(dimension, "upperBound");
    g_autofree char *range = g_strdup_printf("[0..%s)", bound ? bound : "9223372036854775807");
    if (!entry_cell(dimension, "value"))
        entry_put(dimension, "value", range);
}

/* A space's dimensions become SPACE.DIMENSION, since two spaces may use one name. */
static void declare_space_dimensions(fom_entry *root)
{
    for (fom_entry *space = entry_rows(root); space; space = space->next) {
        for (fom_entry *next, *row = entry_take_rows(space); row && model_can_grow(row); row = next) {
            next = row->next;
            index_remove(row);
            row->text = arena_printf(&root->module->model->memory, "%s.%s", space->text, row->text);
            entry_attach(entry_put(root, "dimensions", NULL), row);
            span_by_default(row);
            if (index_add(row))
                model_fail(row->module, row->line, "two dimensions are named %s", row->text);
            entry_add(space, row->rule, row->line)->text = row->text;
        }
    }
}

static void replace_spaces(const fom_entry *root, fom_entry *user)
{
    const fom_entry *cell = entry_column(user, "space");
    const fom_entry *space = entry_find(root, "routingSpace", entry_text(cell));
    if (entry_text(cell) && !space)
        report_loss(FOM_ERROR, cell, "is \"%s\", which the file does not declare", cell->text);
    for (fom_entry *dimension = entry_rows(space); dimension; dimension = dimension->next)
        if (model_can_grow(user) && !entry_find(entry_column(user, "dimensions"), "dimension", dimension->text))
            index_add(entry_put(entry_put(user, "dimensions", NULL), "dimension", dimension->text));
    if (cell)
        entry_remove_column(user, "space");
    for (fom_entry *row = entry_rows(user); row; row = row->next)
        replace_spaces(root, row);
}

void settle_module(fom_entry *root)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        fom_entry *table = entry_column(root, words_of_kind[kind].table);
        if (table)
            settle_root_class(table, &words_of_kind[kind]);
    }
    settle_rows(root);
    declare_space_dimensions(root);
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        for (fom_entry *top = entry_rows(entry_column(root, words_of_kind[kind].table)); top; top = top->next)
            replace_spaces(root, top);
    entry_take_rows(root);
}
