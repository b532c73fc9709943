/* Changes to a loaded model. Each goes into the tree as well as the views, so that a written or extended model has it.
 */
#include "fom/views.h"

#include <fedwarp/fom_federation.h>
#include <inttypes.h>
#include <string.h>

/* The rows of the attributes or the interaction class that `name` stands for. */
static GPtrArray *find_rows(const fom_model *model, fom_kind kind, const char *name, char **error)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    const fom_class *named = fom_find_class(model, kind, name);
    if (named && kind == FOM_INTERACTION)
        g_ptr_array_add(rows, (void *)named->entry);
    for (uint32_t i = 1; named && kind == FOM_OBJECT && i < named->member_count; i++)
        if (named->members[i]->handle)
            g_ptr_array_add(rows, (void *)named->members[i]->entry);
    if (named)
        return g_steal_pointer(&rows);

    const char *dot = kind == FOM_OBJECT ? strrchr(name, '.') : NULL;
    g_autofree char *path = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    const fom_class *owner = fom_find_class(model, kind, path);
    const fom_member *member = dot ? fom_find_member(owner, dot + 1) : NULL;
    if (member) {
        g_ptr_array_add(rows, (void *)member->entry);
        return g_steal_pointer(&rows);
    }
    if (owner && dot)
        *error = g_strdup_printf("the object class %s has no attribute or subclass %s", path, dot + 1);
    else
        *error = g_strdup_printf("the FOM has no %s class %s", kind == FOM_OBJECT ? "object" : "interaction", path);
    return NULL;
}

bool fom_set_order(fom_model *model, fom_kind kind, const char *name, fom_order order, char **error)
{
    g_autoptr(GPtrArray) rows = find_rows(model, kind, name, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        fom_entry *row = rows->pdata[i];
        entry_take_over(entry_put(row, "order", order == FOM_TIMESTAMP ? "TimeStamp" : "Receive"));
        *(kind == FOM_OBJECT ? &((fom_member *)row->view)->order : &((fom_class *)row->view)->order) = order;
    }
    return rows;
}

static const fom_dimension *find_dimension(const fom_model *model, const char *name, char **error)
{
    const fom_dimension *dimension = fom_find_dimension(model, name);
    if (!dimension)
        *error = g_strdup_printf("the FOM has no dimension %s", name);
    return dimension;
}

bool fom_use_dimension(fom_model *model, fom_kind kind, const char *name, const char *dimension, char **error)
{
    if (!find_dimension(model, dimension, error))
        return false;
    g_autoptr(GPtrArray) rows = find_rows(model, kind, name, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        fom_entry *row = rows->pdata[i], *list = entry_put(row, "dimensions", NULL);
        if (!entry_find(list, "dimension", dimension))
            index_add(entry_put(list, "dimension", dimension));
        for (fom_entry *item = list->rows; item; item = item->next)
            entry_take_over(item);
        *(kind == FOM_OBJECT ? &((fom_member *)row->view)->dimensions : &((fom_class *)row->view)->dimensions) =
            view_dimensions_of(row, (fom_handles){0});
    }
    return rows;
}

static bool is_name(const char *name)
{
    bool plain = *name && strlen(name) <= FOM_MAX_NAME_BYTES && strcmp(name, "NA") != 0 && strcmp(name, "N/A") != 0 &&
                 g_utf8_validate(name, -1, NULL);
    for (; plain && *name; name = g_utf8_next_char(name))
        plain = !g_unichar_isspace(g_utf8_get_char(name));
    return plain;
}

bool fom_add_dimension(fom_model *model, const char *name, uint64_t upper_bound, char **error)
{
    const fom_dimension *existing = fom_find_dimension(model, name);
    if (existing && existing->upper_bound != upper_bound) {
        g_autofree char *place = existing->entry->line ? entry_place(existing->entry) : NULL;
        *error = g_strdup_printf("the dimension %s already has the upper bound %" PRIu64 "%s%s", name,
                                 existing->upper_bound, place ? ", from " : "", place ? place : "");
        return false;
    }
    if (existing)
        return true;
    if (!is_name(name) || upper_bound == 0) {
        *error =
            g_strdup_printf("the dimension \"%.80s\" needs a name without blanks and an upper bound above 0", name);
        return false;
    }
    fom_entry *table = entry_column(model->root, "dimensions"), *row = entry_add(table, table->rule->children, 0);
    row->module = model->root->module;
    entry_take_over(table);
    entry_set_text(row, name);
    index_add(row);
    g_autofree char *bound = g_strdup_printf("%" PRIu64, upper_bound);
    entry_put(row, "upperBound", bound);
    entry_put(row, "value", "Excluded");
    view_new_dimension(row);
    return true;
}

bool fom_set_default_range(fom_model *model, const char *name, uint64_t lower, uint64_t upper, char **error)
{
    fom_dimension *dimension = (fom_dimension *)find_dimension(model, name, error);
    if (!dimension)
        return false;
    g_autofree char *range = g_strdup_printf("[%" PRIu64 "..%" PRIu64 ")", lower, upper);
    if ((lower || upper) && (lower >= upper || upper > dimension->upper_bound)) {
        *error = g_strdup_printf("the default of the dimension %s is %s, which is no range within [0..%" PRIu64 ")",
                                 name, range, dimension->upper_bound);
        return false;
    }
    entry_take_over(entry_put((fom_entry *)dimension->entry, "value", upper ? range : "Excluded"));
    dimension->default_lower = lower;
    dimension->default_upper = upper;
    return true;
}
