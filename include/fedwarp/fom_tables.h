/* All the tables of an object model, and what is wrong with them. */
#ifndef FEDWARP_FOM_TABLES_H
#define FEDWARP_FOM_TABLES_H

#include <fedwarp/fom.h>

typedef enum fom_edition { FOM_FED, FOM_OMT, FOM_2000, FOM_2010, FOM_2025 } fom_edition;

/* Whatever the edition, entries are tagged and nested like the elements of the 2010 XML, with the additions of 2025.
 * Two things differ: a row's name, label or enumerator is the row's own text, and datatypes of all kinds are rows of
 * "dataTypes". Keywords have the schema's spelling, and a switch's text is its setting.
 *
 * These calls return NULL for what is absent, and when `entry` is NULL. */
FW_API const fom_entry *fom_table(const fom_model *model, const char *tag);
FW_API const fom_entry *fom_column(const fom_entry *entry, const char *tag);
FW_API const fom_entry *fom_find_row(const fom_entry *entry, const char *tag, const char *name);
FW_API const fom_entry *fom_first_row(const fom_entry *entry);
FW_API const fom_entry *fom_first_column(const fom_entry *entry);
FW_API const fom_entry *fom_next(const fom_entry *entry); /* the row after a row, or the column after a column */
FW_API const char *fom_tag(const fom_entry *entry);
FW_API const char *fom_text(const fom_entry *entry);
FW_API const char *fom_notes(const fom_entry *entry); /* labels of rows in "notes", with spaces between */

/* False for what only the standard's predefined module declares, and for what no module spells out, such as a missing
 * root class. */
FW_API bool fom_is_declared(const fom_entry *entry);

typedef struct fom_module {
    const char *name;
    fom_edition edition;
    const fom_entry *identification; /* NULL if it has none */
} fom_module;

/* The modules in the order given, then NULL. */
FW_API const fom_module *fom_module_at(const fom_model *model, size_t index);

typedef enum fom_severity {
    FOM_WARNING, /* unusual, or not used */
    FOM_ERROR,   /* against the standard, but a federation can run */
    FOM_FATAL,   /* fom_load refuses it */
} fom_severity;

typedef struct fom_finding {
    fom_severity severity;
    const char *message; /* starts with the file and line */
    bool loses_content;  /* the model lacks something that a module says */
} fom_finding;

enum { FOM_MAX_FINDINGS = 1000 }; /* of each severity; later ones are dropped */

/* Like fom_load, but refuses only what cannot be read at all. Where modules conflict, the first one counts. */
FW_API fom_model *fom_inspect(const fom_source *modules, size_t count, char **error);

/* What reading, merging and checking have found, then NULL. Valid until the next call that adds findings. */
FW_API const fom_finding *fom_finding_at(const fom_model *model, size_t index);

#endif
