/* Makes the structs of the public API from the merged tree, and reports what a federation could not run on. Whatever
 * `base` has keeps its handle; `base` may be NULL. */
#ifndef FOM_VIEWS_H
#define FOM_VIEWS_H

#include "fom/model.h"

void view_tables(fom_model *model, const fom_model *base); /* transportations and dimensions, which classes refer to */
void view_classes(fom_model *model, const fom_model *base);
void view_types(fom_model *model);

/* Gives the dimension in `row` its view and the next handle. */
void view_new_dimension(fom_entry *row);
/* `inherited`, and then the dimensions that `user` lists. */
fom_handles view_dimensions_of(const fom_entry *user, fom_handles inherited);

/* The rows with this tag, ordered by name, for handles that do not depend on the order of modules. */
GPtrArray *rows_by_name(const fom_entry *parent, const char *tag);
/* Stores `view` under `kept`, or under a new handle if that is 0. Returns the handle. */
fom_handle give_handle(GPtrArray *views, void *view, fom_handle kept);

#endif
