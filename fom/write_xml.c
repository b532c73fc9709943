/* Writes the tree in the schema's order, and leaves out what the edition's schema would not accept. */
#include "fom/adapt.h"
#include "fom/syntax.h"

#include <fedwarp/fom_write.h>
#include <libxml/xmlwriter.h>
#include <string.h>

typedef struct writer {
    xmlTextWriter *xml;
    fom_edition edition;
    GArray *changes;
} writer;

static void start(writer *out, const char *tag)
{
    xmlTextWriterStartElement(out->xml, (const xmlChar *)tag);
}

static void write_attribute(writer *out, const char *name, const char *value)
{
    xmlTextWriterWriteAttribute(out->xml, (const xmlChar *)name, (const xmlChar *)value);
}

static bool is_xml_name(const char *name)
{
    return xmlValidateNCName((const xmlChar *)name, 0) == 0;
}

/* A character that an XML name cannot have becomes _xHHHH_, so that distinct names stay distinct. */
static void append_name(GString *text, const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        char after_letter[8] = "a";
        g_utf8_strncpy(after_letter + 1, at, 1);
        if (is_xml_name(after_letter + (at == name)))
            g_string_append(text, after_letter + 1);
        else
            g_string_append_printf(text, "_x%04X_", g_utf8_get_char(at));
    }
}

/* An alternative lists enumerators and ranges of them, which must be respelled like the enumerators themselves. */
static void append_choices(GString *text, const char *choices)
{
    g_auto(GStrv) pieces = g_regex_split_simple("(^\\[|(?<=,) *\\[|\\.\\.|\\](?= *,|$)|,)", choices, 0, 0);
    for (size_t i = 0; pieces[i]; i++) {
        const char *piece = pieces[i];
        g_autofree char *name = g_strstrip(g_strdup(piece));
        if (i % 2 || !*name || is_xml_name(name))
            g_string_append(text, piece);
        else
            append_name(text, name);
    }
}

static char *spell(writer *out, const fom_entry *entry)
{
    if (entry->rule->syntax == SYNTAX_URI && !syntax_is_valid(entry)) {
        changes_add(out->changes, entry, "is escaped as a URI");
        return g_uri_escape_string(entry->text, NULL, true);
    }
    GString *text = g_string_new(NULL);
    if (entry_is(entry, "alternative"))
        append_choices(text, entry->text);
    else if (rule_is_name(entry->rule) && !is_xml_name(entry->text))
        append_name(text, entry->text);
    else
        g_string_append(text, entry->text);
    if (strcmp(text->str, entry->text) != 0)
        changes_add(out->changes, entry, "is respelled as an XML name");
    return g_string_free(text, false);
}

static void write_notes(writer *out, const fom_entry *entry)
{
    const fom_entry *table = fom_table(entry->module->model, "notes");
    g_auto(GStrv) labels = g_strsplit(entry->notes, " ", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **label = labels; *label; label++) {
        if (entry_find(table, "note", *label))
            append_name(g_string_append(text, text->len ? " " : ""), *label);
        else
            changes_add(out->changes, entry, "loses its reference to a note that no module declares");
    }
    if (text->len)
        write_attribute(out, out->edition == FOM_2025 ? "noteReferences" : "notes", text->str);
}

static bool has_content(const fom_entry *entry)
{
    bool found = entry->text || entry->rows;
    for (const fom_entry *column = entry->columns; column && !found; column = column->next)
        found = has_content(column);
    return found;
}

static bool can_write(writer *out, const fom_entry *entry)
{
    if (!entry || !has_content(entry))
        return false;
    if (!rule_is_of(entry->rule, out->edition))
        changes_add(out->changes, entry, "is left out, as this edition has no place for it");
    else if (entry->rule->syntax != SYNTAX_URI && !syntax_is_valid(entry))
        changes_add(out->changes, entry, "is left out, as the schema does not allow its value");
    else
        return true;
    return false;
}

static void write_entry(writer *out, const fom_entry *entry);

