#include "hla/regions/uses.h"

#include "hla/regions/inquiries.h"
#include "hla/registrations.h"

/* ---- Memberships ---- */

/* A subscriber hears what is sent for the descendants too. An owner hears the inquiries of subscribers. */
static void set_membership(fw_lp *lp, const struct use *use, uint64_t key, bool is_member)
{
    static const enum purpose purposes[] = {[SUBSCRIBES_TO_OBJECTS] = ROUTE_OBJECTS,
                                            [SUBSCRIBES_TO_INTERACTIONS] = ROUTE_INTERACTIONS,
                                            [ASSOCIATES] = ROUTE_OWNERS};
    const fom_class *top = use_class(lp, use);
    for (const fom_class *class = top; class; class = use->name.role == ASSOCIATES ? NULL : class_after(top, class)) {
        const struct space *space = space_of(lp, class);
        struct ddm_range room[space->count];
        routes_set_box(lp, route_for(purposes[use->name.role], class->handle), key,
                       is_member ? box_in(space, space_of(lp, top), use->box, room) : NULL, space->count);
    }
}

static void stop_lingering(fw_lp *lp, struct use *use)
{
    for (uint32_t *count = &associating_of(use)->lingering; *count; --*count)
        set_membership(lp, use, use->key - *count, false);
}

static size_t prefix_size(enum use_role role)
{
    return role == ASSOCIATES ? sizeof(struct associating) : 0;
}

static size_t use_size(enum use_role role, uint32_t dimensions)
{
    return prefix_size(role) + sizeof(struct use) +
           (role == ASSOCIATES ? 2 : 1) * (size_t)dimensions * sizeof(struct ddm_range);
}

static void *block_of(struct use *use)
{
    return (char *)use - prefix_size(use->name.role);
}

static void will_change(fw_lp *lp, struct use *use)
{
    layer_will_write(lp, block_of(use), use_size(use->name.role, space_of(lp, use_class(lp, use))->count));
    federate_of(lp)->has_edited_books = true;
}

void use_settle(fw_lp *lp, struct use *use)
{
    uint64_t bits = use->bits;
    if (use->name.role == ASSOCIATES)
        bits &= books_read(lp, ROW_OWNED, use->name.instance, use->name.word, HELD);
    bool is_member = bits && !box_is_void(use->box, space_of(lp, use_class(lp, use))->count);
    if (is_member == use->is_member)
        return;
    will_change(lp, use);
    use->is_member = is_member;
    if (use->name.role == ASSOCIATES)
        stop_lingering(lp, use);
    set_membership(lp, use, use->key, is_member);
}

void uses_rejoin(fw_lp *lp)
{
    for (const struct row *row = NULL;
         federate_of(lp)->habits & HABIT_REGIONS && (row = books_next(lp, ROW_USES, row));)
        for (const struct use *use = row->pointer; use && use->name.role != ASSOCIATES; use = use->links[BY_CLASS].next)
            if (use->is_member)
                set_membership(lp, use, use->key, true);
}

/* ---- Beginning and ending ---- */

static struct use *create(fw_lp *lp, const struct use_name *name)
{
    const struct space *space = space_of(lp, use_class(lp, &(struct use){.name = *name}));
    struct use *use =
        (struct use *)((char *)layer_allocate(lp, use_size(name->role, space->count)) + prefix_size(name->role));
    use->name = *name;
    use->key = (++books_edit(lp, ROW_COUNTS, REGIONS, 0)->words[1]) << 32;
    region_realise(lp, name->region, space, name->available, use->box);
    if (name->role == ASSOCIATES) {
        memcpy(use->box + space->count, use->box, space->count * sizeof *use->box);
        associating_of(use)->moved_at = fw_integer(-1);
        uses_link(lp, use, BY_INSTANCE);
        federate_of(lp)->habits |= HABIT_OWNS_REGIONAL;
    }
    uses_link(lp, use, BY_REGION);
    uses_link(lp, use, BY_CLASS);
    grid_add(lp, use);
    return use;
}

