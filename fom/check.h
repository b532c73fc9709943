#ifndef FOM_CHECK_H
#define FOM_CHECK_H

#include "fom/model.h"

/* Reports malformed values and dangling references in `first`, the entries after it, and all below them. It needs the
 * model's views. */
void check_entries(const fom_entry *first);

#endif
