/* Reads the object model template of HLA 1.3. */
#include "fom/lists.h"
#include "fom/omt_types.h"
#include "fom/read.h"

#include <string.h>

/* The lists that become a row, and the list inside each that holds its name. */
static const struct {
    const char *word, *table, *tag, *name;
} row_forms[] = {
    {"Class", "objects", "objectClass", "Name"},
    {"Interaction", "interactions", "interactionClass", "Name"},
    {"EnumeratedDataType", "dataTypes", "enumeratedData", "Name"},
    {"ComplexDataType", "dataTypes", "fixedRecordData", "Name"},
    {"Note", "notes", "note", "NoteNumber"},
    {"RoutingSpace", NULL, "routingSpace", "Name"},
    {"Dimension", NULL, "dimension", "Name"},
    {"Attribute", NULL, "attribute", "Name"},
    {"Parameter", NULL, "parameter", "Name"},
    {"Enumeration", NULL, "enumerator", "Enumerator"},
    {"ComplexComponent", NULL, "field", "FieldName"},
};

/* The lists that become a column, in whichever row has a column of that tag. */
static const char *const column_forms[][2] = {
    {"Name", "name"},
    {"VersionNumber", "version"},
    {"Type", "type"},
    {"Purpose", "purpose"},
    {"ApplicationDomain", "applicationDomain"},
    {"POCOrgName", "pocOrg"},
    {"POCPhone", "pocTelephone"},
    {"POCEmail", "pocEmail"},
    {"PSCapabilities", "sharing"},
    {"ISRType", "sharing"},
    {"UpdateReflect", "sharing"},
    {"TransferAccept", "ownership"},
    {"UpdateType", "updateType"},
    {"UpdateCondition", "updateCondition"},
    {"DeliveryCategory", "transportation"},
    {"MessageOrdering", "order"},
    {"RoutingSpace", "space"},
    {"NormalizationFunction", "normalization"},
    {"Representation", "value"},
    {"Description", "semantics"},
    {"NoteText", "semantics"},
};

/* Columns that later editions dropped. They are kept as lines of the semantics, unless they say nothing. */
static const char *const remarks[] = {"Units", "Resolution", "Accuracy", "AccuracyCondition", "Cardinality"};
static const char *const empty_remarks[] = {"", "NA", "N/A", "perfect", "always", "1", NULL};

static const char *value_of(const term *list, const char *tag)
{
    return term_word(term_find(list, tag), 0);
}

static void take_notes(fom_entry *entry, const term *list)
{
    for (const term *each = list ? list->first : NULL; each; each = each->next)
        if (each->kind == TERM_NOTES)
            entry_add_notes(entry, each->text);
}

static void read_columns(fom_entry *row, const term *list)
{
    for (size_t i = 0; i < G_N_ELEMENTS(column_forms); i++) {
        const rule *of = schema_child(row->rule, column_forms[i][1]);
        const term *cell = of ? term_find(list, column_forms[i][0]) : NULL;
        if (!cell || !term_word(cell, 0))
            continue;
        fom_entry *made = entry_add(row, of, cell->line);
        entry_set_text(made, term_word(cell, 0));
        take_notes(made, cell);
    }
}

static void read_remarks(fom_entry *row, const term *list)
{
    g_autoptr(GString) text = g_string_new(entry_cell(row, "semantics"));
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        const char *value = value_of(list, remarks[i]);
        if (value && !g_strv_contains(empty_remarks, value))
            g_string_append_printf(text, "\n%s: %s", remarks[i], value);
    }
    if (text->len && schema_child(row->rule, "semantics"))
        entry_put(row, "semantics", text->str);
}

/* How many values a dimension has, or 0 if they are not whole numbers or members of a set. */
static uint64_t count_values(const term *list, bool is_open)
{
    const term *set = term_find(list, "DimensionSet");
    uint64_t members = 0;
    for (const term *each = set ? set->first : NULL; each; each = each->next)
        members += each->kind != TERM_NOTES;
    const char *type = value_of(list, "DimensionType");
    const char *least = value_of(list, "DimensionMinimum"), *most = value_of(list, "DimensionMaximum");
    gint64 lower, upper;
    if (!least || !most || spells("float", type) || spells("double", type) ||
        !g_ascii_string_to_signed(least, 10, INT64_MIN / 2, INT64_MAX / 2 - 1, &lower, NULL) ||
        !g_ascii_string_to_signed(most, 10, lower, INT64_MAX / 2 - 1, &upper, NULL))
        return members;
    return (uint64_t)(upper - lower) + !is_open;
}

/* The bounds are those of the values before they are normalized, so they are kept beside that function. */
static void read_bounds(fom_entry *dimension, const term *list)
{
    const char *least = value_of(list, "DimensionMinimum"), *most = value_of(list, "DimensionMaximum");
    const char *units = value_of(list, "RangeSetUnits");
    bool is_open = spells("Open", value_of(list, "IntervalType"));
    g_autoptr(GString) text = g_string_new(entry_cell(dimension, "normalization"));
    if (least && most)
        g_string_append_printf(text, "\nRange: [%s, %s%c", least, most, is_open ? ')' : ']');
    const term *set = term_find(list, "DimensionSet");
    for (const term *each = set ? set->first : NULL; each; each = each->next)
        if (each->kind == TERM_WORD || term_word(each, 0))
            g_string_append_printf(text, "\nMember: %s", each->kind == TERM_WORD ? each->text : term_word(each, 0));
    if (units && !g_strv_contains(empty_remarks, units))
        g_string_append_printf(text, "\nUnits: %s", units);
    if (text->len)
        entry_put(dimension, "normalization", text->str);
    uint64_t count = count_values(list, is_open);
    g_autofree char *bound = g_strdup_printf("%" G_GUINT64_FORMAT, count);
    if (count)
        entry_put(dimension, "upperBound", bound);
}

