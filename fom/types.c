#include "fom/types.h"

#include "fom/views.h"

/* Parts that take no bytes could make a short value cost any time and memory. */
enum { MAX_VALUES_PER_BYTE = 1024 };

static arena *memory_of(const layout *made)
{
    return &made->type.entry->module->model->memory;
}

bool layout_refuse(layout *refused, fom_severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (refused->type.entry->module->about.edition != FOM_OMT)
        report(severity, refused->type.entry, "%s", cause);
    refused->type.problem = arena_printf(memory_of(refused), "%s %s", refused->type.name, cause);
    return false;
}

bool layout_abandon(layout *abandoned, const fom_entry *cell)
{
    abandoned->type.problem = arena_printf(memory_of(abandoned), "%s has the unknown %s \"%.80s\"",
                                           abandoned->type.name, cell->rule->tag, cell->text);
    return false;
}

bool layout_set_size(layout *made, uint64_t size)
{
    made->type.size = (uint32_t)size;
    return size <= INT32_MAX || layout_refuse(made, FOM_WARNING, "has values of more than 2 GiB");
}

static bool layout_represented(layout *made)
{
    const fom_type *base = layout_part(made, made->type.entry, "representation");
    if (!base)
        return false;
    fom_type own = made->type;
    made->type = *base;
    made->type.name = own.name;
    made->type.entry = own.entry;
    made->type.representation = base;
    made->weight = ((const layout *)base)->weight;
    return !entry_is(own.entry, "enumeratedData") || layout_enumerators(made);
}

static bool lay_out(layout *made)
{
    const fom_entry *row = made->type.entry;
    if (entry_is(row, "basicData"))
        return layout_basic(made);
    if (entry_is(row, "arrayData"))
        return layout_array(made);
    if (entry_is(row, "fixedRecordData"))
        return layout_record(made);
    if (entry_is(row, "variantRecordData"))
        return layout_variant(made);
    return layout_represented(made);
}

static const layout *view_type(fom_entry *row)
{
    fom_model *model = row->module->model;
    if (row->view)
        return row->view;
    layout *made = row->view = ARENA_NEW(&model->memory, layout, 1);
    *made = (layout){.type = {.name = row->text, .entry = row, .alignment = 1}, .weight = 1};

    bool too_deep = ++model->open_types > FOM_MAX_NESTING;
    bool encodable = !too_deep && model_can_grow(row) && lay_out(made);
    model->open_types--;
    if (too_deep || made->height >= FOM_MAX_NESTING)
        model_fail(row->module, row->line, "datatypes nest deeper than the limit of %d", FOM_MAX_NESTING);
    if (encodable && made->weight > (made->type.size + 1ULL) * MAX_VALUES_PER_BYTE)
        encodable = layout_refuse(made, FOM_WARNING, "has too many parts that take no bytes");
    if (!encodable)
        made->type = (fom_type){.name = row->text, .entry = row, .problem = made->type.problem};
    made->is_complete = true;
    return made;
}

const fom_type *layout_part(layout *whole, const fom_entry *user, const char *tag)
{
    const fom_entry *cell = entry_column(user, tag);
    fom_entry *row = model_datatype(user->module->model, entry_text(cell));
    const layout *part = row ? view_type(row) : NULL;
    if (!entry_text(cell))
        layout_refuse(whole, FOM_WARNING, "lacks a %s", tag);
    else if (!part)
        layout_abandon(whole, cell);
    else if (!part->is_complete)
        layout_refuse(whole, FOM_ERROR, "contains itself, through %s", part->type.name);
    else if (part->type.encoding == FOM_NO_ENCODING)
        whole->type.problem = part->type.problem;
    else {
        whole->height = MAX(whole->height, part->height + 1);
        return &part->type;
    }
    return NULL;
}

void view_types(fom_model *model)
{
    for (fom_entry *row = entry_rows(fom_table(model, "dataTypes")); row && !model->failure; row = row->next)
        view_type(row);
}

const fom_type *fom_find_type(const fom_model *model, const char *name)
{
    const fom_entry *row = model_datatype(model, name);
    return row ? row->view : NULL;
}
