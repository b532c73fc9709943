/* HLA object models: FOM modules, read and merged into one model. */
#ifndef FEDWARP_FOM_H
#define FEDWARP_FOM_H

#include <fedwarp/api.h>

typedef struct fom_model fom_model;

/* The bytes of one module. `name` stands for it in messages. */
typedef struct fom_source {
    const char *name;
    const void *bytes;
    size_t size;
} fom_source;

typedef enum fom_kind { FOM_OBJECT, FOM_INTERACTION } fom_kind;
typedef enum fom_order { FOM_RECEIVE, FOM_TIMESTAMP } fom_order;

/* Handles count from 1, without gaps, and depend only on the modules. 0 is no handle. */
typedef uint32_t fom_handle;
enum { FOM_RELIABLE = 1, FOM_BEST_EFFORT = 2 }; /* the predefined transportations */

/* An attribute or a parameter. */
typedef struct fom_member {
    const char *name;
    fom_handle handle;         /* unique among all attributes, or among all parameters */
    uint32_t index;            /* its place in `members` of the class that declares it, and of every subclass */
    fom_order order;           /* attributes only */
    fom_handle transportation; /* attributes only */
    const char *datatype;      /* NULL if the module names none */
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
} fom_class;

/* Reads the modules and merges them with the standard's predefined classes. Keeps no pointer into `modules`. */
FW_API fom_model *fom_load(const fom_source *modules, size_t count, char **error);
FW_API void fom_free(fom_model *model);

/* The look-ups take constant time, and return NULL for what the model lacks. */
FW_API const fom_class *fom_class_at(const fom_model *model, fom_kind kind, fom_handle handle);
FW_API const fom_member *fom_member_at(const fom_model *model, fom_kind kind, fom_handle handle);
/* `path` may omit the root. */
FW_API const fom_class *fom_find_class(const fom_model *model, fom_kind kind, const char *path);
FW_API const fom_member *fom_find_member(const fom_class *owner, const char *name);

#endif
