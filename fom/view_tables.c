#include "fom/syntax.h"
#include "fom/views.h"

#include <inttypes.h>
#include <string.h>

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const fom_entry *const *)a)->text, (*(const fom_entry *const *)b)->text);
}

GPtrArray *rows_by_name(const fom_entry *parent, const char *tag)
{
    GPtrArray *rows = g_ptr_array_new();
    for (fom_entry *row = entry_rows(parent); row; row = row->next)
        if (entry_is(row, tag))
            g_ptr_array_add(rows, row);
    g_ptr_array_sort(rows, compare_names);
    return rows;
}

fom_handle give_handle(GPtrArray *views, void *view, fom_handle kept)
{
    if (!kept)
        g_ptr_array_add(views, NULL);
    fom_handle handle = kept ? kept : views->len;
    views->pdata[handle - 1] = view;
    return handle;
}

static void view_transportation(fom_entry *row, const fom_model *base)
{
    fom_model *model = row->module->model;
    const fom_transportation *old = base ? fom_find_transportation(base, row->text) : NULL;
    fom_transportation *view = row->view = ARENA_NEW(&model->memory, fom_transportation, 1);
    *view = (fom_transportation){.name = row->text, .reliable = entry_keyword(row, "reliable", true), .entry = row};
    /* The predefined names are the rule's keywords, in the order of their handles. */
    fom_handle predefined = (fom_handle)(schema_keyword(row->rule, row->text) + 1);
    view->handle = give_handle(model->transportations, view, old ? old->handle : predefined);
}

static void read_bounds(fom_dimension *view)
{
    const fom_entry *bound = entry_column(view->entry, "upperBound"), *range = entry_column(view->entry, "value");
    view->upper_bound = INT64_MAX;
    if (entry_text(bound) && syntax_is_valid(bound))
        view->upper_bound = g_ascii_strtoull(bound->text, NULL, 10);
    if (entry_text(range) && syntax_range(range->text, &view->default_lower, &view->default_upper) &&
        (view->default_lower >= view->default_upper || view->default_upper > view->upper_bound))
        report(FOM_FATAL, range, "is %s, which is no range within [0..%" PRIu64 ")", range->text, view->upper_bound);
}

static void view_dimension(fom_entry *row, const fom_model *base)
{
    fom_model *model = row->module->model;
    const fom_dimension *old = base ? fom_find_dimension(base, row->text) : NULL;
    fom_dimension *view = row->view = ARENA_NEW(&model->memory, fom_dimension, 1);
    *view = (fom_dimension){.name = row->text, .entry = row};
    view->handle = give_handle(model->dimensions, view, old ? old->handle : 0);
    read_bounds(view);
}

void view_new_dimension(fom_entry *row)
{
    view_dimension(row, NULL);
}

fom_handles view_dimensions_of(const fom_entry *user, fom_handles inherited)
{
    fom_model *model = user->module->model;
    const fom_entry *list = entry_column(user, "dimensions");
    if (!entry_rows(list))
        return inherited;
    fom_handle *items = ARENA_NEW(&model->memory, fom_handle, inherited.count + list->part_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < inherited.count; i++)
        if (!entry_find(list, "dimension", fom_dimension_at(model, inherited.items[i])->name))
            items[count++] = inherited.items[i];
    for (fom_entry *item = entry_rows(list); item; item = item->next) {
        const fom_dimension *dimension = fom_find_dimension(model, item->text);
        if (dimension)
            items[count++] = dimension->handle;
        else
            report(FOM_ERROR, list, "include %s, which no module declares", item->text);
    }
    return (fom_handles){items, count};
}

static void view_rows(const fom_entry *table, const fom_model *base, void (*view)(fom_entry *, const fom_model *))
{
    g_autoptr(GPtrArray) rows = rows_by_name(table, table->rule->children->tag);
    for (guint i = 0; i < rows->len; i++)
        view(rows->pdata[i], base);
}

void view_tables(fom_model *model, const fom_model *base)
{
    g_ptr_array_set_size(model->transportations, base ? (int)base->transportations->len : FOM_BEST_EFFORT);
    view_rows(entry_put(model->root, "transportations", NULL), base, view_transportation);
    g_ptr_array_set_size(model->dimensions, base ? (int)base->dimensions->len : 0);
    view_rows(entry_put(model->root, "dimensions", NULL), base, view_dimension);
}
