/* Federates with a main loop.
 *
 * The loop stops only in an evoke, so the RTI treats it as an event-driven federate: a callback runs where it always
 * does, and the loop then runs on to its next evoke as if that were the callback's tail. */
#ifndef HLA_LOOP_H
#define HLA_LOOP_H

#include "hla/federation.h"

/* Takes the LP type and the layer that the set would have without its main loop, and changes them. */
void loop_adopt(struct federate_set *set, fw_lp_type *type);

/* Around each callback. The first returns false if the loop is not there to evoke it. */
bool loop_before_callback(fw_lp *lp);
void loop_after_callback(fw_lp *lp);

/* What the RTI has sent since it had that send count does not count as something that a main loop has done. */
void loop_overlook_sends(fw_lp *lp, uint64_t since);

/* Ends the main loop for good if the caller is in it and the run is over. Otherwise it returns. */
void loop_leave_if_finishing(fw_lp *lp);

/* For when a federate's books and events are replaced under its loop: see lifecycle/baggage.c. They do nothing for a
 * federate that has none. Unpacking drops the stack that it finds. */
void loop_pack(fw_lp *lp, GByteArray *baggage);
void loop_drop_stack(fw_lp *lp);
void loop_unpack(fw_lp *lp, const void *baggage, size_t size);
void loop_renew_events(fw_lp *lp);

#endif
