/* The calls of the protocol, and how each is carried out. */
#ifndef GATEWAY_CALLS_H
#define GATEWAY_CALLS_H

#include "gateway/schema.h"

struct session;

struct call {
    struct session *session;
    uint32_t number;
    union value in[MOST_ARGUMENTS], out;
    GPtrArray *kept; /* until the response has been written */

    /* For a refusal that is the gateway's own. Either may be NULL, for the status's name or the RTI's message. */
    const char *exception, *cause;
    hla_dimension dimensions[HLA_MAX_DIMENSIONS];
};

struct call_type {
    const char *arguments, *result; /* in the letters of schema.h */
    hla_status (*run)(fw_lp *lp, struct call *call);
};

/* The numbers that the gateway itself goes by. */
enum {
    LAST_CONNECT = 4,
    CALL_DISCONNECT = 5,
    CALL_DESTROY = 12,
    FIRST_NAMED_JOIN = 17,
    LAST_NAMED_JOIN = 18,
    CALL_RESIGN = 19,
    LAST_CALL = 178
};

/* NULL if the protocol has no call of that number. */
const struct call_type *call_type(uint32_t number);

/* ---- requests.c ---- */

hla_status call_refuse(struct call *call, hla_status status, const char *cause);

/* `modules`, `mim` and `time_type` may be NULL. */
hla_status call_create(fw_lp *lp, struct call *call, const union value *modules, const union value *mim,
                       const char *time_type);
/* `texts` are the type and the federation. */
hla_status call_join(fw_lp *lp, struct call *call, const char *name, const union value *texts,
                     const union value *modules);
hla_status call_disconnect(fw_lp *lp, struct call *call);

/* For a session that has no seat. It is given one if it may connect. */
hla_status call_without_seat(struct call *call);

/* Writes the payload of the response. `lp` is NULL if the call was made without a seat. */
void call_answer(fw_lp *lp, const struct call *call, hla_status status, GString *out);

#endif
