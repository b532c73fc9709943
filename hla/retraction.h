/* Retracting messages, and what a federate remembers of those that it got before their timestamps.
 *
 * The kernel withdraws a retracted message from all who have not had it. A notice goes to the others. */
#ifndef HLA_RETRACTION_H
#define HLA_RETRACTION_H

#include "hla/federate.h"

/* Call when a timestamp-order message arrives. Returns false if the federate has had it before. */
bool retraction_note_heard(fw_lp *lp, const fw_event *event);
void retraction_note_delivered(fw_lp *lp, hla_retraction retraction);

/* If the federate joins again, it will neither get those messages again nor be told of their retraction. So it
 * divests what it would have got back if another's deletion were retracted. */
void retraction_note_resigning(fw_lp *lp);

/* Keeps what it takes to bring the instance back. Call before forgetting it. */
void retraction_note_deletion(fw_lp *lp, hla_retraction retraction, hla_instance instance, const fom_class *class);

/* Whether the federate would get the instance back by a retraction that can still be made. */
bool retraction_could_restore(const fw_lp *lp, hla_instance instance);

/* The attributes that the federate gets back if the instance's deletion is retracted. */
uint64_t retraction_dormant_bits(const fw_lp *lp, hla_instance instance, uint32_t word);

void retraction_accept_notice(fw_lp *lp, const fw_event *event);

#endif
