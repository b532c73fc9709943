/* An instance's home is its registrar's LP, even after that federate has resigned. It knows who holds each attribute,
 * queues the claims, and allots what is unowned. An owner alone decides what becomes of its attributes and of the
 * claims to them.
 *
 * An instance is private, and has no record at its home, until its ownership is first in question. */
#ifndef HLA_OWNERSHIP_HOME_H
#define HLA_OWNERSHIP_HOME_H

#include "hla/ownership/letter.h"

/* Never calls back. */
void home_take(fw_lp *lp, const struct letter *letter);

/* Gives the instance a record, if it is private. */
void home_adopt(fw_lp *lp, hla_instance instance);

/* NULL if there is no record. */
const fom_class *home_class_of(const fw_lp *lp, hla_instance instance);

/* Whether there is a record of the instance, and it exists or its deletion can still be retracted. */
bool home_has(const fw_lp *lp, hla_instance instance);

/* Sends each owner its part of the letter, unless the instance is deleted. Returns those attributes. */
uint64_t home_tell_owners(fw_lp *lp, const struct letter *letter);

/* Whether the federate is the home, and no other can have deleted the instance. */
bool home_vouches_for(const fw_lp *lp, hla_instance instance);

/* Has a subscriber, or all if that is 0, told what is owned of a recorded instance. */
void home_show(fw_lp *lp, hla_instance instance, hla_federate subscriber, uint64_t ticket);

/* Tells a late subscriber of the recorded instances of a class and its descendants. */
void home_answer_inquiry(fw_lp *lp, hla_federate subscriber, fom_handle class);

/* Call when the federate has left its groups: its home goes on hearing inquiries. */
void home_keep_listening(fw_lp *lp);

#endif
