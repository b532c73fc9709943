/* The places where a listening rank has told a sender that it has no members. */
#include "engine/rank.h"
#include "engine/regions/atlas.h"

enum {
    MOST_HOLES = 1 << 16,
    /* A hole takes some tens of searches to find, and must be paid for by this many multicasts. The first are free. */
    HOLE_PRICE = 32,
    FREE_HOLES = 4096,
    ROOM_TO_MOVE = 4, /* a member closes more of a hole than it needs: this fraction of its size on each side */
    LEAST_SWEEP = 16,
    ROUNDS_UNDER_WAY = 3, /* for that long, what arrives in a hole was sent before the sender knew of it */
};

struct hole {
    struct shelved shelved;
    int sender;
    uint64_t told_in_round;
    /* Once a member has joined in it. If one joins earlier before GVT has passed this, the sender is told again. */
    struct position closed_at;
};

void holes_start(struct atlas *atlas)
{
    shelf_init(&atlas->holes, atlas->dimensions, sizeof(struct hole));
    atlas->credit = (int64_t)FREE_HOLES * HOLE_PRICE;
}

static void find_holes(struct atlas *atlas, const struct ddm_range *box)
{
    atlas->hits.count = 0;
    ddm_collect(&atlas->holes.index, box, &atlas->hits);
}

static bool is_open(const struct hole *hole)
{
    return position_equal(&hole->closed_at, &POSITION_NEVER);
}

/* ---- Closing ---- */

static void forget_closed(const struct rank *rank, struct atlas *atlas)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < atlas->closing.count; i++) {
        uint32_t number = atlas->closing.items[i];
        if (position_before(&((const struct hole *)shelf_at(&atlas->holes, number))->closed_at, &rank->gvt.value))
            shelf_remove(&atlas->holes, number);
        else
            atlas->closing.items[count++] = number;
    }
    atlas->closing.count = count;
}

/* Closes the part within `cut`, or all if that is NULL. */
static void close_hole(struct rank *rank, struct group *group, uint32_t number, const struct ddm_range *cut)
{
    struct atlas *atlas = group->atlas;
    struct hole hole = *(const struct hole *)shelf_at(&atlas->holes, number);
    const struct position *now = &rank->lp->core.last;
    if (!hole.shelved.is_there || !position_before(now, &hole.closed_at))
        return;
    struct ddm_range closed[atlas->dimensions];
    shelf_get_box(&atlas->holes, number, closed);
    if (is_open(&hole) && cut) {
        shelf_cut(&atlas->holes, number, cut, closed);
        number = shelf_put(&atlas->holes, closed);
    }
    if (is_open(&hole))
        *vector_push(&atlas->closing) = number;
    struct hole *record = shelf_at(&atlas->holes, number);
    record->sender = hole.sender;
    record->closed_at = *now;
    interest_tell_of_hole(rank, group, hole.sender, closed, false);
}

void holes_close(struct rank *rank, struct group *group, const struct ddm_range *box)
{
    struct atlas *atlas = group->atlas;
    if (atlas->holes.index.count == 0)
        return;
    if (atlas->closing.count >= atlas->sweep_closing_at) {
        forget_closed(rank, atlas);
        atlas->sweep_closing_at = 2 * atlas->closing.count + LEAST_SWEEP;
    }
    find_holes(atlas, box);
    struct ddm_range room[atlas->dimensions];
    for (uint32_t i = 0; i < atlas->dimensions; i++) {
        uint64_t margin = (box[i].upper - box[i].lower) / ROOM_TO_MOVE;
        room[i] = (struct ddm_range){box[i].lower - MIN(margin, box[i].lower),
                                     box[i].upper + MIN(margin, UINT64_MAX - box[i].upper)};
    }
    bool is_full = atlas->holes.index.count >= MOST_HOLES;
    for (uint32_t i = 0; i < atlas->hits.count; i++)
        close_hole(rank, group, atlas->hits.values[i], is_full ? NULL : room);
    if (is_full) /* so that splinters where nothing moves make way */
        close_hole(rank, group, atlas->next_victim++ % atlas->holes.used, NULL);
}

/* ---- Opening ---- */

