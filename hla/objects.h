/* Object instances. A handle is the registrar's handle and its count of registrations, so making one needs no
 * agreement. */
#ifndef HLA_OBJECTS_H
#define HLA_OBJECTS_H

#include "hla/ownership/letter.h"

struct instance_name {
    char text[32];
};

struct instance_name instance_name(hla_instance instance);

/* 0 if no instance could have that name. */
hla_instance instance_named(const char *name);

#define REFUSE_INSTANCE(lp, instance)                                                       \
    REFUSE(lp, HLA_OBJECT_INSTANCE_NOT_KNOWN, "the federate does not know the instance %s", \
           instance_name(instance).text)

static inline hla_status find_classes(fw_lp *lp, hla_instance instance, const fom_class **known, fom_handle *registered)
{
    TRY(check_joined(lp));
    const struct row *row = books_find(lp, ROW_INSTANCE, instance, 0);
    if (G_UNLIKELY(!row))
        return REFUSE_INSTANCE(lp, instance);
    *known = class_at(lp, FOM_OBJECT, (fom_handle)row->words[KNOWN_AS]);
    *registered = (fom_handle)row->words[REGISTERED_AS];
    return HLA_OK;
}

hla_status find_instance(fw_lp *lp, hla_instance instance, const fom_class **class);

hla_status find_attributes(fw_lp *lp, hla_object_class handle, const hla_attribute *attributes, size_t count,
                           const fom_class **class);

/* For a class of either kind. */
hla_status check_published(fw_lp *lp, const fom_class *class);

/* support.c: these have the exceptions of the support services, which a save does not stop. */
hla_status support_find_class(fw_lp *lp, fom_kind kind, fom_handle handle, const fom_class **class);
hla_status support_find_member(fw_lp *lp, const fom_class *class, fom_handle handle, const fom_member **member);
hla_status support_find_instance(fw_lp *lp, hla_instance instance, const fom_class **class);
hla_status check_federate(fw_lp *lp, hla_federate federate);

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

int compare_handles(const void *a, const void *b);

/* The instances that have a row of that type, in order, each once. The list is in the logged heap, so an abandoned
 * event does not leak it. */
struct instances instances_in(fw_lp *lp, enum row_type type);
/* The same for those that the federate has registered, at a cost that does not follow how many others it knows. */
struct instances instances_of_own(fw_lp *lp, enum row_type type);
struct instances instances_known_as(fw_lp *lp, const fom_class *class);
void instances_free(fw_lp *lp, struct instances instances);

bool objects_owns_any(const fw_lp *lp, hla_instance instance);
bool objects_may_delete(const fw_lp *lp, hla_instance instance);

/* Makes the federate the owner of those attributes, with its default orders and transportations. */
void objects_own(fw_lp *lp, hla_instance instance, const fom_class *class, uint32_t word, uint64_t bits);

/* Call when it has acquired attributes, before the callback. */
void objects_follow_gain(fw_lp *lp, hla_instance instance);

/* Ends its ownership, and all that goes with that. */
void objects_disown(fw_lp *lp, struct share share);

/* Registering, but for the announcement. */
hla_status objects_check_registration(fw_lp *lp, hla_object_class handle, const char *name, const fom_class **class);
hla_instance objects_create(fw_lp *lp, const fom_class *class, const char *name);

void objects_forget(fw_lp *lp, hla_instance instance, const fom_class *class);

/* Call when the federate has given up all that it owns. Ends its needs, and frees its regions. */
void objects_resign(fw_lp *lp);

#endif
