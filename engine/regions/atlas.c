#include "engine/regions/atlas.h"

#include "engine/rank.h"

#include <stdlib.h>

enum {
    SORTED_BY_INSERTION = 48,
    LEAST_FILED_PRUNING = 64,
    FILING_PRICE = 32, /* filing a multicast costs about as much as looking at so many */
};

struct filed {
    struct shelved shelved;
    struct payload *payload; /* with a reference */
};

struct atlas *atlas_get(struct group *group, uint32_t dimensions)
{
    if (G_LIKELY(group->atlas))
        return group->atlas;
    struct atlas *atlas = group->atlas = g_malloc0(sizeof *atlas + dimensions * sizeof *atlas->whole);
    atlas->dimensions = dimensions;
    for (uint32_t i = 0; i < dimensions; i++)
        atlas->whole[i] = DDM_WHOLE;
    ddm_init(&atlas->members, dimensions);
    shelf_init(&atlas->filed, dimensions, sizeof(struct filed));
    listeners_start(group);
    holes_start(atlas);
    return atlas;
}

static void stop_filing(struct rank *rank, struct atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->filed.used; i++) {
        struct filed *filed = shelf_at(&atlas->filed, i);
        if (filed->shelved.is_there)
            payload_release(&rank->payloads, filed->payload);
    }
    shelf_clear(&atlas->filed);
    atlas->is_filing = false;
}

void atlas_free(struct rank *rank, struct group *group)
{
    struct atlas *atlas = g_steal_pointer(&group->atlas);
    if (!atlas)
        return;
    stop_filing(rank, atlas);
    ddm_clear(&atlas->members);
    shelf_clear(&atlas->interest);
    shelf_clear(&atlas->holes);
    g_free(atlas->closing.items);
    g_free(atlas->hits.values);
    g_free(atlas);
}

/* ---- Members ---- */

static int compare_hits(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void sort_hits(uint32_t *values, uint32_t count)
{
    if (count > SORTED_BY_INSERTION) {
        qsort(values, count, sizeof *values, compare_hits);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        uint32_t value = values[i], at = i;
        for (; at > 0 && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

void atlas_merge_hits(struct ddm_hits *hits, bool odd_only)
{
    sort_hits(hits->values, hits->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        if (count && hits->values[count - 1] == hits->values[i])
            count -= odd_only;
        else
            hits->values[count++] = hits->values[i];
    }
    hits->count = count;
}

static struct layer_boxes boxes_of(const struct atlas *atlas, struct payload *payload)
{
    const struct footprint *footprint = footprint_in(payload);
    return footprint ? footprint_boxes(footprint) : (struct layer_boxes){atlas->whole, atlas->dimensions, 1};
}

const struct ddm_hits *atlas_members(struct atlas *atlas, struct payload *payload, bool *is_near)
{
    struct layer_boxes boxes = boxes_of(atlas, payload);
    atlas->hits.count = 0;
    for (size_t i = 0; i < boxes.count; i++)
        ddm_collect(&atlas->members, boxes.ranges + i * boxes.dimensions, &atlas->hits);
    if (is_near)
        *is_near = atlas->hits.count > 0;
    if (boxes.count > 1)
        atlas_merge_hits(&atlas->hits, boxes.is_move);
    return &atlas->hits;
}

/* ---- Kept multicasts ---- */

static void file(struct atlas *atlas, struct payload *payload)
{
    struct layer_boxes boxes = boxes_of(atlas, payload);
    struct ddm_range hull[boxes.dimensions];
    memcpy(hull, boxes.ranges, sizeof hull);
    for (size_t i = 1; i < boxes.count; i++)
        box_widen(hull, boxes.ranges + i * boxes.dimensions, boxes.dimensions);
    ((struct filed *)shelf_at(&atlas->filed, shelf_put(&atlas->filed, hull)))->payload = payload;
    payload->references++;
}

void atlas_prune(struct rank *rank, struct atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->filed.used; i++) {
        struct filed *filed = shelf_at(&atlas->filed, i);
        if (filed->shelved.is_there && multicast_is_fossil(rank, filed->payload)) {
            payload_release(&rank->payloads, filed->payload);
            shelf_remove(&atlas->filed, i);
        }
    }
    uint32_t count = atlas->filed.index.count;
    atlas->prune_filed_at = MAX(count + count / 2, atlas->filed.used / 2) + LEAST_FILED_PRUNING;
}

void atlas_file(struct rank *rank, struct atlas *atlas, struct payload *payload)
{
    atlas->scanning -= MIN(atlas->scanning, FILING_PRICE);
    if (atlas->is_filing && atlas->scanning == 0)
        stop_filing(rank, atlas);
    if (!atlas->is_filing)
        return;
    if (atlas->filed.index.count >= atlas->prune_filed_at)
        atlas_prune(rank, atlas);
    file(atlas, payload);
}

static void start_filing(const struct rank *rank, const struct group *group)
{
    struct atlas *atlas = group->atlas;
    for (uint32_t i = 0; i < group->kept.count; i++)
        if (!multicast_is_fossil(rank, group->kept.items[i].payload))
            file(atlas, group->kept.items[i].payload);
    atlas->is_filing = true;
    atlas->prune_filed_at = 2 * atlas->filed.index.count + LEAST_FILED_PRUNING;
}

void atlas_visit_kept(struct rank *rank, struct group *group, const struct ddm_range *box, atlas_visitor *visit,
                      uint32_t subject)
{
    struct atlas *atlas = group->atlas;
    uint64_t price = ((uint64_t)group->kept.count + 1) * FILING_PRICE;
    atlas->scanning = MIN(atlas->scanning + group->kept.count, price);
    if (!atlas->is_filing && atlas->scanning < price) {
        for (uint32_t i = 0; i < group->kept.count; i++)
            if (group->kept.items[i].until >= rank->gvt.value.time &&
                !multicast_is_fossil(rank, group->kept.items[i].payload))
                visit(rank, group->kept.items[i].payload, box, subject);
        return;
    }
    if (!atlas->is_filing)
        start_filing(rank, group);
    atlas->hits.count = 0;
    ddm_collect(&atlas->filed.index, box, &atlas->hits);
    for (uint32_t i = 0; i < atlas->hits.count; i++) {
        struct payload *payload = ((const struct filed *)shelf_at(&atlas->filed, atlas->hits.values[i]))->payload;
        if (!multicast_is_fossil(rank, payload))
            visit(rank, payload, box, subject);
    }
}
