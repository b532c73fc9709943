/* Asking owners for updates. A request goes to the instance's home, which passes it to the owners. */
#ifndef HLA_PROVISION_H
#define HLA_PROVISION_H

#include "hla/ownership/letter.h"

void provision_take(fw_lp *lp, const struct letter *letter);

/* Auto-provide: these ask for what comes into the federate's scope, if that switch is on. Call the second before the
 * subscriptions change. */
void provision_follow_scope(fw_lp *lp, struct share share);
void provision_follow_subscribing(fw_lp *lp, const fom_class *class, const hla_attribute *attributes, size_t count);

#endif
