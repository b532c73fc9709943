/* Makes a copy of a model fit the edition that it is to be written in. */
#ifndef FOM_ADAPT_H
#define FOM_ADAPT_H

#include "fom/model.h"

/* What had to change: one `change` for each rule and reason. */
typedef struct change {
    const fom_entry *first;
    const char *reason;
    size_t count;
} change;

void changes_add(GArray *changes, const fom_entry *entry, const char *reason);

/* The copy has no views, and its index is of no further use. */
fom_model *adapt_model(const fom_model *original, fom_edition edition, bool standalone, GArray *changes);

#endif
