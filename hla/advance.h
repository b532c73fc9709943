/* Advance requests, grants and holds. */
#ifndef HLA_ADVANCE_H
#define HLA_ADVANCE_H

#include "hla/federate.h"

/* Gives the callbacks that have become due. A federate that is `released` is granted whatever the present is. */
void advance_wake(fw_lp *lp, bool released);

/* Call at the end of each of the federate's events: sets the wake-up for what it now waits for, or else its hold. */
void advance_settle(fw_lp *lp);

bool advance_wants_release(fw_lp *lp);
char *advance_describe_hold(fw_lp *lp, fw_time time);

/* Refuses a federate that has a request open. */
hla_status advance_check_idle(fw_lp *lp);

#endif
