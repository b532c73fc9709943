/* Reads the XML of all three editions as libxml2 streams it. 2000 has in attributes what the others have in elements,
 * and real files mix the two, so both forms are taken anywhere. */
#include "fom/read.h"

#include <libxml/parser.h>
#include <string.h>

/* libxml2 compares each attribute or namespace of an element with all the others, and with those that the DOCTYPE
 * gives by default. */
enum { MAX_ATTRIBUTES = 1000, MAX_DEFAULTS = 32 };
/* How libxml2 lays them out. */
enum { VALUE_START = 3, VALUE_END = 4, POINTERS_PER_ATTRIBUTE = 5, POINTERS_PER_NAMESPACE = 2 };

typedef struct open_element {
    fom_entry *entry; /* NULL inside an element that is passed over */
    bool holds_text;
} open_element;

typedef struct reader {
    fom_entry *root;
    xmlParserCtxt *parser;
    const char *unread, *end;
    open_element open[FOM_MAX_NESTING + 1]; /* from 1 */
    int depth, defaults;
    GString *text;
    bool has_edition, misencoded;
    size_t names_in_attributes, names_in_elements;
} reader;

static uint32_t current_line(const reader *in)
{
    return in->parser && in->parser->input ? (uint32_t)in->parser->input->line : 1;
}

static bool is_key(const fom_entry *entry, const char *name)
{
    return spells(name, entry->rule->key) || (entry->rule->syntax == SYNTAX_LABEL && spells(name, "name"));
}

static void set_text_once(fom_entry *entry, const char *text)
{
    const char *earlier = entry->text;
    entry_set_text(entry, text);
    if (earlier && entry->text && strcmp(earlier, entry->text) != 0)
        report_loss(FOM_ERROR, entry, "is given twice, as \"%s\" and \"%s\"", earlier, entry->text);
    if (earlier)
        entry->text = earlier;
}

/* An attribute lists in one text what would be several elements. */
static void add_items(fom_entry *parent, const rule *item, const char *list, uint32_t line)
{
    g_auto(GStrv) words = g_strsplit_set(list, " \t\r\n,", -1);
    for (char **word = words; *word && model_can_grow(parent); word++)
        if (**word)
            entry_set_text(entry_add(parent, item, line), *word);
}

static void add_value(fom_entry *parent, const rule *of, const char *value, uint32_t line)
{
    if (of->flags & RULE_PART && of->shape == SHAPE_ITEM)
        add_items(parent, of, value, line);
    else if (of->shape == SHAPE_TABLE && of->children->shape == SHAPE_ITEM)
        add_items(entry_add(parent, of, line), of->children, value, line);
    else if (of->shape == SHAPE_CELL || of->shape == SHAPE_ITEM)
        set_text_once(entry_add(parent, of, line), value);
}

/* 2000 has the identification table in attributes of the root element. */
static void read_identification(fom_entry *root, const char *name, const char *value, uint32_t line)
{
    const rule *table = schema_child(root->rule, "modelIdentification"), *contact = schema_child(table, "poc");
    const rule *in_table = schema_match(table, name), *in_contact = schema_match(contact, name);
    if (!*value || !(in_table || in_contact || spells(name, "sponsor") || spells(name, "references")))
        return;
    fom_entry *identification = entry_add(root, table, line);
    if (in_table) {
        add_value(identification, in_table, value, line);
    } else if (in_contact) {
        fom_entry *person = identification->rows;
        while (person && (person->rule != contact || entry_cell(person, "pocType")))
            person = person->next;
        add_value(person ? person : entry_add(identification, contact, line), in_contact, value, line);
    } else if (spells(name, "sponsor")) {
        identification_add_sponsor(identification, value);
    } else {
        entry_put(entry_put(identification, "reference", NULL), "identification", value);
    }
}

static void read_attribute(reader *in, fom_entry *entry, const char *name, const char *value)
{
    const rule *of = schema_match(entry->rule, name);
    if (entry == in->root) {
        read_identification(entry, name, value, current_line(in));
    } else if (is_key(entry, name)) {
        in->names_in_attributes += entry->rule->shape == SHAPE_ROW;
        set_text_once(entry, value);
    } else if (of) {
        add_value(entry, of, value, current_line(in));
    } else if (spells(name, "notes") || spells(name, "noteReferences") || g_str_has_suffix(name, "Notes")) {
        entry_add_notes(entry, value);
    }
}

static open_element open_root(reader *in, const char *name, const char *namespace)
{
    fom_module *about = &in->root->module->about;
    if (!spells(name, schema_root.tag))
        model_fail(in->root->module, current_line(in), "this is no object model: it starts with <%s>, not <%s>", name,
                   schema_root.tag);
    /* Tools of the time wrote the year of the draft, 2009. */
    in->has_edition = namespace && strstr(namespace, "1516-20") && !strstr(namespace, "1516-2000");
    about->edition = namespace && strstr(namespace, "1516-202") ? FOM_2025 : FOM_2010;
    in->root->line = current_line(in);
    return (open_element){in->root};
}

static open_element open_child(reader *in, fom_entry *parent, const char *name)
{
    const rule *of = schema_child(parent->rule, name);
    if (!of && is_key(parent, name)) {
        in->names_in_elements++;
        return (open_element){parent, true};
    }
    of = of ? of : schema_match(parent->rule, name);
    if (of) {
        /* Without its namespace, a module shows its edition by what it uses. */
        if (!in->has_edition && (of->flags & RULE_2025))
            parent->module->about.edition = FOM_2025;
        return (open_element){entry_add(parent, of, current_line(in)),
                              of->shape == SHAPE_CELL || of->shape == SHAPE_ITEM};
    }
    if (schema_is_wrapper(parent->rule, name))
        return (open_element){parent};
    report_unread(parent, name, current_line(in));
    return (open_element){NULL};
}