static void write_rows(writer *out, const fom_entry *parent, const rule *of)
{
    bool wrapped = of->wrapper && rule_is_of(of, out->edition);
    if (wrapped)
        start(out, of->wrapper);
    for (const fom_entry *row = parent->rows; row; row = row->next)
        if (row->rule == of && can_write(out, row))
            write_entry(out, row);
    if (wrapped)
        xmlTextWriterEndElement(out->xml);
}

static void write_children(writer *out, const fom_entry *parent)
{
    for (const rule *of = parent->rule->children; of && of->tag; of++) {
        const fom_entry *column = rule_repeats(of) ? NULL : entry_column(parent, of->tag);
        if (rule_repeats(of))
            write_rows(out, parent, of);
        else if (can_write(out, column))
            write_entry(out, column);
        else if ((of->flags & RULE_EXPECTED) || ((of->flags & RULE_MANDATORY) && out->edition == FOM_2025))
            xmlTextWriterWriteElement(out->xml, (const xmlChar *)of->tag,
                                      (const xmlChar *)(rule_is_name(of) ? "NA" : ""));
    }
}

static void write_entry(writer *out, const fom_entry *entry)
{
    const rule *of = entry->rule;
    g_autofree char *text = entry->text ? spell(out, entry) : NULL;
    if (of->flags & RULE_ATTRIBUTE) {
        write_attribute(out, of->tag, text);
        return;
    }
    start(out, (of->flags & RULE_RENAMED) && out->edition == FOM_2025 ? of->alias : of->tag);
    if (entry->notes)
        write_notes(out, entry);
    if (of->key && of->shape == SHAPE_ROW)
        xmlTextWriterWriteElement(out->xml, (const xmlChar *)of->key, (const xmlChar *)text);
    else if (of->key)
        write_attribute(out, of->key, text);
    write_children(out, entry);
    if (text && !of->key)
        xmlTextWriterWriteString(out->xml, (const xmlChar *)text);
    xmlTextWriterEndElement(out->xml);
}

static int append_bytes(void *text, const char *bytes, int count)
{
    g_string_append_len(text, bytes, count);
    return count;
}

static char *write_document(const fom_model *model, fom_edition edition, GArray *changes)
{
    GString *text = g_string_new(NULL);
    writer out = {xmlNewTextWriter(xmlOutputBufferCreateIO(append_bytes, NULL, text, NULL)), edition, changes};
    xmlTextWriterSetIndent(out.xml, true);
    xmlTextWriterSetIndentString(out.xml, (const xmlChar *)"  ");
    xmlTextWriterStartDocument(out.xml, NULL, "UTF-8", NULL);
    start(&out, schema_root.tag);
    write_attribute(&out, "xmlns",
                    edition == FOM_2025 ? "http://standards.ieee.org/IEEE1516-2025"
                                        : "http://standards.ieee.org/IEEE1516-2010");
    write_children(&out, model->root);
    xmlTextWriterEndDocument(out.xml);
    xmlFreeTextWriter(out.xml);
    return g_string_free(text, false);
}

static char *describe_changes(const GArray *changes)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < changes->len; i++) {
        const change *each = &g_array_index(changes, change, i);
        g_autofree char *place = entry_place(each->first), *what = entry_describe(each->first);
        g_string_append_printf(text, "%s: %s %s", place, what, each->reason);
        if (each->count > 1)
            g_string_append_printf(text, " (and %zu more)", each->count - 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, text->len == 0);
}

char *fom_write_xml(const fom_model *model, fom_edition edition, bool standalone, char **changes, char **error)
{
    *changes = NULL;
    if (edition < FOM_2010) {
        *error = g_strdup("only the editions of 2010 and 2025 can be written");
        return NULL;
    }
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(change));
    fom_model *adapted = adapt_model(model, edition, standalone, made);
    char *text = adapted->failure ? NULL : write_document(adapted, edition, made);
    if (text)
        *changes = describe_changes(made);
    else
        *error = g_steal_pointer(&adapted->failure);
    fom_free(adapted);
    return text;
}
