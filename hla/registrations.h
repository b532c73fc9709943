/* What an owner tells subscribers of an instance: its class and name, what it owns of it, and with which regions. */
#ifndef HLA_REGISTRATIONS_H
#define HLA_REGISTRATIONS_H

#include "hla/objects.h"
#include "hla/regions/uses.h"

enum standing {
    STANDING_PRIVATE,
    STANDING_VOUCHED, /* the sender would know if it had been deleted */
    STANDING_DOUBTFUL,
};

/* An event holds one or more of these. After `owned` come the chosen name, and the associations. */
struct registration {
    hla_instance instance;
    uint64_t ticket; /* of the receiver's search, if this answers one */
    fom_handle class;
    uint32_t name_size;
    uint32_t association_count;
    uint32_t words : 30, standing : 2;
    uint64_t owned[];
};

/* To the subscribers whose regions it may overlap. */
void registrations_announce(fw_lp *lp, hla_instance instance);

/* The same when the owner or the associations may have changed. If the class has dimensions, it also reaches those who
 * know the instance. */
void registrations_revise(fw_lp *lp, hla_instance instance);

void registrations_tell_of_move(fw_lp *lp, const struct use *use, const struct ddm_range *before);
void registrations_send(fw_lp *lp, hla_federate subscriber, struct instances instances, uint64_t ticket);

size_t registration_size(const fw_lp *lp, const struct registration *registration);

static inline const char *registration_name(const struct registration *registration)
{
    return registration->name_size ? (const char *)(registration->owned + registration->words) : NULL;
}

/* Those of its attributes that the federate subscribes to at that class, with regions that overlap. */
uint64_t registration_reach(const fw_lp *lp, const struct registration *registration, const fom_class *class,
                            uint32_t word);

#endif
