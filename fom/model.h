/* A model is one tree of entries, merged from its modules, and the structs of the public API that view it. */
#ifndef FOM_MODEL_H
#define FOM_MODEL_H

#include "fom/arena.h"
#include "fom/entry.h"

/* What the two kinds of class call things. */
typedef struct kind_words {
    const char *table, *class_tag, *member_tag, *root;
    const char *old_root; /* HLA 1.3 */
} kind_words;
extern const kind_words words_of_kind[2];
#define PRIVILEGE "HLAprivilegeToDeleteObject"

struct fom_model {
    arena memory;
    GHashTable *index;
    fom_entry *root;
    GPtrArray *modules;
    fom_edition rules, standard; /* FOM_2010 or FOM_2025: for merging, and of the predefined module */
    bool has_standard_management;
    unsigned relabelled_notes;
    int open_types; /* whose layout waits for that of a part */

    /* Views, at their handle less one. */
    GPtrArray *classes[2], *members[2], *dimensions, *transportations;

    GArray *findings;
    unsigned finding_counts[FOM_FATAL + 1];
    char *failure; /* why there can be no model at all */
};

fom_model *model_new(void);
module *model_new_module(fom_model *model, const char *name, fom_edition edition);

/* Records the first reason that a module cannot be read. Returns false. */
bool model_fail(const module *origin, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* False once the model has failed, as it does here if it has outgrown FOM_MAX_MODEL_BYTES. */
bool model_can_grow(const fom_entry *at);
/* The same for other memory that reading needs. */
bool model_fits(const module *origin, uint32_t line, const arena *memory);

/* Adds a finding that reads "FILE:LINE: WHAT THE ENTRY IS " and then the text. */
void report(fom_severity severity, const fom_entry *about, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same, for something that is left out of the model. */
void report_loss(fom_severity severity, const fom_entry *about, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Warns that the schema has no place for what a file calls `name` inside `parent`. */
void report_unread(const fom_entry *parent, const char *name, uint32_t line);
/* The first finding of this severity from `start` on, or NULL. */
const fom_finding *model_first_finding(const fom_model *model, size_t start, fom_severity severity);
/* "FILE:LINE", to release with g_free(). */
char *entry_place(const fom_entry *entry);
/* As in "order of attribute Ship.Speed", to release with g_free(). */
char *entry_describe(const fom_entry *entry);

/* The row of the datatypes table with this name, of whatever kind. Allows a NULL name. */
fom_entry *model_datatype(const fom_model *model, const char *name);

#endif
