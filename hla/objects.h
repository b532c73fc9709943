/* Object instances. A handle is the registrar's handle and its count of registrations, so making one needs no
 * agreement. */
#ifndef HLA_OBJECTS_H
#define HLA_OBJECTS_H

#include "hla/federate.h"

struct instance_name {
    char text[32];
};

struct instance_name instance_name(hla_instance instance);

/* 0 if no instance could have that name. */
hla_instance instance_named(const char *name);

hla_status find_instance(fw_lp *lp, hla_instance instance, const fom_class **class);

/* Their hla_instance handles, in order. */
GArray *objects_with_owned_attributes(const fw_lp *lp);

bool objects_may_delete(const fw_lp *lp, hla_instance instance);
void objects_forget(fw_lp *lp, hla_instance instance, const fom_class *class);

/* Gives up the attributes of the class's instances that the federate no longer publishes. */
void objects_divest_unpublished(fw_lp *lp, const fom_class *class);

#endif