static void start_element(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                          const xmlChar *namespace, G_GNUC_UNUSED int namespace_count,
                          G_GNUC_UNUSED const xmlChar **namespaces, int attribute_count,
                          G_GNUC_UNUSED int defaulted_count, const xmlChar **attributes)
{
    reader *in = context;
    if (in->depth == FOM_MAX_NESTING)
        model_fail(in->root->module, current_line(in), "elements nest deeper than the limit of %d", FOM_MAX_NESTING);
    open_element parent = in->open[in->depth], opened = {NULL};
    if (!model_can_grow(parent.entry ? parent.entry : in->root)) {
        xmlStopParser(in->parser);
        return;
    }
    if (in->depth == 0)
        opened = open_root(in, (const char *)name, (const char *)namespace);
    else if (parent.entry && !parent.holds_text)
        opened = open_child(in, parent.entry, (const char *)name);
    in->open[++in->depth] = opened;

    for (int i = 0; opened.entry && i < attribute_count; i++, attributes += POINTERS_PER_ATTRIBUTE) {
        g_autofree char *value =
            g_strndup((const char *)attributes[VALUE_START], (size_t)(attributes[VALUE_END] - attributes[VALUE_START]));
        read_attribute(in, opened.entry, (const char *)attributes[0], value);
    }
    if (opened.holds_text)
        g_string_truncate(in->text, 0);
}

static void read_text(void *context, const xmlChar *text, int length)
{
    reader *in = context;
    if (in->open[in->depth].holds_text)
        g_string_append_len(in->text, (const char *)text, length);
}

static void end_element(void *context, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                        G_GNUC_UNUSED const xmlChar *namespace)
{
    reader *in = context;
    open_element closed = in->open[in->depth--];
    if (closed.holds_text)
        set_text_once(closed.entry, in->text->str);
}

static void declare_attribute(void *context, G_GNUC_UNUSED const xmlChar *element, G_GNUC_UNUSED const xmlChar *name,
                              G_GNUC_UNUSED int type, G_GNUC_UNUSED int presence, const xmlChar *default_value,
                              xmlEnumeration *choices)
{
    reader *in = context;
    xmlFreeEnumeration(choices);
    if (default_value && ++in->defaults > MAX_DEFAULTS)
        model_fail(in->root->module, current_line(in), "the DOCTYPE has more default values than the limit of %d",
                   MAX_DEFAULTS);
}

static void take_error(void *context, xmlError *error)
{
    reader *in = context;
    const module *origin = in->root->module;
    /* Text is converted ahead of the parser, which then finds the input ending on the line of the bad bytes. */
    if (error->domain == XML_FROM_I18N || error->code == XML_IO_ENCODER)
        in->misencoded = true;
    else if (error->level < XML_ERR_ERROR || error->domain == XML_FROM_NAMESPACE || error->domain == XML_FROM_IO)
        return;
    else if (in->misencoded)
        model_fail(origin, current_line(in), "the text is not in the encoding that the file declares");
    else if (error->code == XML_ERR_UNDECLARED_ENTITY || error->code == XML_WAR_UNDECLARED_ENTITY)
        model_fail(origin, current_line(in), "the entity \"%s\" is not expanded: write its text in place", error->str1);
    else
        model_fail(origin, current_line(in), "malformed XML: %.*s", (int)strcspn(error->message, "\n"), error->message);
}

static int supply_bytes(void *context, char *buffer, int room)
{
    reader *in = context;
    /* The parser's array of attributes is up to twice as long as it needs to be. */
    if (in->parser && (in->parser->maxatts > 2 * (MAX_ATTRIBUTES + 1) * POINTERS_PER_ATTRIBUTE ||
                       in->parser->nsNr > MAX_ATTRIBUTES * POINTERS_PER_NAMESPACE))
        model_fail(in->root->module, current_line(in), "an element has more attributes than the limit of %d",
                   MAX_ATTRIBUTES);
    int count = in->root->module->model->failure ? 0 : (int)MIN(room, in->end - in->unread);
    memcpy(buffer, in->unread, (size_t)count);
    in->unread += count;
    return count;
}

void read_xml(fom_entry *root, const char *bytes, size_t size)
{
    /* With no handler for entities or for the external DTD, libxml2 has no way to open anything. NOENT then affects
     * only the predefined entities, which it would leave escaped in attributes. */
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = start_element,
                              .endElementNs = end_element,
                              .characters = read_text,
                              .ignorableWhitespace = read_text,
                              .attributeDecl = declare_attribute,
                              .serror = take_error};
    reader in = {.root = root, .unread = bytes, .end = bytes + size, .text = g_string_new(NULL)};

    /* Conversion errors go to the thread's handler, not to the parser's. */
    xmlInitParser();
    xmlStructuredErrorFunc host_handler = xmlStructuredError;
    void *host_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(&in, (xmlStructuredErrorFunc)take_error);
    in.parser = xmlCreateIOParserCtxt(&handlers, &in, supply_bytes, NULL, &in, XML_CHAR_ENCODING_NONE);
    xmlCtxtUseOptions(in.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    if (xmlParseDocument(in.parser) != 0)
        model_fail(root->module, current_line(&in), "malformed XML");
    xmlFreeDoc(in.parser->myDoc);
    xmlFreeParserCtxt(in.parser);
    xmlSetStructuredErrorFunc(host_context, host_handler);

    if (!in.has_edition && in.names_in_attributes > in.names_in_elements)
        root->module->about.edition = FOM_2000;
    g_string_free(in.text, true);
}
