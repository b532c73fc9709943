/* How federates learn of instances. A registrar announces each to the subscribers of the moment, and answers the
 * inquiries of those who subscribe later. Nobody else keeps a list. */
#ifndef HLA_DISCOVERY_H
#define HLA_DISCOVERY_H

#include "hla/federate.h"

void discovery_announce(fw_lp *lp, hla_instance instance, const fom_class *class);

/* Call when a change of subscriptions may have made instances of the class, or of its descendants, discoverable. */
void discovery_inquire(fw_lp *lp, const fom_class *class);

void discovery_answer(fw_lp *lp, const fw_event *inquiry);
void discovery_accept(fw_lp *lp, const fw_event *registrations);

#endif
