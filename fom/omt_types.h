/* HLA 1.3 gives a base type and a cardinality where later editions name a datatype. */
#ifndef FOM_OMT_TYPES_H
#define FOM_OMT_TYPES_H

#include "fom/model.h"

/* HLA 1.3 leaves the bytes of a value to each federation. */
#define OMT_ENCODING "Unspecified"

/* Gives `user` the datatype that says the same, and adds it to the module if need be. `made` is the set of names added
 * so far. `cardinality` may be NULL. */
void omt_set_datatype(fom_entry *user, const char *type, const char *cardinality, GHashTable *made);

#endif
