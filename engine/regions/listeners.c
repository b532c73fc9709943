/* Where a sender takes the other ranks to have members: everywhere, less the holes that they have told it of. */
#include "engine/regions/atlas.h"

/* Beyond this many pieces a sender starts afresh, and the listeners repeat the holes that still matter. */
enum { MOST_PIECES = 1 << 18 };

struct piece {
    struct shelved shelved;
    int listener;
};

static void add_piece(struct atlas *atlas, int listener, const struct ddm_range *box)
{
    ((struct piece *)shelf_at(&atlas->interest, shelf_put(&atlas->interest, box)))->listener = listener;
}

static int listener_at(const struct atlas *atlas, uint32_t number)
{
    return ((const struct piece *)shelf_at(&atlas->interest, number))->listener;
}

void listeners_add(struct atlas *atlas, int listener)
{
    add_piece(atlas, listener, atlas->whole);
}

void listeners_start(struct group *group)
{
    struct atlas *atlas = group->atlas;
    shelf_init(&atlas->interest, atlas->dimensions, sizeof(struct piece));
    for (uint32_t i = 0; i < group->listeners.count; i++)
        listeners_add(atlas, group->listeners.items[i]);
}

const struct ddm_hits *listeners_of(struct atlas *atlas, const struct layer_boxes *boxes)
{
    struct ddm_hits *hits = &atlas->hits;
    hits->count = 0;
    for (size_t i = 0; i < boxes->count; i++)
        ddm_collect(&atlas->interest.index, boxes->ranges + i * boxes->dimensions, hits);
    for (uint32_t i = 0; i < hits->count; i++)
        hits->values[i] = (uint32_t)listener_at(atlas, hits->values[i]);
    if (hits->count > 1)
        atlas_merge_hits(hits, false);
    return hits;
}

void listeners_open_hole(struct group *group, int listener, const struct ddm_range *box)
{
    struct atlas *atlas = group->atlas;
    if (atlas->interest.index.count > MOST_PIECES + group->listeners.count) {
        shelf_clear(&atlas->interest);
        listeners_start(group);
    }
    atlas->hits.count = 0;
    ddm_collect(&atlas->interest.index, box, &atlas->hits);
    struct ddm_range inside[atlas->dimensions];
    for (uint32_t i = 0; i < atlas->hits.count; i++)
        if (listener_at(atlas, atlas->hits.values[i]) == listener)
            shelf_cut(&atlas->interest, atlas->hits.values[i], box, inside);
}

static void catch_up(struct rank *rank, struct payload *payload, const struct ddm_range *box, uint32_t listener)
{
    const struct footprint *footprint = footprint_in(payload);
    /* One that has been cancelled must not follow its next incarnation. */
    if (!footprint || !multicast_in(payload)->sent_here ||
        position_equal(&multicast_in(payload)->withdrawn, &POSITION_START))
        return;
    struct layer_boxes boxes = footprint_boxes(footprint);
    boxes.is_move = false;
    if (boxes_reach(&boxes, box))
        multicast_post(rank, (int)listener, payload);
}

void listeners_close_hole(struct rank *rank, struct group *group, int listener, const struct ddm_range *box)
{
    listeners_open_hole(group, listener, box); /* so that pieces do not overlap */
    add_piece(group->atlas, listener, box);
    atlas_visit_kept(rank, group, box, catch_up, (uint32_t)listener);
}
