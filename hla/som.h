/* Holding federates to their SOMs. */
#ifndef HLA_SOM_H
#define HLA_SOM_H

#include <fedwarp/hla.h>

/* Refuses with HLA_NOT_ALLOWED_BY_SOM if the federate has a SOM that does not give it `right` for all of these.
 * The handles must be known to be attributes of `class`, which for a transfer is the instance's known class. */
hla_status som_check_attributes(fw_lp *lp, fom_right right, const fom_class *class, const hla_attribute *attributes,
                                size_t count);
hla_status som_check_interaction(fw_lp *lp, fom_right right, const fom_class *class);

#endif
