/* Works out each datatype's layout from its row. */
#ifndef FOM_TYPES_H
#define FOM_TYPES_H

#include "fom/model.h"
#include "fom/wire.h"

#include <fedwarp/fom_types.h>

#define UNKNOWN_ENCODING "has the encoding \"%.40s\", so its values can only be carried as bytes"

typedef struct layout {
    fom_type type; /* first, so that a pointer to it is a pointer to the layout */
    bool is_complete;
    int height;      /* the levels of datatypes in it */
    uint64_t weight; /* the values in its shortest value */
} layout;

/* The datatype in the column `tag` of `user`, as a part of `whole`. NULL if it has no encoding, and `whole` then has
 * none either. */
const fom_type *layout_part(layout *whole, const fom_entry *user, const char *tag);

/* Takes away the encoding, and reports why. Returns false. */
bool layout_refuse(layout *refused, fom_severity severity, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same, for a cause that check_entries() reports. */
bool layout_abandon(layout *abandoned, const fom_entry *cell);
/* Sets the size, unless it is too large for a value. */
bool layout_set_size(layout *made, uint64_t size);

/* These return false if the datatype has no encoding. */
bool layout_basic(layout *made);
bool layout_enumerators(layout *made);
bool layout_array(layout *made);
bool layout_record(layout *made);
bool layout_variant(layout *made);

static inline uint64_t round_up(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* A value starts at a multiple of this. Padding aligns itself, but not the record around it. */
static inline uint32_t boundary_of(const fom_type *type)
{
    return type->encoding == FOM_PADDING ? type->pad_to : type->alignment;
}

static inline bool is_integer(const fom_type *type)
{
    return type->encoding == FOM_SIGNED || type->encoding == FOM_UNSIGNED;
}

/* The length of a field that has a count rule, in a record with these items. */
static inline uint64_t counted_length(const fom_field *field, const fom_value *items)
{
    uint64_t n = (uint64_t)items[field->counted_by].integer;
    return field->count_rule == FOM_COUNT_N ? n : fom_wire_next_squared(n);
}

#endif
