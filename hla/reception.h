/* Turning a message into callbacks, by the subscriptions in force. */
#ifndef HLA_RECEPTION_H
#define HLA_RECEPTION_H

#include "hla/federate.h"

/* At once, whatever the federate's state. */
void reception_give(fw_lp *lp, const fw_event *event, hla_order received_order);

#endif
