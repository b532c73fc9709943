/* The note that goes with a save: what the federation was, and the roll of the federates that must be there to restore
 * it, each with its own state. */
#ifndef HLA_SAVING_MANIFEST_H
#define HLA_SAVING_MANIFEST_H

#include "hla/saving/saving.h"

struct manifest {
    struct progress progress;
    hla_bytes roll;
    GVariant *stages, *packed_roll;
};

static inline bool is_on_roll(const hla_federate_type *type)
{
    return keeps_own_state(type) || (type->initiate_federate_restore && !type->is_observer);
}

/* These two return NULL, or why they failed. Clear the manifest either way. */
const char *manifest_save(fw_lp *lp, const struct progress *progress);
const char *manifest_find(fw_lp *lp, const char *label, struct manifest *manifest);
void manifest_clear(struct manifest *manifest);

/* Gives the FOM the modules that it had at the save and lacks now. */
void manifest_add_modules(fw_lp *lp, const struct manifest *manifest);

/* Whether the roll has that federate, and if so its state. */
bool roll_find(const void *roll, fw_id id, hla_bytes *state);
respondent roll_sign;

#endif
