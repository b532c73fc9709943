/* A constrained federate's flush request. While it is open the federate gets timestamp-order messages when they are
 * sent. Those that were sent before all come at the next depth, and are gathered so that they can be put in order. */
#ifndef HLA_FLUSH_H
#define HLA_FLUSH_H

#include "hla/federate.h"

/* Call when the request has been opened. */
void flush_begin(fw_lp *lp);

/* Takes a timestamp-order message that arrives while the request is open. */
void flush_accept(fw_lp *lp, const fw_event *event);
void flush_wake(fw_lp *lp, const fw_event *event);
void flush_note_delivery(fw_lp *lp, const hla_message *view) __attribute__((cold, noinline));

/* These drop what has been gathered: one message, or all. */
void flush_withdraw(fw_lp *lp, fw_id sender, uint64_t number);
void flush_discard(fw_lp *lp);

#endif
