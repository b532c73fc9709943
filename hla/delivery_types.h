/* The orders and transportations that a federate sends with, where they are not the FOM's. */
#ifndef HLA_DELIVERY_TYPES_H
#define HLA_DELIVERY_TYPES_H

#include "hla/ownership/letter.h"

/* `id` and `index` are as for ROW_TRANSPORTATION. */
hla_transportation transportation_or(const fw_lp *lp, uint64_t id, uint32_t index, hla_transportation otherwise);
hla_transportation transportation_of_attribute(const fw_lp *lp, hla_instance instance, const fom_member *attribute);
hla_transportation transportation_of_interaction(const fw_lp *lp, const fom_class *class);

/* For an attribute that the federate comes to own: sets its transportation, and returns its order. */
hla_order delivery_types_start(fw_lp *lp, hla_instance instance, const fom_class *class, const fom_member *attribute);
void delivery_types_end(fw_lp *lp, struct share share);

void transportation_confirm(fw_lp *lp, const struct letter *letter);
void transportation_take_query(fw_lp *lp, const struct letter *letter);

#endif