/* Moves one side of the box out by `margin`, unless a member is in the way. */
static bool push_side(const struct atlas *atlas, struct ddm_range *box, uint32_t side, uint64_t margin)
{
    struct ddm_range *range = &box[side / 2], old = *range;
    if (side % 2)
        *range = (struct ddm_range){old.upper, old.upper + MIN(margin, UINT64_MAX - old.upper)};
    else
        *range = (struct ddm_range){old.lower - MIN(margin, old.lower), old.lower};
    bool is_free = range->lower < range->upper && !ddm_any(&atlas->members, box);
    *range = is_free ? (struct ddm_range){MIN(old.lower, range->lower), MAX(old.upper, range->upper)} : old;
    return is_free;
}

/* All sides go out together, in steps that double. So the hole is compact, and mostly stops short of the members, which
 * leaves them room to move. */
static void grow(const struct atlas *atlas, struct ddm_range *box)
{
    uint32_t sides = 2 * atlas->dimensions;
    uint64_t margins[sides];
    for (uint32_t side = 0; side < sides; side++)
        margins[side] = box[side / 2].upper - box[side / 2].lower;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t side = 0; side < sides; side++) {
            bool is_free = margins[side] && push_side(atlas, box, side, margins[side]);
            margins[side] = is_free ? margins[side] + MIN(margins[side], UINT64_MAX - margins[side]) : 0;
            has_grown |= is_free;
        }
    }
}

static bool contains(const struct ddm_range *outer, const struct ddm_range *inner, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++)
        if (inner[i].lower < outer[i].lower || inner[i].upper > outer[i].upper)
            return false;
    return true;
}

/* The sender's open hole that contains the box, whose own box is left in `found`. NULL if there is none. */
static struct hole *hole_around(struct atlas *atlas, int sender, const struct ddm_range *box, struct ddm_range *found)
{
    find_holes(atlas, box);
    for (uint32_t i = 0; i < atlas->hits.count; i++) {
        struct hole *hole = shelf_at(&atlas->holes, atlas->hits.values[i]);
        if (hole->sender != sender || !is_open(hole))
            continue;
        shelf_get_box(&atlas->holes, atlas->hits.values[i], found);
        if (contains(found, box, atlas->dimensions))
            return hole;
    }
    return NULL;
}

static void forget_covered(struct atlas *atlas, int sender, const struct ddm_range *box)
{
    find_holes(atlas, box);
    for (uint32_t i = 0; i < atlas->hits.count; i++) {
        const struct hole *hole = shelf_at(&atlas->holes, atlas->hits.values[i]);
        struct ddm_range found[atlas->dimensions];
        shelf_get_box(&atlas->holes, atlas->hits.values[i], found);
        if (hole->sender == sender && is_open(hole) && contains(box, found, atlas->dimensions))
            shelf_remove(&atlas->holes, atlas->hits.values[i]);
    }
}

static void open_around(struct rank *rank, struct group *group, int sender, const struct ddm_range *box)
{
    struct atlas *atlas = group->atlas;
    struct ddm_range empty[atlas->dimensions];
    struct hole *hole = hole_around(atlas, sender, box, empty);
    if (hole ? rank->figures.gvt_rounds - hole->told_in_round < ROUNDS_UNDER_WAY
             : atlas->holes.index.count >= MOST_HOLES)
        return;
    if (!hole) {
        grow(atlas, memcpy(empty, box, sizeof empty));
        forget_covered(atlas, sender, empty);
        hole = shelf_at(&atlas->holes, shelf_put(&atlas->holes, empty));
        hole->sender = sender;
        hole->closed_at = POSITION_NEVER;
    }
    hole->told_in_round = rank->figures.gvt_rounds;
    atlas->credit -= HOLE_PRICE;
    interest_tell_of_hole(rank, group, sender, empty, true);
}

void holes_note_arrival(struct rank *rank, struct group *group, struct payload *payload, bool is_near)
{
    struct atlas *atlas = group->atlas;
    const struct footprint *footprint = footprint_at_end(payload);
    if (multicast_in(payload)->sent_here || footprint->sent_to.origin == FROM_RELAY)
        return;
    atlas->credit += atlas->credit < (int64_t)FREE_HOLES * HOLE_PRICE;
    if (is_near || group->members.count)
        return;
    struct layer_boxes boxes = footprint_boxes(footprint);
    for (size_t i = 0; i < boxes.count && atlas->credit >= HOLE_PRICE; i++)
        open_around(rank, group, footprint->sent_to.origin, boxes.ranges + i * boxes.dimensions);
}
