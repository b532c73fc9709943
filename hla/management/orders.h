/* The interactions that federates send to the RTI. The sender decodes one, and the LP that it is about carries it out.
 */
#ifndef HLA_MANAGEMENT_ORDERS_H
#define HLA_MANAGEMENT_ORDERS_H

#include "hla/management/watch.h"

enum field {
    FEDERATE, /* the sender, in an order for the federation */
    OBJECT_CLASS,
    INTERACTION_CLASS,
    INSTANCE,
    ATTRIBUTE,
    TRANSPORTATION,
    TIME,
    NUMBER,     /* a period or an index */
    FLAG,       /* any boolean */
    ENUMERATOR, /* the place of a resign action or an order */
    TRAILER,    /* a list of handles, a text with its zero, or a tag: its size */
    FIELDS,
};

struct order {
    struct memo memo;
    fom_handle class;
    uint32_t given;                       /* a bit for each field */
    uint32_t switches_given, switches_on; /* by enum hla_switch */
    uint64_t fields[FIELDS];
    char trailer[];
};

static inline bool order_has(const struct order *order, enum field field)
{
    return order->given >> field & 1;
}

/* For each interaction of a management class that a federate sends. */
void orders_send(fw_lp *lp, const fom_class *sent, const hla_value *values, size_t count);

/* Whether the federate publishes the class, and may send it to the RTI during a save or a restore. */
bool orders_are_urgent(const fw_lp *lp, hla_interaction_class handle);

void orders_carry_out(fw_lp *lp, const struct order *order);

/* These take the orders below HLArequest, and the others. They pass over a class that a FOM has added. */
hla_status requests_answer(fw_lp *lp, const char *name, const struct order *order);
hla_status proxies_call(fw_lp *lp, const char *name, const struct order *order);

/* The reports for HLArequestPublications or HLArequestSubscriptions. */
void declared_report(fw_lp *lp, enum declaration declaration);

/* The members' parts in the polls of those two. */
uint64_t requests_list_points(fw_lp *lp, GByteArray *answer);
void proxies_yield(fw_lp *lp, hla_instance instance, hla_attribute attribute);

#endif
