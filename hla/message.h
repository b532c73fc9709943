/* Updates, interactions and deletions, as they travel. No byte is left unset, since the digest covers them. */
#ifndef HLA_MESSAGE_H
#define HLA_MESSAGE_H

#include "hla/routes.h"

/* The tag follows, then the values, and then any parts. */
struct message {
    hla_instance instance;
    fw_time time;
    route route;
    uint32_t tag_size;
    uint32_t count;
    uint32_t has_time : 1, order : 1, part_count : 30;
    char bytes[];
};

struct packed_value {
    fom_handle handle;
    uint32_t size;
    char bytes[];
};

static inline size_t padded(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

/* Returns the end of the padded copy. */
static inline char *put_padded(char *to, const void *data, size_t size)
{
    if (size == 0)
        return to;
    memset(to + padded(size) - 8, 0, 8);
    memcpy(to, data, size);
    return to + padded(size);
}

static inline const struct packed_value *first_value(const struct message *message)
{
    return (const struct packed_value *)(message->bytes + padded(message->tag_size));
}

static inline const struct packed_value *next_value(const struct packed_value *value)
{
    return (const struct packed_value *)(value->bytes + padded(value->size));
}

/* Some consecutive values that have one transportation and one set of regions. A message has no parts if all its values
 * have the FOM's transportation and the default region. */
struct part {
    uint32_t count;
    hla_transportation transportation;
    hla_interaction_class class;
    uint32_t has_regions : 1, box_count : 31; /* void ones are left out */
    struct ddm_range boxes[];
};

/* The parts of a message that is being put together, in the rank's scratch space. */
struct parts {
    GByteArray *bytes;
    GArray *ranges; /* of all their boxes */
    uint32_t dimensions, count;
    size_t last;
    bool goes_everywhere; /* and not only to where its boxes are */
};

static inline struct parts parts_start(const fw_lp *lp, const fom_class *class)
{
    struct facts *facts = &federation_of(lp)->facts;
    facts->bytes->len = facts->boxes->len = 0;
    return (struct parts){facts->bytes, facts->boxes, facts_space(facts, class)->count};
}

void parts_begin(struct parts *parts, struct part part);

/* Says that the last part has regions, and gives it this box unless that is NULL. */
void parts_add_box(struct parts *parts, const struct ddm_range *box);

/* What to send with: the boxes, or if there are none, one that no region overlaps. */
struct layer_boxes boxes_or_nowhere(GArray *ranges, uint32_t dimensions);

/* A message that a service is about to send. */
struct sending {
    uint16_t kind;
    route route;
    hla_instance instance;
    const hla_value *values;
    size_t count;
    hla_bytes tag;
    const fw_time *time;
    const struct parts *parts; /* may be NULL */
    size_t size;               /* but for the parts; message_measure sets it */
};

/* Each piece is capped so that the sum cannot wrap. */
static inline void message_measure(struct sending *sending)
{
    sending->size = sizeof(struct message) + padded(MIN(sending->tag.size, FW_MAX_PAYLOAD));
    for (size_t i = 0; i < sending->count; i++)
        sending->size += sizeof(struct packed_value) + padded(MIN(sending->values[i].size, FW_MAX_PAYLOAD));
}

/* Measures the message. Decides the order that a message with that preference is sent in, and checks its timestamp and
 * its size. */
hla_status message_check(fw_lp *lp, struct sending *sending, bool prefers_timestamp, hla_order *order);

/* Depends on every other field of the handle, and is never 0. It guards against mistakes, and is no secret. */
uint64_t message_seal(const hla_retraction *retraction);

/* `retraction` may be NULL. */
void message_send(fw_lp *lp, const struct sending *sending, hla_order order, hla_retraction *retraction);

/* interactions.c: for one without regions that needs a part. It checks the parameters and the time. */
hla_status interactions_send(fw_lp *lp, const fom_class *class, struct sending sending, hla_retraction *retraction);

#endif
