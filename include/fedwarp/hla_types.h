/* The handles and messages of <fedwarp/hla.h>. No handle is 0, and each is the same on every run. */
#ifndef FEDWARP_HLA_TYPES_H
#define FEDWARP_HLA_TYPES_H

#include <fedwarp/engine.h>
#include <fedwarp/fom.h>

typedef uint32_t hla_federate;
typedef uint64_t hla_instance;
typedef fom_handle hla_object_class;
typedef fom_handle hla_attribute;
typedef fom_handle hla_interaction_class;
typedef fom_handle hla_parameter;
typedef fom_handle hla_transportation;
typedef fom_handle hla_dimension;
typedef uint64_t hla_region;

typedef enum hla_order { HLA_RECEIVE = FOM_RECEIVE, HLA_TIMESTAMP = FOM_TIMESTAMP } hla_order;

typedef enum hla_resign_action {
    HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES,
    HLA_DELETE_OBJECTS,
    HLA_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS,
    HLA_DELETE_OBJECTS_THEN_DIVEST,
    HLA_CANCEL_THEN_DELETE_THEN_DIVEST,
    HLA_NO_ACTION,
} hla_resign_action;

typedef enum hla_synchronization_failure {
    HLA_SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE,
    HLA_SYNCHRONIZATION_SET_MEMBER_NOT_JOINED,
} hla_synchronization_failure;

typedef struct hla_bytes {
    const void *data;
    size_t size;
} hla_bytes;

#ifdef __cplusplus
#define HLA_NO_TAG (hla_bytes{})
#else
#define HLA_NO_TAG ((hla_bytes){0})
#endif

/* The value of an attribute or a parameter. The RTI does not look inside it. */
typedef struct hla_value {
    fom_handle handle;
    const void *data;
    size_t size;
} hla_value;

/* Names a message that was sent in timestamp order. Two are the same if `federate` and `number` are. */
typedef struct hla_retraction {
    hla_federate federate; /* 0 for none */
    uint32_t route;
    uint64_t number;
    fw_time time;
    uint64_t seal; /* in the sender's handle, lets hla_retract tell that the rest is as it was given */
} hla_retraction;

/* A reflection, an interaction or a removal. What it points to lasts until the callback returns. */
typedef struct hla_message {
    const hla_value *values; /* each aligned to 8 bytes */
    size_t count;
    hla_bytes tag;
    hla_federate producer;
    hla_transportation transportation;
    hla_order sent_order, received_order;
    bool has_time;
    fw_time time;
    hla_retraction retraction;
    const hla_region *regions; /* that it was sent with, if the federate's switch says so; they can only be queried */
    size_t region_count;
} hla_message;

/* NULL if the message has no value for that attribute or parameter. */
static inline const hla_value *hla_find_value(const hla_message *message, fom_handle handle)
{
    for (size_t i = 0; i < message->count; i++)
        if (message->values[i].handle == handle)
            return &message->values[i];
    return NULL;
}

#endif
