#ifndef HLA_SWITCHES_H
#define HLA_SWITCHES_H

#include "hla/federate.h"

static inline bool switch_is_on(const fw_lp *lp, enum hla_switch which)
{
    return (federation_of(lp)->facts.switches ^ federate_of(lp)->switches) >> which & 1;
}

/* With all that follows from it. */
void switch_set(fw_lp *lp, enum hla_switch which, bool is_on);

#endif