typedef struct reader {
    GHashTable *implied;  /* for omt_set_datatype() */
    GHashTable *by_id[2]; /* the classes of each kind */
} reader;

static void read_rows(reader *in, fom_entry *parent, const term *list);

static void read_row(reader *in, fom_entry *row, const term *list, const term *name)
{
    if (term_word(name, 0))
        entry_set_text(row, term_word(name, 0));
    take_notes(row, name);
    read_columns(row, list);
    read_remarks(row, list);
    const char *type = value_of(list, entry_is(row, "dimension") ? "DimensionType" : "DataType");
    if (type && *type && schema_child(row->rule, "dataType"))
        omt_set_datatype(row, type, value_of(list, "Cardinality"), in->implied);
    if (entry_is(row, "dimension"))
        read_bounds(row, list);
    if (entry_is(row, "fixedRecordData"))
        entry_put(row, "encoding", OMT_ENCODING);
    read_rows(in, row, list);

    const char *id = value_of(list, "ID");
    if (row->rule->flags & RULE_CLASS) {
        row->view = (void *)list;
        if (id && !g_hash_table_insert(in->by_id[entry_is(row, "interactionClass")], (void *)id, row))
            model_fail(row->module, row->line, "a second class has the ID %.40s", id);
    }
}

static void read_rows(reader *in, fom_entry *parent, const term *list)
{
    for (const term *each = list->first; each && model_can_grow(parent); each = each->next) {
        for (size_t i = 0; i < G_N_ELEMENTS(row_forms); i++) {
            const char *table = row_forms[i].table, *tag = row_forms[i].tag;
            if (!term_is(each, row_forms[i].word) || !schema_child(parent->rule, table ? table : tag))
                continue;
            fom_entry *holder = table ? entry_put(parent, table, NULL) : parent;
            read_row(in, entry_add(holder, schema_child(holder->rule, tag), each->line), each,
                     term_find(each, row_forms[i].name));
        }
    }
}

/* Classes come in a flat list, in any order, and name their superclass by its ID. Until now each has held its term in
 * `view`. */
static void build_hierarchy(fom_entry *table, GHashTable *by_id, const char *super_word)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (fom_entry *row = entry_take_rows(table); row; row = row->next)
        g_ptr_array_add(classes, row);
    for (guint i = 0; i < classes->len; i++) {
        fom_entry *row = classes->pdata[i];
        const char *id = value_of(g_steal_pointer(&row->view), super_word);
        fom_entry *super = id ? g_hash_table_lookup(by_id, id) : table;
        if (!super) {
            model_fail(row->module, row->line, "no class has the ID %.40s, which this one gives as its superclass", id);
            return;
        }
        row->rule = schema_child(super->rule, row->rule->tag);
        entry_attach(super, row);
    }
    for (guint i = 0; i < classes->len; i++) {
        const fom_entry *row = classes->pdata[i], *above = row;
        for (int depth = 0; above != table && depth < FOM_MAX_NESTING; depth++)
            above = above->parent;
        if (above != table) {
            model_fail(row->module, row->line,
                       "the superclasses of this class form a cycle, or are more than the limit of %d",
                       FOM_MAX_NESTING);
            return;
        }
    }
}

/* HLA 1.3 writes month/day/year. */
static void read_date(fom_entry *identification, const char *date)
{
    g_auto(GStrv) parts = g_strsplit(date ? date : "", "/", 4);
    if (g_strv_length(parts) != 3) {
        entry_put(identification, "modificationDate", date);
        return;
    }
    g_autofree char *iso = g_strdup_printf("%s-%s%s-%s%s", parts[2], strlen(parts[0]) == 1 ? "0" : "", parts[0],
                                           strlen(parts[1]) == 1 ? "0" : "", parts[1]);
    entry_put(identification, "modificationDate", iso);
}

static void read_identification(fom_entry *identification, const term *list)
{
    static const char *const name_parts[] = {"POCHonorificName", "POCFirstName", "POCLastName"};
    read_columns(identification, list);
    read_date(identification, value_of(list, "ModificationDate"));

    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(name_parts); i++)
        if (value_of(list, name_parts[i]))
            g_string_append_printf(name, " %s", value_of(list, name_parts[i]));
    fom_entry *contact = entry_put(identification, "poc", NULL);
    entry_put(contact, "pocName", name->str);
    read_columns(contact, list);
    identification_add_sponsor(identification, value_of(list, "SponsorOrgName"));
}

void read_omt(fom_entry *root, const term *object_model)
{
    root->module->about.edition = FOM_OMT;
    root->line = object_model->line;
    read_identification(entry_put(root, "modelIdentification", NULL), object_model);

    g_autoptr(GHashTable) implied = names_new(g_free), objects = names_new(NULL), interactions = names_new(NULL);
    read_rows(&(reader){implied, {objects, interactions}}, root, object_model);
    build_hierarchy(entry_put(root, "objects", NULL), objects, "SuperClass");
    build_hierarchy(entry_put(root, "interactions", NULL), interactions, "SuperInteraction");
}
