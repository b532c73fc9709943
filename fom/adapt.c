#include "fom/adapt.h"

#include "fom/copy.h"
#include "fom/merge.h"
#include "fom/read.h"

void changes_add(GArray *changes, const fom_entry *entry, const char *reason)
{
    for (guint i = 0; i < changes->len; i++) {
        change *known = &g_array_index(changes, change, i);
        if (known->reason == reason && entry_is(known->first, entry->rule->tag)) {
            known->count++;
            return;
        }
    }
    g_array_append_vals(changes, &(change){entry, reason, 1}, 1);
}

static void keep_what_is_used(fom_entry *first, const fom_entry *target);

static void keep_entry(fom_entry *entry)
{
    entry_take_over(entry);
    for (fom_entry *column = entry->columns; column; column = column->next)
        keep_entry(column);
    for (fom_entry *row = entry->rows; row; row = row->next)
        keep_entry(row);
}

/* `target` is the other edition's predefined module. What the model uses of its own and `target` lacks must be written.
 */
static void keep_if_missing(const fom_entry *reference, const fom_entry *target)
{
    bool is_dimension = entry_is(reference, "dimension");
    const char *table = is_dimension ? "dimensions" : "dataTypes", *tag = is_dimension ? "dimension" : "basicData";
    fom_entry *used = entry_find(fom_table(reference->module->model, table), tag, reference->text);
    if (!used || !used->module->predefined || entry_find(entry_column(target, table), tag, reference->text))
        return;
    keep_entry(used);
    keep_what_is_used(used->columns, target);
    keep_what_is_used(used->rows, target);
}

static void keep_what_is_used(fom_entry *first, const fom_entry *target)
{
    for (fom_entry *entry = first; entry; entry = entry->next) {
        if (entry->module->predefined)
            continue;
        if (entry->rule->syntax == SYNTAX_REFERENCE)
            keep_if_missing(entry, target);
        keep_what_is_used(entry->columns, target);
        keep_what_is_used(entry->rows, target);
    }
}

static void add_dimensions(fom_entry *user, const fom_entry *list)
{
    for (const fom_entry *item = entry_rows(list); item && model_can_grow(user); item = item->next)
        if (!entry_find(entry_column(user, "dimensions"), "dimension", item->text))
            index_add(entry_put(entry_put(user, "dimensions", NULL), "dimension", item->text));
}

static void move_dimensions_to_attributes(fom_entry *of, GArray *changes)
{
    const fom_entry *list = entry_column(of, "dimensions");
    if (entry_rows(list) && list->line)
        changes_add(changes, list, "are now those of the attributes that the class and its subclasses declare");
    for (fom_entry *row = of->rows; row; row = row->next) {
        if (entry_is(row, "objectClass"))
            move_dimensions_to_attributes(row, changes);
    }
    g_autoptr(GPtrArray) below = g_ptr_array_new();
    g_ptr_array_add(below, of);
    for (guint i = 0; entry_rows(list) && i < below->len; i++) {
        for (fom_entry *row = entry_rows(below->pdata[i]); row; row = row->next) {
            if (entry_is(row, "attribute"))
                add_dimensions(row, list);
            else if (entry_is(row, "objectClass"))
                g_ptr_array_add(below, row);
        }
    }
    entry_remove_column(of, "dimensions");
}

static void move_dimensions_to_classes(fom_entry *of, GArray *changes)
{
    for (fom_entry *row = of->rows; row; row = row->next) {
        const fom_entry *list = entry_column(row, "dimensions");
        if (entry_is(row, "objectClass")) {
            move_dimensions_to_classes(row, changes);
        } else if (entry_rows(list)) {
            changes_add(changes, list, "are now those of its class");
            add_dimensions(of, list);
            entry_remove_column(row, "dimensions");
        }
    }
}

