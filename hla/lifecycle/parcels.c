#include "hla/lifecycle/parcels.h"

/* The row points to the last of a ring. */
static struct parcel *last_parcel(const fw_lp *lp, enum row_type type, uint64_t id)
{
    const struct row *row = books_find(lp, type, id, 0);
    return row ? row->pointer : NULL;
}

void parcels_add(fw_lp *lp, enum row_type type, uint64_t id, const fw_event *event)
{
    struct parcel *last = last_parcel(lp, type, id), *added = layer_allocate(lp, sizeof *added + event->size);
    *added = (struct parcel){last ? last->next : added,
                             {added->data, event->size, NULL, event->number, event->sender, event->kind}};
    if (event->size)
        memcpy(added->data, event->data, event->size);
    if (last)
        books_link(lp, type, id, 0, &last->next, added);
    books_link(lp, type, id, 0, NULL, added);
}

struct parcel *parcels_take(fw_lp *lp, enum row_type type, uint64_t id)
{
    struct parcel *last = last_parcel(lp, type, id), *first = last ? last->next : NULL;
    if (first)
        books_link(lp, type, id, 0, first == last ? NULL : &last->next, first == last ? NULL : first->next);
    return first;
}
