/* Requests for updates. They go by the instance's home, which knows the owners. */
#ifndef HLA_PROVISION_H
#define HLA_PROVISION_H

#include "hla/ownership/letter.h"

void provision_request(fw_lp *lp, struct share share, hla_bytes tag);
void provision_take(fw_lp *lp, const struct letter *letter);

#endif
