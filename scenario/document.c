#include "scenario/document.h"

#include "engine/layer.h"

/* libyaml takes time quadratic in the depth and in the anchors, and memory of a hundred times the size. */
enum { DEEPEST_NESTING = 32, MOST_ANCHORS = 1000, LARGEST_TEXT = 16 << 20, MOST_MERGES = 32 };

static void point_at_line(struct document *document, size_t line)
{
    g_autofree char *place = g_strdup_printf("%s:%zu", document->path, line + 1);
    layer_set_place(document->setup, place);
}

void document_point_at(struct document *document, const yaml_node_t *node)
{
    if (node)
        point_at_line(document, node->start_mark.line);
}

static size_t line_at(const char *text, size_t offset)
{
    size_t line = 0;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

static void fail_as_parser_did(struct document *document, const yaml_parser_t *parser, const char *text)
{
    size_t line =
        parser->error == YAML_READER_ERROR ? line_at(text, parser->problem_offset) : parser->problem_mark.line;
    const char *pasted = strstr(text, ":\u00A0"); /* looks right, and trips the parser a line or more later */
    point_at_line(document, line);
    bool at_tab = parser->error == YAML_SCANNER_ERROR && parser->buffer.pointer && *parser->buffer.pointer == '\t';
    g_autofree char *context =
        parser->context ? g_strdup_printf(" %s from line %zu", parser->context, parser->context_mark.line + 1) : NULL;
    if (at_tab)
        fw_setup_fail(document->setup, "YAML does not allow a tab here; indent with spaces");
    else if (parser->error == YAML_READER_ERROR)
        fw_setup_fail(document->setup, "%s; save the scenario as UTF-8 text", parser->problem);
    else if (pasted)
        fw_setup_fail(document->setup,
                      "not valid YAML: the colon in line %zu is followed by a no-break space; use a plain one",
                      line_at(text, (size_t)(pasted - text)) + 1);
    else
        fw_setup_fail(document->setup, "not valid YAML: %s%s", parser->problem, context ? context : "");
}

static bool has_anchor(const yaml_event_t *event)
{
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

/* Reads through the file once, for its syntax and its limits. */
static void check_shape(struct document *document, yaml_parser_t *parser, const char *text)
{
    int depth = 0, documents = 0, anchors = 0;
    for (bool more = true; more && !fw_setup_has_failed(document->setup);) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            fail_as_parser_did(document, parser, text);
            return;
        }
        bool opens = event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        documents += opens && depth == 0;
        depth += opens - (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT);
        anchors += has_anchor(&event);
        const char *excess = documents > 1             ? "a second YAML document starts here; a scenario is one"
                             : depth > DEEPEST_NESTING ? "this is nested more than 32 deep"
                             : anchors > MOST_ANCHORS  ? "a scenario may have at most 1000 anchors"
                                                       : NULL;
        if (excess) {
            point_at_line(document, event.start_mark.line);
            fw_setup_fail(document->setup, "%s", excess);
        }
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
}

static void load(struct document *document, yaml_parser_t *parser, const char *text)
{
    if (!yaml_parser_load(parser, &document->yaml))
        fail_as_parser_did(document, parser, text);
}

static void parse(struct document *document, const char *text, size_t size,
                  void (*pass)(struct document *, yaml_parser_t *, const char *))
{
    if (fw_setup_has_failed(document->setup))
        return;
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    pass(document, &parser, text);
    yaml_parser_delete(&parser);
}

static void free_document(void *pointer)
{
    yaml_document_delete(&((struct document *)pointer)->yaml);
    g_free(pointer);
}

struct document *document_load(fw_setup *setup, const char *path)
{
    struct document *document = g_new(struct document, 1);
    *document = (struct document){.setup = setup, .path = path};
    fw_setup_keep(setup, document, free_document);
    size_t size = 0;
    const char *text = fw_setup_read_file(setup, "the scenario", path, &size);
    if (size > LARGEST_TEXT)
        fw_setup_fail(setup, "the scenario %s is larger than the limit of 16 MiB", path);
    parse(document, text, size, check_shape);
    parse(document, text, size, load);
    if (fw_setup_has_failed(setup))
        return NULL;
    point_at_line(document, 0);
    char *folder = g_path_get_dirname(path);
    fw_setup_keep(setup, folder, g_free);
    document->folder = folder;
    layer_set_folder(setup, folder);
    return document;
}

static bool is_absent(const yaml_node_t *node)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    return !node || (node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                     g_strv_contains(nulls, (const char *)node->data.scalar.value));
}

