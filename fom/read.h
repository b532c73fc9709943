/* The readers. Each fills `root`, sets its module's edition, and reports a failure through model_fail(). */
#ifndef FOM_READ_H
#define FOM_READ_H

#include "fom/model.h"

/* Adds a module of any edition to the model's list, and returns its tree. */
fom_entry *read_module(fom_model *model, const fom_source *source);

void read_xml(fom_entry *root, const char *bytes, size_t size);

/* The settled tree of the module that FOM_2010 or FOM_2025 predefines. */
fom_entry *read_standard(fom_model *model, fom_edition edition, bool with_management);

/* Before 2010 the sponsor was a column, not a point of contact. `sponsor` may be NULL. */
void identification_add_sponsor(fom_entry *identification, const char *sponsor);

/* Brings what a reader made to the form that merging expects: one root class of each kind, dimensions in place of
 * routing spaces, every row named and in the index, and no row twice. */
void settle_module(fom_entry *root);

#endif
