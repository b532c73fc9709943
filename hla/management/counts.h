/* What a watched federate has sent and had since it joined, or since it was first watched. */
#ifndef HLA_MANAGEMENT_COUNTS_H
#define HLA_MANAGEMENT_COUNTS_H

#include "hla/federate.h"

enum tally {
    UPDATES,
    REFLECTIONS,
    INTERACTIONS_SENT,
    INTERACTIONS_RECEIVED,
    DIRECTED_SENT,
    DIRECTED_RECEIVED,
    INSTANCES_UPDATED,
    INSTANCES_REFLECTED,
    DELETABLE,
    DELETIONS,
    REMOVALS,
    REGISTRATIONS,
    DISCOVERIES,
    TALLIES,
};

void counts_add(fw_lp *lp, enum tally tally);

/* Adds to the total too, except for updates, of which one may have several transportations. */
void counts_add_message(fw_lp *lp, enum tally tally, fom_handle class, hla_transportation transportation);

void counts_note_update(fw_lp *lp, hla_instance instance, const hla_value *values, size_t count);
void counts_note_reflection(fw_lp *lp, hla_instance instance, hla_transportation transportation);
void counts_note_end(fw_lp *lp, hla_instance instance, enum tally tally);

uint64_t counts_total(const fw_lp *lp, enum tally tally);

/* Adds up the counts by class, which has room for every handle. Instances have the transportation 0. */
void counts_by_class(const fw_lp *lp, enum tally tally, hla_transportation transportation, uint64_t *by_class);

#endif
