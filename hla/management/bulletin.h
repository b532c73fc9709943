/* Composing and sending the RTI's own updates and interactions, in the encodings of the MIM. A rank composes one at a
 * time. Whatever the federation's MIM lacks, be it the class or a member, is left out: that covers both editions. */
#ifndef HLA_MANAGEMENT_BULLETIN_H
#define HLA_MANAGEMENT_BULLETIN_H

#include "hla/federate.h"

struct bulletin {
    const fom_class *class;
    GByteArray *bytes;        /* the values, end to end */
    GArray *values;           /* hla_value, with no `data` until it is sent */
    const fom_member *member; /* of the value being composed; NULL if that is left out */
    uint32_t list, items;     /* where the open list's count is, and that count */
    hla_federate about;       /* with `group`, for a service report, gives its region; 0 for none */
    hla_service_group group;
};

/* The MIM of 2010 gives a transportation by name, and that of 2025 by handle. */
static inline bool is_transportation_name(const fom_member *member)
{
    return g_strcmp0(member->datatype, "HLAtransportationName") == 0;
}

/* `class` may be NULL. */
struct bulletin *bulletin_begin(fw_lp *lp, const fom_class *class);

/* Begin the interactions of those names below HLAfederate.HLAreport, about the running federate or another, and below
 * HLAfederation.HLAreport. */
struct bulletin *bulletin_begin_report(fw_lp *lp, const char *name);
struct bulletin *bulletin_begin_report_about(fw_lp *lp, const char *name, hla_federate federate);
struct bulletin *bulletin_begin_federation_report(fw_lp *lp, const char *name);

/* Begins the value of that member, and returns the bulletin. */
struct bulletin *value_of(struct bulletin *bulletin, const char *member);

/* Any of the MIM's integers, booleans and enumerations of 32 bits. */
void put_integer(struct bulletin *bulletin, int64_t number);
void put_short(struct bulletin *bulletin, uint16_t number);
void put_handle(struct bulletin *bulletin, uint32_t handle);
void put_instance(struct bulletin *bulletin, hla_instance instance);
void put_time(struct bulletin *bulletin, const fw_time *time); /* NULL is undefined */
void put_text(struct bulletin *bulletin, const char *text);
void put_transportation(struct bulletin *bulletin, const fom_transportation *transportation);

/* Begins an array, and begins each of its elements. Lists do not nest. */
void put_list(struct bulletin *bulletin);
struct bulletin *next_item(struct bulletin *bulletin);

/* `instance` is 0 for an interaction. An update with no value is not sent. */
void bulletin_send(fw_lp *lp, struct bulletin *bulletin, hla_instance instance);

#endif
