/* What one federation makes of an object model: the SOMs of its federates, and its changes to the FOM. */
#ifndef FEDWARP_FOM_FEDERATION_H
#define FEDWARP_FOM_FEDERATION_H

#include <fedwarp/fom.h>

/* A SOM is loaded like a FOM, as a model of its own. `of` and `attribute` belong to the FOM; `attribute` is NULL to ask
 * about the class itself. `right` is one fom_right.
 *
 * The SOM must have the class and the attribute. Publishing and subscribing need the sharing of both, and transfers the
 * attribute's ownership. A column that the SOM leaves out forbids nothing, and neither does the predefined module.
 * `error` may be NULL; the message names the SOM's file, line and column. */
FW_API bool fom_som_allows(const fom_model *som, fom_right right, const fom_class *of, const fom_member *attribute,
                           char **error);

/* Adds to the findings of `som` where it does not fit the FOM. Returns false, with the first such error, if it uses a
 * class, member or dimension that the FOM lacks, or a datatype that is another there. */
FW_API bool fom_som_fits(fom_model *som, const fom_model *fom, char **error);

/* A hash of what a federation goes by: the classes, members and dimensions, with their handles, orders, transportations
 * and bounds. Layout, prose and datatypes do not count. */
FW_API uint64_t fom_fingerprint(const fom_model *model);

/* These change the model in place, and keep all pointers and handles valid. `name` is the path of an interaction class,
 * the path of an object class followed by a dot and an attribute, or the path of an object class alone for all its
 * attributes but HLAprivilegeToDeleteObject. An inherited attribute changes for all the classes that have it. */
FW_API bool fom_set_order(fom_model *model, fom_kind kind, const char *name, fom_order order, char **error);
FW_API bool fom_use_dimension(fom_model *model, fom_kind kind, const char *name, const char *dimension, char **error);

/* Declares a dimension with the next handle, excluded by default. It may exist already, with the same bound. */
FW_API bool fom_add_dimension(fom_model *model, const char *name, uint64_t upper_bound, char **error);

/* The range of a region that omits the dimension, from `lower` to below `upper`. If both are 0 it is excluded. */
FW_API bool fom_set_default_range(fom_model *model, const char *name, uint64_t lower, uint64_t upper, char **error);

#endif
