/* What the parts of the actor share. */
#ifndef TESTS_HLA_ACTOR_LINES_H
#define TESTS_HLA_ACTOR_LINES_H

#include "tests/hla/actor.h"

#include <glib.h>

#define EXPECT(lp, condition) ((condition) ? (void)0 : fw_fail(lp, "a callback breaks %s", #condition))

static inline void actor_direct(fw_lp *lp, const char *callback)
{
    ((const struct company *)lp->parameters)->direct(lp, callback);
}

/* Starts a line. `owner` may be 0. */
void actor_write_attributes(fw_lp *lp, char *text, const char *verb, hla_instance instance, hla_federate owner,
                            const hla_attribute *attributes, size_t count);

/* These give the type some of its callbacks. */
void actor_hear_messages(hla_federate_type *type);
void actor_hear_transportations(hla_federate_type *type);
void actor_hear_advisories(hla_federate_type *type);

#endif
