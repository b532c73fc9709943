/* The notation of the predefined module's tables. A name that starts with '+' exists only in 2025, and one that starts
 * with '-' only in 2010. Datatypes are referred to by their names of 2025. */
#ifndef FOM_STANDARD_H
#define FOM_STANDARD_H

#include "fom/model.h"

/* Adds a row, or returns NULL if the parent's edition lacks it. */
fom_entry *standard_row(fom_entry *parent, const char *tag, const char *name);
/* Refers to a datatype by the name that it has in the row's edition. */
void standard_refer(fom_entry *row, const char *tag, const char *datatype);
/* Adds a row for each NAME:DATATYPE in `list`, which may be NULL. */
void standard_members(fom_entry *parent, const char *tag, const char *list);

void standard_management(fom_entry *object_root, fom_entry *interaction_root, fom_entry *dimensions);
void standard_datatypes(fom_entry *table);

#endif
