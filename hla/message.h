/* Updates, interactions and deletions, as they travel. No byte is left unset, since the digest covers them. */
#ifndef HLA_MESSAGE_H
#define HLA_MESSAGE_H

#include "hla/routes.h"

/* The tag follows, and then the values. */
struct message {
    hla_instance instance;
    fw_time time;
    route route;
    uint32_t tag_size;
    uint32_t count;
    uint16_t has_time;
    uint16_t order;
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

/* A message that a service is about to send. */
struct sending {
    uint16_t kind;
    route route;
    hla_instance instance;
    const hla_value *values;
    size_t count;
    hla_bytes tag;
    const fw_time *time;
};

/* Decides the order that a message with that preference is sent in, and checks its timestamp and its size. */
hla_status message_check(fw_lp *lp, const struct sending *sending, bool prefers_timestamp, hla_order *order);

/* Depends on every other field of the handle, and is never 0. It guards against mistakes, and is no secret. */
uint64_t message_seal(const hla_retraction *retraction);

/* `retraction` may be NULL. */
void message_send(fw_lp *lp, const struct sending *sending, hla_order order, hla_retraction *retraction);

#endif
