/* Object instances. A handle is the registrar's handle and its count of registrations, so making one needs no
 * agreement. */
#ifndef HLA_OBJECTS_H
#define HLA_OBJECTS_H

#include "hla/books.h"

struct instance_name {
    char text[32];
};

struct instance_name instance_name(hla_instance instance);

/* 0 if no instance could have that name. */
hla_instance instance_named(const char *name);

hla_status find_instance(fw_lp *lp, hla_instance instance, const fom_class **class);

hla_status check_published(fw_lp *lp, const fom_class *class);

static inline hla_federate registrar_of(hla_instance instance)
{
    return (hla_federate)(instance >> 32);
}

static inline bool instance_is_private(const fw_lp *lp, hla_instance instance)
{
    return books_read(lp, ROW_INSTANCE, instance, 0, REGISTERED_AS) & IS_PRIVATE;
}

struct instances {
    hla_instance *items;
    size_t count;
};

/* The instances that have a row of that type, in order. The list is in the logged heap, so an abandoned event does
 * not leak it. */
struct instances instances_in(fw_lp *lp, enum row_type type);
void instances_free(fw_lp *lp, struct instances instances);

bool objects_owns_any(const fw_lp *lp, hla_instance instance);
bool objects_may_delete(const fw_lp *lp, hla_instance instance);

/* Makes the federate the owner of those attributes, with the FOM's order. */
void objects_own(fw_lp *lp, hla_instance instance, const fom_class *class, uint32_t word, uint64_t bits);

void objects_forget(fw_lp *lp, hla_instance instance, const fom_class *class);

#endif
