/* HLA object models: FOM modules, read and merged into one model. */
#ifndef FEDWARP_FOM_H
#define FEDWARP_FOM_H

#include <fedwarp/api.h>

typedef struct fom_model fom_model;
typedef struct fom_entry fom_entry; /* a row or a cell of the model's tables: see fom_tables.h */

/* A module past one of these limits is refused. */
enum {
    FOM_MAX_MODULE_BYTES = 256 << 20,
    FOM_MAX_MODEL_BYTES = 1 << 30, /* in memory, with inheritance spelled out */
    FOM_MAX_NESTING = 200,         /* of elements, parentheses, classes or datatypes */
    FOM_MAX_NAME_BYTES = 1024,
    FOM_MAX_NOTES_BYTES = 4096, /* of the labels that one entry refers to */
};

/* The bytes of one module. `name` stands for it in messages. */
typedef struct fom_source {
    const char *name;
    const void *bytes;
    size_t size;
} fom_source;

typedef enum fom_kind { FOM_OBJECT, FOM_INTERACTION } fom_kind;
typedef enum fom_order { FOM_RECEIVE, FOM_TIMESTAMP } fom_order;

/* What a federate may do with a class or an attribute. These are bits. */
typedef enum fom_right { FOM_PUBLISH = 1, FOM_SUBSCRIBE = 2, FOM_DIVEST = 4, FOM_ACQUIRE = 8 } fom_right;

/* Handles count from 1, without gaps, and depend only on the names that the modules declare, not on their order. A
 * class's handle is above its parent's. 0 is no handle. */
typedef uint32_t fom_handle;
enum { FOM_RELIABLE = 1, FOM_BEST_EFFORT = 2 }; /* the predefined transportations */

typedef struct fom_handles {
    const fom_handle *items;
    uint32_t count;
} fom_handles;

/* An attribute or a parameter. */
typedef struct fom_member {
    const char *name;
    fom_handle handle;             /* unique among all attributes, or among all parameters */
    uint32_t index;                /* its place in `members` of the class that declares it, and of every subclass */
    fom_order order;               /* attributes only */
    fom_handle transportation;     /* attributes only */
    const char *datatype;          /* NULL if the module names none */
    fom_handles dimensions;        /* attributes only; those of the class are available too */
    const struct fom_class *owner; /* the class that declares it */
    const fom_entry *entry;
} fom_member;

/* An object class or an interaction class. Every class descends from its kind's root, whose handle is 1. */
typedef struct fom_class {
    const char *name;
    const char *path; /* dotted, from the root */
    fom_handle handle;
    const struct fom_class *parent, *first_child, *next_sibling;
    const fom_member *const *members; /* inherited ones first; an object class starts with HLAprivilegeToDeleteObject */
    uint32_t member_count;
    fom_order order;           /* interaction classes only */
    fom_handle transportation; /* interaction classes only */
    fom_kind kind;
    fom_handles dimensions; /* an interaction class's own; for an object class, those of all its attributes (2025) */
    fom_handles directed;   /* the interaction classes that may be directed at this object class, inherited ones too */
    const fom_entry *entry;
} fom_class;

/* A dimension of a routing space is named SPACE.DIMENSION. */
typedef struct fom_dimension {
    const char *name;
    fom_handle handle;
    uint64_t upper_bound;                  /* INT64_MAX if the module gives none */
    uint64_t default_lower, default_upper; /* the range of a region that omits it; both 0 if it is then excluded */
    const fom_entry *entry;
} fom_dimension;

typedef struct fom_transportation {
    const char *name;
    fom_handle handle;
    bool reliable;
    const fom_entry *entry;
} fom_transportation;

/* Reads the modules and merges them with the standard's predefined classes. Keeps no pointer into `modules`. A missing
 * order is FOM_RECEIVE, and a missing transportation FOM_RELIABLE. */
FW_API fom_model *fom_load(const fom_source *modules, size_t count, char **error);
/* A new model with more modules, in which every handle of `base` keeps its meaning, and every member its index. It has
 * the predefined module of `base`, which is unchanged. A class that gains members can so have gaps in its `members`,
 * where its subclasses have theirs. A gap is a member with the handle 0, an empty name and no entry. */
FW_API fom_model *fom_extend(const fom_model *base, const fom_source *modules, size_t count, char **error);
FW_API void fom_free(fom_model *model);

/* The look-ups take a time that follows only the depth of the class, and return NULL for what the model lacks. */
FW_API const fom_class *fom_class_at(const fom_model *model, fom_kind kind, fom_handle handle);
FW_API const fom_member *fom_member_at(const fom_model *model, fom_kind kind, fom_handle handle);
/* `path` may omit the root. */
FW_API const fom_class *fom_find_class(const fom_model *model, fom_kind kind, const char *path);
FW_API const fom_member *fom_find_member(const fom_class *owner, const char *name);
FW_API const fom_dimension *fom_dimension_at(const fom_model *model, fom_handle handle);
FW_API const fom_dimension *fom_find_dimension(const fom_model *model, const char *name);
FW_API const fom_transportation *fom_transportation_at(const fom_model *model, fom_handle handle);
FW_API const fom_transportation *fom_find_transportation(const fom_model *model, const char *name);

/* The highest handles. */
FW_API uint32_t fom_class_count(const fom_model *model, fom_kind kind);
FW_API uint32_t fom_member_count(const fom_model *model, fom_kind kind);
FW_API uint32_t fom_dimension_count(const fom_model *model);

#endif
