/* The state of writing a C header. */
#ifndef FOM_HEADER_H
#define FOM_HEADER_H

#include "fom/c_text.h"
#include "fom/types.h"

typedef struct header {
    const fom_model *model;
    const char *prefix;
    GString *code;
    c_scope names;
    GHashTable *type_names; /* from a fom_type that has been dealt with to its C name, or to NULL if it has none */
    GPtrArray *written;     /* the datatypes that have one */
} header;

#define EMIT(out, ...) g_string_append_printf((out)->code, __VA_ARGS__)

/* Writes the datatype, after those that it needs, unless that is done. Returns its C name, or NULL if it has no
 * encoding. */
const char *header_type(header *out, const fom_type *type);

/* The C name of a datatype that is written. */
static inline const char *header_name_of(const header *out, const fom_type *type)
{
    return g_hash_table_lookup(out->type_names, type);
}

/* These write the C type, and the functions NAME_put and NAME_get. The datatype's parts are written. */
void header_array(header *out, const fom_type *type, const char *name);
void header_record(header *out, const fom_type *type, const char *name);
void header_variant(header *out, const fom_type *type, const char *name);
void header_empty(header *out, const fom_type *type, const char *name);

/* These start the functions, up to their first step, which aligns. */
void header_open_put(header *out, const fom_type *type, const char *name);
void header_open_get(header *out, const fom_type *type, const char *name);

/* Ends a line, with the semantics of `entry` as a comment if it has any. */
void header_end_line(header *out, const fom_entry *entry);

void header_class(header *out, const fom_class *of, bool name_is_unique);

#endif