uint64_t use_add(fw_lp *lp, const struct use_name *name, uint64_t bits, bool is_passive)
{
    struct use *use = use_find(lp, name);
    use = use ? use : create(lp, name);
    uint64_t added = bits & ~use->bits;
    will_change(lp, use);
    use->bits |= bits;
    set_bits(&use->passive, bits, is_passive);
    use_settle(lp, use);
    return added;
}

uint64_t use_strip(fw_lp *lp, struct use *use, uint64_t bits)
{
    bits &= use->bits;
    if (!bits)
        return 0;
    will_change(lp, use);
    use->bits &= ~bits;
    use_settle(lp, use);
    if (use->bits)
        return bits;
    grid_remove(lp, use);
    uses_unlink(lp, use, BY_REGION);
    uses_unlink(lp, use, BY_CLASS);
    if (use->name.role == ASSOCIATES)
        uses_unlink(lp, use, BY_INSTANCE);
    layer_free(lp, block_of(use));
    return bits;
}

/* ---- Moves ----
 *
 * News of a move goes only to those for whom it changes the overlap: an owner's to subscribers, and a subscriber's to
 * owners, who answer. If both move at once, each could find the other's new box unaffected. So an owner goes on
 * listening with its old boxes for as long as an inquiry can have crossed its news. */

enum { CROSSING_STEPS = 3 };

bool use_has_just_moved(const fw_lp *lp, const struct use *use)
{
    return associating_of(use)->moved_at.integer == lp->now.integer &&
           layer_step(lp) - associating_of(use)->moved_in_step <= CROSSING_STEPS;
}

static void move_association(fw_lp *lp, struct use *use, const struct ddm_range *before, uint32_t dimensions)
{
    struct ddm_range *hull = use->box + dimensions;
    if (!use_has_just_moved(lp, use)) {
        stop_lingering(lp, use);
        memcpy(hull, before, dimensions * sizeof *hull);
    }
    box_widen(hull, use->box, dimensions);
    associating_of(use)->moved_at = lp->now;
    associating_of(use)->moved_in_step = layer_step(lp);
    if (!use->is_member)
        return;
    associating_of(use)->lingering++;
    set_membership(lp, use, ++use->key, true);
    registrations_tell_of_move(lp, use, before);
}

/* The use's old box follows. */
struct move {
    struct use *use;
    struct ddm_range before[];
};

static void change_box(fw_lp *lp, struct use *use, GByteArray *moves)
{
    const struct space *space = space_of(lp, use_class(lp, use));
    struct ddm_range now[space->count + 1];
    size_t size = space->count * sizeof *now;
    region_realise(lp, use->name.region, space, use->name.available, now);
    if (memcmp(now, use->box, size) == 0)
        return;
    g_byte_array_append(moves, (const guint8 *)&(struct move){use}, sizeof(struct move));
    g_byte_array_append(moves, (const guint8 *)use->box, (guint)size);
    will_change(lp, use);
    memcpy(use->box, now, size);
}

void uses_follow_regions(fw_lp *lp, const hla_region *regions, size_t count)
{
    GByteArray *moves = federation_of(lp)->facts.bytes;
    moves->len = 0;
    for (size_t i = 0; i < count; i++)
        for (struct use *use = region_at(lp, regions[i])->uses; use; use = use->links[BY_REGION].next)
            change_box(lp, use, moves);
    for (size_t at = 0; at < moves->len;) {
        const struct move *move = (const struct move *)(moves->data + at);
        struct use *use = move->use;
        uint32_t dimensions = space_of(lp, use_class(lp, use))->count;
        if (use->name.role == ASSOCIATES)
            move_association(lp, use, move->before, dimensions);
        else
            set_membership(lp, use, use->key, true);
        if (use->name.role == SUBSCRIBES_TO_OBJECTS)
            inquiries_ask(lp, use_class(lp, use), use->box, move->before, false);
        grid_move(lp, use);
        at += sizeof *move + dimensions * sizeof *move->before;
    }
}
