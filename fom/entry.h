/* The tree that every edition is read into. The schema gives its shape. */
#ifndef FOM_ENTRY_H
#define FOM_ENTRY_H

#include "fom/schema.h"

#include <fedwarp/fom_tables.h>
#include <glib.h>

/* Where entries come from. */
typedef struct module {
    fom_module about;
    fom_model *model;
    bool predefined;
} module;

struct fom_entry {
    const rule *rule;
    const char *text; /* trimmed, and NULL rather than empty */
    const char *notes;
    module *module;
    fom_entry *parent, *next;
    fom_entry *columns; /* the children that occur once: a short list */
    fom_entry *rows, *last_row;
    void *view;          /* the fom_class, fom_member, fom_dimension, fom_transportation or fom_type made from it */
    uint32_t line;       /* 0 if no file writes it */
    uint32_t part_count; /* of rows with RULE_PART */
};

/* Building. A child belongs to its parent's module. */
fom_entry *entry_new_root(module *origin);
/* A new row, or the column of that rule, which is made if need be. */
fom_entry *entry_add(fom_entry *parent, const rule *of, uint32_t line);
/* The same by tag, on the parent's line. `text` may be NULL. */
fom_entry *entry_put(fom_entry *parent, const char *tag, const char *text);
/* Trims `text`, and gives a keyword the schema's spelling. */
void entry_set_text(fom_entry *entry, const char *text);
void entry_add_notes(fom_entry *entry, const char *labels);
void entry_attach(fom_entry *parent, fom_entry *child);
/* Leaves `parent` without rows, and returns the first of those it had. */
fom_entry *entry_take_rows(fom_entry *parent);
void entry_remove_column(fom_entry *parent, const char *tag);

/* Copies can leave out the predefined module. This makes an entry of it, and those above, part of the model itself. */
void entry_take_over(fom_entry *entry);

/* Reading. These allow a NULL entry. */
fom_entry *entry_column(const fom_entry *entry, const char *tag);
const char *entry_cell(const fom_entry *entry, const char *tag);
/* The value of the keyword in a cell, or `otherwise` if it holds none. */
int entry_keyword(const fom_entry *entry, const char *tag, int otherwise);

static inline const char *entry_text(const fom_entry *entry)
{
    return entry ? entry->text : NULL;
}

static inline fom_entry *entry_rows(const fom_entry *entry)
{
    return entry ? entry->rows : NULL;
}

bool entry_is(const fom_entry *entry, const char *tag);

/* The model's index finds a row by its parent, its rule and its text. A row must leave it before those change. */
GHashTable *index_new(void);
/* Returns the row that already has this name, if there is one, and `row` then stays out. */
fom_entry *index_add(fom_entry *row);
void index_remove(fom_entry *row);
fom_entry *index_find(const fom_entry *parent, const rule *of, const char *name);
/* Allows a NULL parent or name. */
fom_entry *entry_find(const fom_entry *parent, const char *tag, const char *name);

/* A hash table for names from a file, which cannot choose them to collide. */
GHashTable *names_new(GDestroyNotify free_name);

#endif
