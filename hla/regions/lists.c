/* The lists that uses are in, and finding uses by them. */
#include "hla/regions/uses.h"

static void set_pointer(fw_lp *lp, struct use **pointer, struct use *value)
{
    layer_will_write(lp, pointer, sizeof value);
    *pointer = value;
}

static struct key head_key(const struct use *use, enum use_list list)
{
    if (list == BY_CLASS)
        return row_key(ROW_USES, use->name.class, use->name.role);
    return list == BY_CELL ? row_key(ROW_CELL, use->cell, 0) : row_key(ROW_ASSOCIATIONS, use->name.instance, 0);
}

static struct use *head_of(const fw_lp *lp, const struct use *use, enum use_list list)
{
    if (list == BY_REGION)
        return use->name.region->uses;
    const struct row *row = table_find(&federate_of(lp)->books, head_key(use, list));
    return row ? row->pointer : NULL;
}

static void set_head(fw_lp *lp, const struct use *use, enum use_list list, struct use *head)
{
    struct key key = head_key(use, list);
    if (list == BY_REGION)
        set_pointer(lp, &use->name.region->uses, head);
    else
        books_link(lp, key.kind % (1 << ROW_TYPE_BITS), key.id, (uint32_t)(key.kind >> ROW_TYPE_BITS), NULL, head);
}

void uses_link(fw_lp *lp, struct use *use, enum use_list list)
{
    struct use *head = head_of(lp, use, list);
    set_pointer(lp, &use_link(use, list)->next, head);
    set_pointer(lp, &use_link(use, list)->previous, NULL);
    if (head)
        set_pointer(lp, &use_link(head, list)->previous, use);
    set_head(lp, use, list, use);
}

void uses_unlink(fw_lp *lp, struct use *use, enum use_list list)
{
    struct use *next = use_link(use, list)->next, *previous = use_link(use, list)->previous;
    if (next)
        set_pointer(lp, &use_link(next, list)->previous, previous);
    if (previous)
        set_pointer(lp, &use_link(previous, list)->next, next);
    else
        set_head(lp, use, list, next);
}

static bool has_name(const struct use *use, const struct use_name *name)
{
    return memcmp(&use->name, name, sizeof *name) == 0;
}

/* It is in two lists, of which one is short. */
struct use *use_find(const fw_lp *lp, const struct use_name *name)
{
    enum use_list list = name->instance ? BY_INSTANCE : BY_CLASS;
    struct use *one = name->region->uses, *other = head_of(lp, &(struct use){.name = *name}, list);
    for (; one && other; one = one->links[BY_REGION].next, other = use_link(other, list)->next) {
        if (has_name(one, name))
            return one;
        if (has_name(other, name))
            return other;
    }
    return NULL;
}

/* ---- Matching ---- */

struct match {
    const struct ddm_range *box; /* NULL for the default region */
    uint32_t dimensions, word;
    uint64_t unmatched;
};

static bool match_use(const struct use *use, void *context)
{
    struct match *match = context;
    if (use->name.word == match->word && use->is_member &&
        (!match->box || regions_overlap(use->box, match->box, match->dimensions)))
        match->unmatched &= ~use->bits;
    return match->unmatched;
}

uint64_t uses_match(const fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, const struct area *sent)
{
    const struct space *space = space_of(lp, class);
    struct match match = {NULL, space->count, word, bits};
    if (sent->count == 0)
        grid_visit(lp, class, subscriber_role(class), NULL, match_use, &match);
    for (size_t i = 0; i < sent->count && match.unmatched; i++) {
        struct ddm_range room[space->count + 1];
        match.box = box_in(space, sent->space, sent->boxes + i * sent->space->count, room);
        grid_visit(lp, class, subscriber_role(class), match.box, match_use, &match);
    }
    return bits & ~match.unmatched;
}