static void adapt_to_2010(fom_model *model, GArray *changes)
{
    for (fom_entry *top = entry_rows(fom_table(model, "objects")); top; top = top->next)
        move_dimensions_to_attributes(top, changes);
    for (fom_entry *row = entry_rows(fom_table(model, "dimensions")); row; row = row->next) {
        const fom_entry *inputs = entry_column(row, "inputDataTypes");
        if (inputs && inputs->part_count == 1) {
            entry_put(row, "dataType", inputs->rows->text);
            entry_remove_column(row, "inputDataTypes");
        }
    }
    for (fom_entry *row = entry_rows(fom_table(model, "dataTypes")); row; row = row->next) {
        if (entry_is(row, "referenceDataType")) {
            row->rule = schema_child(row->parent->rule, "simpleData");
            changes_add(changes, row, "was a reference datatype");
        }
    }
}

static void adapt_to_2025(fom_model *model, GArray *changes)
{
    for (fom_entry *top = entry_rows(fom_table(model, "objects")); top; top = top->next)
        move_dimensions_to_classes(top, changes);
    for (fom_entry *row = entry_rows(fom_table(model, "dimensions")); row; row = row->next) {
        const char *input = entry_cell(row, "dataType");
        if (input && !entry_rows(entry_column(row, "inputDataTypes")))
            entry_put(entry_put(row, "inputDataTypes", NULL), "dataType", input);
        entry_remove_column(row, "dataType");
    }
}

static void supply(fom_entry *row, const char *tag, const char *otherwise)
{
    if (!entry_cell(row, tag))
        entry_put(row, tag, otherwise);
}

/* What the FDD and OMT schemas require and a module may leave out, where a default changes no meaning. */
static const char *const defaults[][3] = {
    {"attribute", "updateType", "NA"},        {"attribute", "transportation", "HLAreliable"},
    {"attribute", "order", "Receive"},        {"interactionClass", "transportation", "HLAreliable"},
    {"interactionClass", "order", "Receive"}, {"transportation", "reliable", "Yes"},
    {"dimension", "normalization", "NA"},     {"basicData", "interpretation", "NA"},
    {"basicData", "encoding", "NA"},
};

static void supply_to_rows(fom_entry *parent)
{
    for (fom_entry *row = parent->rows; row; row = row->next) {
        for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
            if (entry_is(row, defaults[i][0]))
                supply(row, defaults[i][1], defaults[i][2]);
        supply_to_rows(row);
    }
}

static void supply_defaults(fom_model *model, fom_edition edition)
{
    for (fom_entry *table = model->root->columns; table; table = table->next)
        supply_to_rows(table);
    fom_entry *switches = entry_put(model->root, "switches", NULL);
    for (const rule *each = switches->rule->children; each->tag; each++)
        if (rule_is_of(each, edition))
            supply(switches, each->tag, g_str_equal(each->tag, "automaticResignAction") ? "NoAction" : "false");
}

/* The merged module has the first one's identification, and refers to each by name. */
static void list_modules(fom_model *model)
{
    for (guint i = 0; model->modules->len > 1 && i < model->modules->len; i++) {
        const char *name = entry_cell(fom_module_at(model, i)->identification, "name");
        if (!name)
            continue;
        fom_entry *reference = entry_put(entry_put(model->root, "modelIdentification", NULL), "reference", NULL);
        entry_put(reference, "type", "Composed From");
        entry_put(reference, "identification", name);
    }
}

fom_model *adapt_model(const fom_model *original, fom_edition edition, bool standalone, GArray *changes)
{
    fom_model *whole = model_copy(original, true);
    keep_what_is_used(whole->root->columns, read_standard(whole, edition, original->has_standard_management));
    fom_model *model = model_copy(whole, false);
    fom_free(whole);

    if (standalone) {
        merge_entries(model->root, read_standard(model, edition, original->has_standard_management));
        supply_defaults(model, edition);
    }
    list_modules(model);
    (edition == FOM_2025 ? adapt_to_2025 : adapt_to_2010)(model, changes);
    return model;
}
