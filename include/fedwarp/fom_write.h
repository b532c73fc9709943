/* An object model as XML, or as C. Both calls return text to release with free(). */
#ifndef FEDWARP_FOM_WRITE_H
#define FEDWARP_FOM_WRITE_H

#include <fedwarp/fom_tables.h>

/* One module, in UTF-8, that is valid by the DIF schema of `edition`: FOM_2010 or FOM_2025. If `standalone`, it also
 * has the predefined module and all the defaults, and is valid by the FDD schema if no reference dangles.
 *
 * `*changes` gets a line for each kind of thing that the edition cannot hold as it is, or NULL. Release it with free().
 */
FW_API char *fom_write_xml(const fom_model *model, fom_edition edition, bool standalone, char **changes, char **error);

typedef struct fom_header_options {
    const char *prefix; /* of every name; "om_" if NULL */
    /* Lists that end with NULL. If either is given, the header has only these and the datatypes that they need. A class
     * is given by its path, or by its name if no other has it. */
    const char *const *classes, *const *datatypes;
} fom_header_options;

/* A header that needs only the C library. For each datatype T it has a C type and
 *
 *     size_t T_encode(const T *value, void *buffer, size_t room);
 *     bool T_decode(T *value, const void *bytes, size_t size, fom_storage *storage);
 *
 * and for each class C, if <fedwarp/hla.h> can be included, a struct of its handles and
 *
 *     hla_status C_look_up(fw_lp *lp, C_handles *handles);
 *
 * The header's first comment has their contracts. */
FW_API char *fom_write_header(const fom_model *model, const fom_header_options *options, char **error);

#endif
