#include "hla/synchronization/point.h"

/* The federates follow, then the label, then the tag. */
struct packed_note {
    uint32_t verb, count, tag_size;
    hla_federate federates[];
};

static size_t packed_size(const struct note *note)
{
    return sizeof(struct packed_note) + note->count * sizeof(hla_federate) + strlen(note->label) + 1 + note->tag.size;
}

bool note_fits(const struct note *note)
{
    return note->tag.size <= FW_MAX_PAYLOAD && packed_size(note) <= FW_MAX_PAYLOAD;
}

static void *pack(void *bytes, const struct note *note)
{
    struct packed_note *packed = bytes;
    *packed = (struct packed_note){note->verb, (uint32_t)note->count, (uint32_t)note->tag.size};
    if (note->count)
        memcpy(packed->federates, note->federates, note->count * sizeof(hla_federate));
    char *tag = g_stpcpy((char *)(packed->federates + note->count), note->label) + 1;
    if (note->tag.size)
        memcpy(tag, note->tag.data, note->tag.size);
    return bytes;
}

struct note note_read(const void *bytes)
{
    const struct packed_note *packed = bytes;
    const char *label = (const char *)(packed->federates + packed->count);
    return (struct note){
        packed->verb, label, {label + strlen(label) + 1, packed->tag_size}, packed->federates, packed->count};
}

void note_send(fw_lp *lp, hla_federate to, struct note note)
{
    size_t size = packed_size(&note);
    layer_send(lp, to - 1, EVENT_SYNCHRONIZATION, pack(layer_draft(lp, size), &note), size);
}

void note_send_home(fw_lp *lp, enum note_verb verb, const char *label)
{
    note_send(lp, federation_home_of(federation_of(lp), label), (struct note){verb, label});
}

void note_multicast(fw_lp *lp, fw_group group, struct note note)
{
    pack(layer_draft(lp, packed_size(&note)), &note);
    layer_multicast(lp, group, lp->now, EVENT_SYNCHRONIZATION);
}

struct point *points_first(const fw_lp *lp, enum row_type list)
{
    const struct row *row = books_find(lp, list, 0, 0);
    return row ? row->pointer : NULL;
}

/* Puts `next` where the list has `old`, which is NULL for its end. */
static void relink(fw_lp *lp, enum row_type list, const struct point *old, struct point *next)
{
    struct point *previous = NULL;
    for (struct point *at = points_first(lp, list); at != old; at = at->next)
        previous = at;
    books_link(lp, list, 0, 0, previous ? &previous->next : NULL, next);
}

struct point *points_add(fw_lp *lp, enum row_type list, struct note note)
{
    struct point *point = layer_allocate(lp, sizeof *point + packed_size(&note));
    *point = (struct point){0};
    pack(point->note, &note);
    relink(lp, list, NULL, point);
    return point;
}

void points_remove(fw_lp *lp, enum row_type list, struct point *point)
{
    struct heap heap = layer_heap(lp);
    relink(lp, list, point, point->next);
    if (point->failed.rows)
        table_clear(&point->failed, &heap);
    layer_free(lp, point);
}

struct point *points_edit(fw_lp *lp, enum row_type list, const char *label)
{
    struct point *point = points_first(lp, list);
    while (point && strcmp(note_read(point->note).label, label) != 0)
        point = point->next;
    if (point)
        layer_will_write(lp, point, sizeof *point);
    return point;
}
