/* The modules of the federation's FOM. It grows in stages: one for its creation, and one for each join that brings a
 * new module. Every model lasts for the run, since federates keep pointers to its names. */
#ifndef HLA_LIFECYCLE_MODULES_H
#define HLA_LIFECYCLE_MODULES_H

#include "hla/lifecycle/everywhere.h"

/* Modules as they travel: the name and the bytes of each. */
#define MODULES_TYPE "a(ayay)"

struct stage {
    const struct stage *earlier;
    fom_model *fom;
    GVariant *packed;
    size_t count;
    fom_source modules[]; /* those that it added; they point into `packed` */
};

/* Gives the federation its first stage, which takes over `fom`. */
void modules_set_up(hla_federation *federation, fom_model *fom, const fom_source *modules, size_t count);

/* Adds those of the modules that the FOM lacks, on every rank. */
hla_status modules_add(fw_lp *lp, const fom_source *modules, size_t count);

/* For an exclusive callback. Refuses modules that make no FOM, or else packs them for modules_replace. `mim` may be
 * NULL. */
hla_status modules_check_new(fw_lp *lp, const fom_source *mim, const fom_source *modules, size_t count,
                             GVariant **packed);

/* For acts. */
void modules_replace(hla_federation *federation, GVariant *packed);
actor modules_act_extend;

/* Brings a federate's groups into line with a FOM that has grown. */
respondent modules_follow;

#endif
