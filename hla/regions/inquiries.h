/* What a subscriber asks of the owners whose update regions are near its own: their instances, or updates. */
#ifndef HLA_REGIONS_INQUIRIES_H
#define HLA_REGIONS_INQUIRIES_H

#include "hla/regions/uses.h"

/* For a box of the class's space where a subscription has changed, or has moved from `before` unless that is NULL. */
void inquiries_ask(fw_lp *lp, const fom_class *class, const struct ddm_range *box, const struct ddm_range *before,
                   bool wants_defaults);

void inquiries_answer(fw_lp *lp, const fw_event *event);

#endif
