/* Regulation, constraint and lookahead. */
#ifndef HLA_TIME_MODES_H
#define HLA_TIME_MODES_H

#include "hla/federate.h"

/* Completes the pending requests to regulate and to be constrained, as far as the present allows. */
void time_modes_confirm(fw_lp *lp);

static inline hla_status check_regulating(fw_lp *lp)
{
    TRY(check_joined(lp));
    return federate_of(lp)->regulation == MODE_ON
               ? HLA_OK
               : REFUSE(lp, HLA_TIME_REGULATION_IS_NOT_ENABLED, "the federate does not regulate");
}

static inline hla_status check_regulation_settled(fw_lp *lp)
{
    return federate_of(lp)->regulation != MODE_PENDING
               ? HLA_OK
               : REFUSE(lp, HLA_REQUEST_FOR_TIME_REGULATION_PENDING, "wait for time_regulation_enabled");
}

static inline hla_status check_constraint_settled(fw_lp *lp)
{
    return federate_of(lp)->constraint != MODE_PENDING
               ? HLA_OK
               : REFUSE(lp, HLA_REQUEST_FOR_TIME_CONSTRAINED_PENDING, "wait for time_constrained_enabled");
}

#endif
