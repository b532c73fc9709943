/* What a rank holds for its LPs outside them, sorted by LP: pending events, memberships, and the multicasts that they
 * have sent. It lasts until the pending set or a group changes. */
#ifndef ENGINE_CHECKPOINT_BELONGINGS_H
#define ENGINE_CHECKPOINT_BELONGINGS_H

#include "engine/checkpoint/items.h"

/* A thing is the address of an event, a member or a payload, with the tag of its item in the lowest bits. */
enum { THING_TAG_MASK = 7 };

struct things {
    const uintptr_t *next, *end;
};

struct belongings *belongings_gather(struct rank *rank);
void belongings_free(struct belongings *belongings);

/* It is fastest for LPs in order of id. */
struct things belongings_of(const struct belongings *belongings, const struct lp *lp);

#endif
