/* The datatypes of an object model, and the bytes of their values. A federate that knows its FOM when it is compiled is
 * better served by the code that `fedwarp fom header` writes. */
#ifndef FEDWARP_FOM_TYPES_H
#define FEDWARP_FOM_TYPES_H

#include <fedwarp/fom.h>

typedef enum fom_encoding {
    FOM_NO_ENCODING, /* the type's `problem` says why */
    FOM_SIGNED,
    FOM_UNSIGNED,
    FOM_FLOAT,
    FOM_FIXED_RECORD,
    FOM_VARIANT_RECORD,
    FOM_EXTENDABLE_RECORD, /* HLAextendableVariantRecord and RPRextendedVariantRecord */
    FOM_FIXED_ARRAY,
    FOM_VARIABLE_ARRAY,
    FOM_LENGTHLESS_ARRAY,
    FOM_TERMINATED_ARRAY,
    FOM_PADDING, /* up to a multiple of `pad_to` bytes */
} fom_encoding;

/* How an earlier field of a record, with the value N, gives the length of a lengthless array. */
typedef enum fom_count_rule { FOM_UNCOUNTED, FOM_COUNT_N, FOM_COUNT_N_PLUS_1_SQUARED } fom_count_rule;

/* A field of a fixed record, or an alternative of a variant record. */
typedef struct fom_field {
    const char *name;
    const struct fom_type *type; /* NULL for an alternative without data */
    fom_count_rule count_rule;
    uint32_t counted_by; /* the index of that earlier field */
    const fom_entry *entry;
} fom_field;

/* An enumerator with several values is listed once for each. */
typedef struct fom_enumerator {
    const char *name;
    int64_t value;
} fom_enumerator;

typedef struct fom_case {
    int64_t discriminant;
    const fom_field *alternative;
} fom_case;

/* A simple, reference or enumerated datatype has the encoding and the parts of its representation. */
typedef struct fom_type {
    const char *name;
    const fom_entry *entry;
    const struct fom_type *representation; /* NULL for the other kinds */
    fom_encoding encoding;
    const char *problem;
    uint32_t alignment;
    uint32_t size; /* of a number; for the others, no value is shorter */
    bool has_fixed_size, little_endian;
    bool is_open_ended; /* a value may take all the bytes that are left */

    const fom_enumerator *enumerators;
    uint32_t enumerator_count;

    const struct fom_type *element;
    uint32_t min_count, max_count, pad_to;

    const fom_field *fields;
    uint32_t field_count;
    const struct fom_type *discriminant;
    const fom_case *cases; /* by rising discriminant */
    uint32_t case_count;
    const fom_field *other; /* the alternative for all other discriminants, or NULL */
    uint32_t alternative_alignment;
} fom_type;

/* NULL if no module declares it, or if `name` is NULL. */
FW_API const fom_type *fom_find_type(const fom_model *model, const char *name);
/* The alternative that a discriminant selects, or NULL if that has no data. */
FW_API const fom_field *fom_alternative(const fom_type *variant, int64_t discriminant);

/* A number is `integer` or `real`. A record's fields and an array's elements are `items`. A variant record has its
 * discriminant in `integer`, and one item or none. Padding has nothing. */
typedef struct fom_value {
    union {
        int64_t integer; /* an unsigned number above INT64_MAX wraps */
        double real;
    };
    size_t count;
    const struct fom_value *items;
} fom_value;

/* Returns the bytes, to release with free(), and stores their number in `*size`. */
FW_API void *fom_encode(const fom_type *type, const fom_value *value, size_t *size, char **error);
/* The bytes must be exactly one value. The result keeps no pointer into them. */
FW_API fom_value *fom_decode(const fom_type *type, const void *bytes, size_t size, char **error);
/* Only for what fom_decode returned. */
FW_API void fom_free_value(fom_value *value);

#endif
