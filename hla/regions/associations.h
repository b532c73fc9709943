/* The regions that an instance's attributes are updated with. */
#ifndef HLA_REGIONS_ASSOCIATIONS_H
#define HLA_REGIONS_ASSOCIATIONS_H

#include "hla/regions/uses.h"

/* Those of the share's word that the federate owns, that have the default region, and that regions can be subscribed
 * with. */
uint64_t associations_default_bits(const fw_lp *lp, struct share share);

/* Call when the federate has come to own more of the instance, or has lost the share. */
void associations_follow_gain(fw_lp *lp, hla_instance instance);
void associations_drop(fw_lp *lp, struct share share);

#endif
