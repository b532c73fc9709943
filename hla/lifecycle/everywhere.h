/* What needs the whole federation. Each call makes the running callback exclusive: see engine/layer.h. */
#ifndef HLA_LIFECYCLE_EVERYWHERE_H
#define HLA_LIFECYCLE_EVERYWHERE_H

#include "hla/federation.h"

/* An act changes the hla_federation of every rank, and nothing else may. Each has its function in everywhere.c. */
enum act { ACT_CREATE, ACT_DESTROY, ACT_WITNESS, ACT_EXTEND, ACT_PROGRESS, ACT_MANAGE, ACT_NAME };
typedef void actor(hla_federation *federation, GVariant *details);

/* `details` is floating, so call layer_exclusive before making it. */
void everywhere_act(fw_lp *lp, enum act act, GVariant *details);

/* A question is put to every federate, joined or not. */
enum question {
    ASK_MEMBER,
    ASK_FOR_WITNESS,
    ASK_TO_FOLLOW_FOM,
    ASK_TO_STOP,
    ASK_TO_START_ANEW,
    ASK_WHO_CANNOT_SAVE,
    ASK_TO_SAVE,
    ASK_TO_SIGN,
    ASK_WHO_CANNOT_RESTORE,
    ASK_TO_RESTORE,
    ASK_TO_SETTLE,
    ASK_WHO_IS_SILENT,
    ASK_TO_CONCLUDE,
    ASK_STATUS,
    ASK_FOR_MANAGEMENT,
};
typedef uint64_t respondent(fw_lp *lp, const void *details, GByteArray *answer);

struct survey everywhere_ask(fw_lp *lp, enum question question, const void *details, size_t size);

/* Gives the layer its `act` and `survey`. */
void everywhere_adopt(struct layer *layer);

#endif
