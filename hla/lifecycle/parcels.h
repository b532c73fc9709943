/* Events that a federate keeps for later, first in, first out. A queue is a row of the books. */
#ifndef HLA_LIFECYCLE_PARCELS_H
#define HLA_LIFECYCLE_PARCELS_H

#include "hla/books.h"

struct parcel {
    struct parcel *next;
    fw_event event;
    _Alignas(8) char data[];
};

void parcels_add(fw_lp *lp, enum row_type type, uint64_t id, const fw_event *event);

/* NULL if there is none. The caller frees it with layer_free. */
struct parcel *parcels_take(fw_lp *lp, enum row_type type, uint64_t id);

#endif
