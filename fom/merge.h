/* The standard's rules for merging modules. */
#ifndef FOM_MERGE_H
#define FOM_MERGE_H

#include "fom/model.h"

/* Moves into `kept` what `added`, another declaration of the same thing, has beyond it, and reports where the two
 * conflict. Both are settled, and `added` is used up. The predefined module only fills gaps, and conflicts with
 * nothing. */
void merge_entries(fom_entry *kept, fom_entry *added);

/* Gives a new label to each note of the module `added` whose label `kept` has for another text. */
void separate_notes(const fom_entry *kept, fom_entry *added);

/* Makes `kept` refer to the notes of `added` too. */
void merge_notes(fom_entry *kept, const fom_entry *added);

#endif
