/* Synchronization points. Each label has a home, the LP of the federate that it hashes to, which counts those who have
 * yet to achieve it. A point costs a few events for each member. */
#ifndef HLA_SYNCHRONIZATION_SYNCHRONIZATION_H
#define HLA_SYNCHRONIZATION_SYNCHRONIZATION_H

#include "hla/federate.h"

void synchronization_join(fw_lp *lp);
void synchronization_resign(fw_lp *lp);
void synchronization_accept(fw_lp *lp, const fw_event *event);

#endif
