#include "cli/fom/subcommand.h"

#include <jansson.h>

static const char *const edition_names[] = {
    [FOM_FED] = "1.3-fed", [FOM_OMT] = "1.3-omt", [FOM_2000] = "2000", [FOM_2010] = "2010", [FOM_2025] = "2025"};

/* Each figure counts the rows of one table that have a tag, or all its own rows. */
static const struct {
    const char *key, *label, *table, *tag;
} figures[] = {
    {"object_classes", "object classes", "objects", "objectClass"},
    {"attributes", "attributes", "objects", "attribute"},
    {"interaction_classes", "interaction classes", "interactions", "interactionClass"},
    {"parameters", "parameters", "interactions", "parameter"},
    {"dimensions", "dimensions", "dimensions"},
    {"datatypes", "datatypes", "dataTypes"},
    {"synchronization_points", "synchronization points", "synchronizations"},
    {"transportations", "transportations", "transportations"},
    {"update_rates", "update rates", "updateRates"},
    {"notes", "notes", "notes"},
};

static long count_declared(const fom_entry *parent, const char *tag)
{
    long count = 0;
    for (const fom_entry *row = fom_first_row(parent); row; row = fom_next(row)) {
        count += fom_is_declared(row) && (!tag || g_str_equal(fom_tag(row), tag));
        count += tag ? count_declared(row, tag) : 0;
    }
    return count;
}

static long figure(const fom_model *model, size_t index)
{
    return count_declared(fom_table(model, figures[index].table), figures[index].tag);
}

static const char *identified(const fom_module *module, const char *tag)
{
    return fom_text(fom_column(module->identification, tag));
}

static char *as_json(const fom_model *model)
{
    json_t *record = json_object(), *modules = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        json_object_set_new(record, figures[i].key, json_integer(figure(model, i)));
    const fom_module *each;
    for (size_t i = 0; (each = fom_module_at(model, i)); i++) {
        g_autofree char *file = g_filename_display_name(each->name);
        json_array_append_new(modules, json_pack("{s:s, s:s, s:s?, s:s?, s:s?}", "file", file, "edition",
                                                 edition_names[each->edition], "name", identified(each, "name"), "type",
                                                 identified(each, "type"), "version", identified(each, "version")));
    }
    json_object_set_new(record, "modules", modules);
    g_autofree char *text = json_dumps(record, JSON_INDENT(2));
    json_decref(record);
    return g_strconcat(text, "\n", NULL);
}

static char *as_text(const fom_model *model)
{
    GString *text = g_string_new(NULL);
    const fom_module *each;
    for (size_t i = 0; (each = fom_module_at(model, i)); i++) {
        g_string_append_printf(text, "%s: edition %s", each->name, edition_names[each->edition]);
        for (const char *const *tag = (const char *const[]){"type", "name", "version", NULL}; *tag; tag++)
            if (identified(each, *tag))
                g_string_append_printf(text, ", %s \"%s\"", *tag, identified(each, *tag));
        g_string_append_c(text, '\n');
    }
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        g_string_append_printf(text, "%8ld %s\n", figure(model, i), figures[i].label);
    return g_string_free(text, false);
}

int fom_command_info(invocation *call)
{
    g_autofree char *json = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &json, "Write JSON to this file, or to the output if it is -", "FILE"},
        {NULL}};
    if (!fom_command_parse(call, options))
        return FOM_COMMAND_MISUSED;
    g_autoptr(fom_model) model = fom_command_read(call->files, fom_inspect);
    if (!model)
        return FOM_COMMAND_FAILED;
    g_autofree char *text = json ? as_json(model) : as_text(model);
    return fom_command_write(json, text);
}
