#include "fom/entry.h"

#include "fom/model.h"

#include <string.h>
#include <xxhash.h>

static arena *memory_of(const fom_entry *entry)
{
    return &entry->module->model->memory;
}

static fom_entry *new_entry(module *origin, const rule *of, uint32_t line)
{
    fom_entry *entry = ARENA_NEW(&origin->model->memory, fom_entry, 1);
    *entry = (fom_entry){.rule = of, .module = origin, .line = line};
    return entry;
}

fom_entry *entry_new_root(module *origin)
{
    return new_entry(origin, &schema_root, 0);
}

fom_entry *entry_add(fom_entry *parent, const rule *of, uint32_t line)
{
    for (fom_entry *column = parent->columns; column; column = column->next)
        if (column->rule == of)
            return column;
    fom_entry *entry = new_entry(parent->module, of, line);
    entry_attach(parent, entry);
    return entry;
}

fom_entry *entry_put(fom_entry *parent, const char *tag, const char *text)
{
    fom_entry *entry = entry_add(parent, schema_child(parent->rule, tag), parent->line);
    if (text)
        entry_set_text(entry, text);
    return entry;
}

static bool is_blank(const char *character)
{
    return g_unichar_isspace(g_utf8_get_char(character));
}

static char *trimmed_copy(arena *memory, const char *text)
{
    while (*text && is_blank(text))
        text = g_utf8_next_char(text);
    const char *end = text + strlen(text);
    while (end > text && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return end > text ? arena_copy(memory, text, (size_t)(end - text)) : NULL;
}

/* HLA 1.3 and 2000 number their notes, but a label in later editions cannot start with a digit. */
static const char *label_prefix(const char *label)
{
    return g_ascii_isdigit(label[0]) ? "Note" : "";
}

void entry_set_text(fom_entry *entry, const char *text)
{
    const rule *of = entry->rule;
    entry->text = text = trimmed_copy(memory_of(entry), text);
    if (!text)
        return;
    int known = schema_keyword(of, text);
    if (known >= 0)
        entry->text = of->keywords[known].word;
    else if (rule_is_name(of) && strlen(text) > FOM_MAX_NAME_BYTES)
        model_fail(entry->module, entry->line, "a name is longer than the limit of %d bytes", FOM_MAX_NAME_BYTES);
    else if (of->syntax == SYNTAX_LABEL)
        entry->text = arena_printf(memory_of(entry), "%s%s", label_prefix(text), text);
    else if (rule_takes_na_as_none(of) && (strcmp(text, "NA") == 0 || strcmp(text, "N/A") == 0))
        entry->text = NULL;
}

void entry_add_notes(fom_entry *entry, const char *labels)
{
    g_autoptr(GString) all = g_string_new(entry->notes);
    g_auto(GStrv) words = g_strsplit_set(labels, " \t\r\n,", -1);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf(all, "%s%s%s", all->len ? " " : "", label_prefix(*word), *word);
    if (all->len > FOM_MAX_NOTES_BYTES)
        model_fail(entry->module, entry->line, "a list of notes is longer than the limit of %d bytes",
                   FOM_MAX_NOTES_BYTES);
    else
        entry->notes = all->len ? arena_copy(memory_of(entry), all->str, all->len) : NULL;
}

void entry_attach(fom_entry *parent, fom_entry *child)
{
    child->parent = parent;
    if (!rule_repeats(child->rule)) {
        child->next = parent->columns;
        parent->columns = child;
        return;
    }
    child->next = NULL;
    *(parent->rows ? &parent->last_row->next : &parent->rows) = child;
    parent->last_row = child;
    parent->part_count += (child->rule->flags & RULE_PART) != 0;
}

fom_entry *entry_take_rows(fom_entry *parent)
{
    parent->last_row = NULL;
    parent->part_count = 0;
    return g_steal_pointer(&parent->rows);
}

void entry_remove_column(fom_entry *parent, const char *tag)
{
    for (fom_entry **link = &parent->columns; *link; link = &(*link)->next)
        if (entry_is(*link, tag)) {
            *link = (*link)->next;
            return;
        }
}

void entry_take_over(fom_entry *entry)
{
    for (; entry; entry = entry->parent)
        if (entry->module->predefined)
            entry->module = entry->module->model->root->module;
}

bool entry_is(const fom_entry *entry, const char *tag)
{
    return entry->rule->tag[0] == tag[0] && strcmp(entry->rule->tag, tag) == 0;
}

fom_entry *entry_column(const fom_entry *entry, const char *tag)
{
    for (fom_entry *column = entry ? entry->columns : NULL; column; column = column->next)
        if (entry_is(column, tag))
            return column;
    return NULL;
}

const char *entry_cell(const fom_entry *entry, const char *tag)
{
    return entry_text(entry_column(entry, tag));
}

int entry_keyword(const fom_entry *entry, const char *tag, int otherwise)
{
    const fom_entry *cell = entry_column(entry, tag);
    int value = cell && cell->text ? schema_keyword(cell->rule, cell->text) : -1;
    return value < 0 ? otherwise : value;
}

/* The parent's address seeds the hash, so no file can choose names that collide. */
static guint hash_row(gconstpointer key)
{
    const fom_entry *row = key;
    return (guint)XXH3_64bits_withSeed(row->text, strlen(row->text), (uintptr_t)row->parent);
}

static gboolean same_row(gconstpointer left, gconstpointer right)
{
    const fom_entry *a = left, *b = right;
    return a->parent == b->parent && (a->rule == b->rule || (a->rule->flags & RULE_DATATYPE)) &&
           strcmp(a->text, b->text) == 0;
}

static guint hash_name(gconstpointer name)
{
    return (guint)XXH3_64bits_withSeed(name, strlen(name), (uintptr_t)&schema_root);
}

GHashTable *names_new(GDestroyNotify free_name)
{
    return g_hash_table_new_full(hash_name, g_str_equal, free_name, NULL);
}

GHashTable *index_new(void)
{
    return g_hash_table_new(hash_row, same_row);
}

fom_entry *index_add(fom_entry *row)
{
    GHashTable *index = row->module->model->index;
    fom_entry *earlier = g_hash_table_lookup(index, row);
    if (!earlier)
        g_hash_table_add(index, row);
    return earlier;
}

void index_remove(fom_entry *row)
{
    g_hash_table_remove(row->module->model->index, row);
}

fom_entry *index_find(const fom_entry *parent, const rule *of, const char *name)
{
    fom_entry key = {.parent = (fom_entry *)parent, .rule = of, .text = name};
    return g_hash_table_lookup(parent->module->model->index, &key);
}

fom_entry *entry_find(const fom_entry *parent, const char *tag, const char *name)
{
    const rule *of = parent && name ? schema_child(parent->rule, tag) : NULL;
    return of ? index_find(parent, of, name) : NULL;
}
