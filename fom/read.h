/* The readers. Each fills `root`, sets its module's edition, and reports a failure through model_fail(). */
#ifndef FOM_READ_H
#define FOM_READ_H

#include "fom/model.h"

void read_xml(fom_entry *root, const char *bytes, size_t size);

/* The module that the standard of the root's edition predefines. */
void read_standard(fom_entry *root, bool with_management);

/* Brings what a reader made to the form that merging expects: one root class of each kind, dimensions in place of
 * routing spaces, every row named and in the index, and no row twice. */
void settle_module(fom_entry *root);

#endif
