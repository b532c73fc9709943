/* Directed interactions. They travel by their instance's registered class, with the instance's handle as their box. */
#ifndef HLA_DIRECTED_H
#define HLA_DIRECTED_H

#include "hla/books.h"

/* For any object class. */
bool directed_is_published(const fw_lp *lp, const fom_class *interaction);

/* The class that the federate receives it as; NULL if it does not. */
const fom_class *directed_received_as(const fw_lp *lp, hla_instance instance, const fom_class *sent);

/* Joins or leaves the groups that the subscriptions need. */
void directed_follow(fw_lp *lp, bool listens);

/* The same for one known instance of another registrar. */
void directed_follow_instance(fw_lp *lp, hla_instance instance, bool listens);

#endif
