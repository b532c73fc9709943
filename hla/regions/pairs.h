/* The lists of attributes and regions that the services for object classes take. */
#ifndef HLA_REGIONS_PAIRS_H
#define HLA_REGIONS_PAIRS_H

#include "hla/regions/uses.h"

struct pairs {
    const hla_attribute_regions *items;
    size_t count;
    const fom_class *class; /* as the federate knows or names it */
};

/* Only a call that adds uses needs the regions to suit the attributes. */
hla_status pairs_check(fw_lp *lp, struct pairs pairs, bool adds);

/* Gives `act` each use that the pairs name, with its attributes. `name` has the instance, the class and the role. */
typedef void use_action(fw_lp *lp, const struct use_name *name, uint64_t bits, void *context);
void pairs_visit(fw_lp *lp, struct pairs pairs, struct use_name name, use_action *act, void *context);

/* An action that takes the attributes from the use, if there is one. Returns those that it had. */
uint64_t pairs_strip(fw_lp *lp, const struct use_name *name, uint64_t bits);

#endif
