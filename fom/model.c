#include "fom/model.h"

#include <string.h>

const kind_words words_of_kind[2] = {
    [FOM_OBJECT] = {"objects", "objectClass", "attribute", "HLAobjectRoot", "ObjectRoot"},
    [FOM_INTERACTION] = {"interactions", "interactionClass", "parameter", "HLAinteractionRoot", "InteractionRoot"},
};

fom_model *model_new(void)
{
    fom_model *model = g_new0(fom_model, 1);
    model->index = index_new();
    model->modules = g_ptr_array_new();
    model->rules = FOM_2010;
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        model->classes[kind] = g_ptr_array_new();
        model->members[kind] = g_ptr_array_new();
    }
    model->dimensions = g_ptr_array_new();
    model->transportations = g_ptr_array_new();
    model->findings = g_array_new(false, false, sizeof(fom_finding));
    model->root = entry_new_root(model_new_module(model, "the model", FOM_2010));
    return model;
}

void fom_free(fom_model *model)
{
    if (!model)
        return;
    g_hash_table_unref(model->index);
    g_ptr_array_unref(model->modules);
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        g_ptr_array_unref(model->classes[kind]);
        g_ptr_array_unref(model->members[kind]);
    }
    g_ptr_array_unref(model->dimensions);
    g_ptr_array_unref(model->transportations);
    g_array_unref(model->findings);
    g_free(model->failure);
    arena_release(&model->memory);
    g_free(model);
}

module *model_new_module(fom_model *model, const char *name, fom_edition edition)
{
    module *made = ARENA_NEW(&model->memory, module, 1);
    *made = (module){.about = {arena_copy(&model->memory, name, strlen(name)), edition}, .model = model};
    return made;
}

static char *place(const module *origin, uint32_t line)
{
    return line ? g_strdup_printf("%s:%u", origin->about.name, line) : g_strdup(origin->about.name);
}

char *entry_place(const fom_entry *entry)
{
    return place(entry->module, entry->line);
}

bool model_fail(const module *origin, uint32_t line, const char *format, ...)
{
    if (origin->model->failure)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *where = place(origin, line);
    origin->model->failure = g_strdup_printf("%s: %s", where, cause);
    return false;
}

bool model_fits(const module *origin, uint32_t line, const arena *memory)
{
    if (memory->total > FOM_MAX_MODEL_BYTES)
        model_fail(origin, line, "the model needs more memory than the limit of %d MiB", FOM_MAX_MODEL_BYTES >> 20);
    return !origin->model->failure;
}

bool model_can_grow(const fom_entry *at)
{
    return model_fits(at->module, at->line, &at->module->model->memory);
}

/* The names of the rows down to `row`, without a root class that has others below it. */
static void append_path(GString *text, const fom_entry *row)
{
    const fom_entry *above = row->parent;
    bool below_root = above && (row->rule->flags & RULE_CLASS) && above->parent && !above->parent->text;
    if (above && above->text && !below_root) {
        append_path(text, above);
        g_string_append_c(text, '.');
    }
    g_string_append(text, row->text);
}

char *entry_describe(const fom_entry *entry)
{
    GString *text = g_string_new(entry->rule->tag);
    while (!(entry->rule->shape == SHAPE_ROW && entry->text) && entry->parent && entry->parent->parent) {
        entry = entry->parent;
        g_string_append_printf(text, " of %s", entry->rule->tag);
    }
    if (entry->rule->shape == SHAPE_ROW && entry->text)
        append_path(g_string_append_c(text, ' '), entry);
    return g_string_free(text, false);
}

G_GNUC_PRINTF(3, 0)
static void add_finding(fom_finding finding, const fom_entry *about, const char *format, va_list arguments)
{
    fom_model *model = about->module->model;
    if (model->finding_counts[finding.severity] == FOM_MAX_FINDINGS)
        return;
    model->finding_counts[finding.severity]++;
    g_autofree char *where = entry_place(about), *what = entry_describe(about),
                    *text = g_strdup_vprintf(format, arguments);
    finding.message = arena_printf(&model->memory, "%s: %s %s", where, what, text);
    g_array_append_val(model->findings, finding);
}

void report(fom_severity severity, const fom_entry *about, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding((fom_finding){severity}, about, format, arguments);
    va_end(arguments);
}

void report_loss(fom_severity severity, const fom_entry *about, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding((fom_finding){severity, .loses_content = true}, about, format, arguments);
    va_end(arguments);
}

void report_unread(const fom_entry *parent, const char *name, uint32_t line)
{
    fom_entry stray = {.rule = &(rule){name}, .module = parent->module, .line = line};
    report_loss(FOM_WARNING, &stray, "is not read inside %s", parent->rule->tag);
}

const fom_finding *model_first_finding(const fom_model *model, size_t start, fom_severity severity)
{
    const fom_finding *finding = fom_finding_at(model, start);
    while (finding && finding->severity != severity)
        finding = fom_finding_at(model, ++start);
    return finding;
}

fom_entry *model_datatype(const fom_model *model, const char *name)
{
    return entry_find(entry_column(model->root, "dataTypes"), "basicData", name);
}