const char *document_text(struct document *document, const yaml_node_t *node, const char *what)
{
    if (is_absent(node))
        return NULL;
    document_point_at(document, node);
    if (node->type != YAML_SCALAR_NODE)
        fw_setup_fail(document->setup, "%s must be a single value, not a %s", what,
                      node->type == YAML_SEQUENCE_NODE ? "list" : "mapping");
    else if (memchr(node->data.scalar.value, 0, node->data.scalar.length))
        fw_setup_fail(document->setup, "%s holds a zero byte", what);
    else
        return (const char *)node->data.scalar.value;
    return NULL;
}

const char *document_name(struct document *document, const yaml_node_t *node, const char *what)
{
    const char *text = document_text(document, node, what);
    if (!text || !*text || (!g_ascii_isspace(*text) && !g_ascii_isspace(text[strlen(text) - 1])))
        return text;
    char *name = g_strstrip(g_strdup(text));
    fw_setup_keep(document->setup, name, g_free);
    return name;
}

GPtrArray *document_list(struct document *document, const yaml_node_t *node)
{
    GPtrArray *items = g_ptr_array_new();
    if (!node || is_absent(node))
        return items;
    if (node->type != YAML_SEQUENCE_NODE)
        g_ptr_array_add(items, (void *)node);
    else
        for (const yaml_node_item_t *at = node->data.sequence.items.start; at < node->data.sequence.items.top; at++)
            g_ptr_array_add(items, yaml_document_get_node(&document->yaml, *at));
    return items;
}

void fail_on_unknown_key(fw_setup *setup, const char *what, const char *name, const fw_option *keys)
{
    const char *suggestion = fw_option_suggest(keys, name);
    g_autoptr(GString) known = g_string_new(NULL);
    for (const fw_option *key = keys; key && key->name; key++)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", key->name);
    if (suggestion)
        fw_setup_fail(setup, "'%s' is unknown in %s; did you mean '%s'?", name, what, suggestion);
    else
        fw_setup_fail(setup, "'%s' is unknown in %s; known: %s", name, what, known->len ? known->str : "none");
}

const fw_option *find_key(const fw_option *keys, const char *name)
{
    const fw_option *key = fw_option_find(keys, name);
    g_autofree char *lowered = key ? NULL : g_strdelimit(g_ascii_strdown(name, -1), " ", '-');
    return key ? key : fw_option_find(keys, lowered);
}

/* A mapping's own keys come before those that it takes from others with `<<`. */
static void read_fields(struct document *document, const yaml_node_t *mapping, const char *what, const fw_option *keys,
                        const yaml_node_t **values, int *merges)
{
    if (is_absent(mapping) || fw_setup_has_failed(document->setup))
        return;
    document_point_at(document, mapping);
    if ((*merges)++ > MOST_MERGES) {
        fw_setup_fail(document->setup, "%s merges more than 32 mappings, or itself", what);
        return;
    }
    if (mapping->type != YAML_MAPPING_NODE) {
        fw_setup_fail(document->setup, "%s must be a mapping, with lines such as 'key: value'", what);
        return;
    }
    const yaml_node_t *merged = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const yaml_node_pair_t *at = mapping->data.mapping.pairs.start; at < mapping->data.mapping.pairs.top; at++) {
        const char *name = document_name(document, yaml_document_get_node(&document->yaml, at->key), "a key");
        const yaml_node_t *value = yaml_document_get_node(&document->yaml, at->value);
        const fw_option *key = name ? find_key(keys, name) : NULL;
        if (!key && g_strcmp0(name, "<<") != 0)
            fail_on_unknown_key(document->setup, what, name ? name : "", keys);
        else if (!g_hash_table_add(seen, (void *)key))
            fw_setup_fail(document->setup, "'%s' is given twice in %s", name, what);
        else if (!key)
            merged = value;
        else if (!values[key - keys])
            values[key - keys] = value;
    }
    g_autoptr(GPtrArray) others = document_list(document, merged);
    for (guint i = 0; i < others->len; i++)
        read_fields(document, others->pdata[i], what, keys, values, merges);
}

void document_fields(struct document *document, const yaml_node_t *mapping, const char *what, const fw_option *keys,
                     const yaml_node_t **values)
{
    read_fields(document, mapping, what, keys, values, &(int){0});
    document_point_at(document, mapping);
}

void document_set_option(struct document *document, const yaml_node_t *node, const fw_option *option, void *values)
{
    const char *text = document_text(document, node, option->name);
    g_autofree char *cause = NULL;
    if (text && !fw_option_set(option, values, text, &cause))
        fw_setup_fail(document->setup, "%s: %s", option->name, cause);
}
