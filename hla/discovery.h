/* How federates learn of instances. A registrar announces each to the subscribers of the moment, and answers the
 * inquiries of those who subscribe later. Nobody else keeps a list. Once an instance is no longer private, the
 * registrar does this as its home, by letters; or, if the class has dimensions, has the owners do it. */
#ifndef HLA_DISCOVERY_H
#define HLA_DISCOVERY_H

#include "hla/ownership/letter.h"

/* The federate knows the instance from now on. `registered_as` may have IS_PRIVATE. */
void discovery_note(fw_lp *lp, hla_instance instance, hla_object_class known_as, uint64_t registered_as);
void discovery_unnote(fw_lp *lp, hla_instance instance);

/* Gives the callbacks for an instance that has just been noted. */
void discovery_tell(fw_lp *lp, hla_instance instance);

/* Call when a change of subscriptions may have made instances of the class, or of its descendants, discoverable. */
void discovery_inquire(fw_lp *lp, const fom_class *class);

void discovery_answer(fw_lp *lp, const fw_event *inquiry);
void discovery_accept(fw_lp *lp, const fw_event *registrations);
void discovery_take(fw_lp *lp, const struct letter *letter);

/* Call for each removal, so that an answer which is under way does not bring the instance back. */
void discovery_stop_seeking(fw_lp *lp, hla_instance instance);

#endif
