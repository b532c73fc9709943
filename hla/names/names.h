/* The names that federates choose for instances. */
#ifndef HLA_NAMES_NAMES_H
#define HLA_NAMES_NAMES_H

#include "hla/federate.h"

/* ---- chosen.c: the names of the instances that a federate has met ---- */

/* Call once the federate knows the instance. */
void names_learn(fw_lp *lp, hla_instance instance, const char *name);

/* With its terminator; empty if the instance has no chosen name. */
hla_bytes names_chosen(const fw_lp *lp, hla_instance instance);

/* The newest known instance with that chosen name, or 0. */
hla_instance names_known(const fw_lp *lp, const char *name);

/* Whether an instance that this federate registered with the name exists, or could come back. */
bool names_is_in_use(const fw_lp *lp, const char *name);

/* ---- reservations.c ---- */

hla_status names_check_reserved(fw_lp *lp, const char *name);

/* Prompts the name's home to forget its holder, if that no longer needs it. */
void names_let_go(fw_lp *lp, const char *name);

void names_resign(fw_lp *lp);
void names_accept(fw_lp *lp, const fw_event *event);

#endif
