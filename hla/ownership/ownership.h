/* What the other services mean for ownership. */
#ifndef HLA_OWNERSHIP_OWNERSHIP_H
#define HLA_OWNERSHIP_OWNERSHIP_H

#include "hla/federate.h"

void ownership_accept(fw_lp *lp, const fw_event *event);

/* Refuses if the federate is acquiring any of those attributes of an instance that it knows as that class. A NULL
 * class stands for all classes and attributes. */
hla_status ownership_check_not_acquiring(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits);

/* Refuses if the federate owns or is acquiring anything of a known instance. */
hla_status ownership_check_uninvolved(fw_lp *lp, hla_instance instance);

/* Divests what the federate no longer publishes of a known instance. */
void ownership_release_unpublished(fw_lp *lp, hla_instance instance);

/* Asks for the standing offers of what the federate publishes of a known instance. */
void ownership_ask_for_offers(fw_lp *lp, hla_instance instance);

/* Does one of those two for each instance that is known as the class. */
void ownership_follow_publication(fw_lp *lp, const fom_class *class, bool publishes_more);

/* Call before forgetting an instance. Ends the federate's claims and negotiations, and rejects the claims of others. */
void ownership_withdraw(fw_lp *lp, hla_instance instance);

/* Divests and withdraws from everything, and leaves the federate's instances with their home. It ends with
 * objects_resign. */
void ownership_resign(fw_lp *lp);

#endif
