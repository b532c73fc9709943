#include "engine/regions/tray.h"

#include "engine/multicast.h"
#include "engine/regions/atlas.h"

/* The tests' small radix brings small indexes here too. */
static uint32_t least_members(const struct rank *rank)
{
    uint32_t radix = (uint32_t)rank->transport->radix;
    return radix * radix * radix;
}

bool tray_take(struct rank *rank, struct group *group, struct payload *payload)
{
    struct tray *tray = &rank->groups.tray;
    const struct atlas *atlas = group->atlas;
    if (atlas->members.count < least_members(rank) || atlas->early_members || footprint_at_end(payload)->count != 1 ||
        rank->phase != PHASE_EVENTS || rank->meetings.is_host || rank->meetings.is_moving)
        return false;
    if (tray->count == TRAY_MULTICASTS || tray->group != group)
        tray_empty(rank);
    tray->group = group;
    tray->payloads[tray->count++] = payload;
    payload->references++;
    rank->watchful_from = MIN(rank->watchful_from, multicast_in(payload)->due.time);
    return true;
}

void tray_deliver(struct rank *rank)
{
    struct tray *tray = &rank->groups.tray;
    struct atlas *atlas = tray->group->atlas;
    const struct ddm_range *boxes[TRAY_MULTICASTS];
    uint32_t count = tray->count, ends[TRAY_MULTICASTS];
    tray->count = 0;
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = footprint_boxes(footprint_at_end(tray->payloads[i])).ranges;
    atlas->hits.count = 0;
    ddm_collect_many(&atlas->members, boxes, count, &atlas->hits, ends);
    for (uint32_t k = 0; k < atlas->hits.count; k++)
        prefetch(&rank->groups.addresses.items[atlas->hits.values[k]], 1);
    for (uint32_t i = 0, k = 0; i < count; i++)
        for (; k < ends[i]; k++)
            deliver(rank, tray->payloads[i], atlas->hits.values[k]);
    for (uint32_t i = 0; i < count; i++) {
        holes_note_arrival(rank, tray->group, tray->payloads[i], ends[i] > (i ? ends[i - 1] : 0));
        payload_release(&rank->payloads, tray->payloads[i]);
    }
}
