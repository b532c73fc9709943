#include "engine/checkpoint/items.h"
#include "engine/regions/layer.h"
#include "engine/round.h"

#include <errno.h>

/* Each of these reads the rest of an item, of `size` bytes, for the LP that has been entered. */
typedef void unpacker(struct frames *frames, struct rank *rank, size_t size);

static bool expect(struct frames *frames, bool condition)
{
    if (!condition)
        frames_refuse(frames, "is corrupt: an item does not fit its LP");
    return !frames->error;
}

static inline bool get_fixed(struct frames *frames, void *item, size_t item_size, size_t *size)
{
    frames_get(frames, item, item_size);
    bool fits = *size >= item_size;
    *size -= item_size;
    return expect(frames, fits);
}

static void unpack_state(struct frames *frames, struct rank *rank, size_t size)
{
    if (expect(frames, size == rank->set->type.state_size))
        frames_get(frames, rank->view.state, size);
}

static void unpack_extent(struct frames *frames, struct rank *rank, size_t size)
{
    struct extent_item item;
    if (!get_fixed(frames, &item, sizeof item, &size))
        return;
    struct heap heap = rank_heap(rank, item.is_logged ? HEAP_LOGGED : HEAP_COPIED);
    if (!expect(frames, item.level < heap.space->levels && size <= extent_bytes(item.level)))
        return;
    void *extent = extent_address(heap.space, heap.owner, item.level);
    if (address_map(extent, extent_bytes(item.level))) {
        frames_get_sparsely(frames, extent, size);
        *heap.exists = true;
    } else {
        g_autofree char *cause = g_strdup_printf("holds a heap that there is no memory for: %s", g_strerror(errno));
        frames_refuse(frames, cause);
    }
}

static void unpack_event(struct frames *frames, struct rank *rank, size_t size)
{
    struct event_item item;
    if (!get_fixed(frames, &item, sizeof item, &size) || !expect(frames, size <= FW_MAX_PAYLOAD && item.at.time >= 0))
        return;
    struct event event = {.at = item.at,
                          .receiver = slot_of(&rank->placement, rank->lp),
                          .kind = (uint16_t)item.kind,
                          .flags = (item.is_hold ? EVENT_HOLD : 0) | (item.is_failure ? EVENT_FAILURE : 0),
                          .size = (uint32_t)size};
    if (size > EVENT_INLINE_BYTES) {
        event.flags |= EVENT_PAYLOAD;
        event.payload = payload_new(&rank->payloads, size);
        frames_get(frames, event.payload->bytes, size);
    } else {
        frames_get(frames, &event.bytes, size);
    }
    queue_push(&rank->pending, &event);
}

/* NULL if there are none, or the item is too short for them. */
static struct ddm_range *get_ranges(struct frames *frames, uint64_t count, size_t *size)
{
    if (!expect(frames, *size <= FW_MAX_PAYLOAD && count <= *size / sizeof(struct ddm_range)) || count == 0)
        return NULL;
    struct ddm_range *ranges = g_new(struct ddm_range, count);
    frames_get(frames, ranges, count * sizeof *ranges);
    *size -= count * sizeof *ranges;
    return ranges;
}

static void unpack_membership(struct frames *frames, struct rank *rank, size_t size)
{
    struct membership_item item;
    get_fixed(frames, &item, sizeof item, &size);
    struct ddm_range *box = get_ranges(frames, item.dimensions, &size);
    struct position last = rank->lp->core.last;
    rank->lp->core.last = item.joined;
    if (expect(frames, size == 0) && box)
        layer_join_box(&rank->view, item.group, item.key, item.is_early, box, item.dimensions);
    else if (!frames->error)
        group_join(rank, item.group, item.is_early);
    rank->lp->core.last = last;
    g_free(box);
}

static void unpack_multicast(struct frames *frames, struct rank *rank, size_t size)
{
    struct multicast_item item;
    get_fixed(frames, &item, sizeof item, &size);
    struct ddm_range *ranges = get_ranges(frames, (uint64_t)item.boxes * item.dimensions, &size);
    if (frames->error) {
        g_free(ranges);
        return;
    }
    struct layer_boxes boxes = {ranges, item.dimensions, item.boxes, item.is_move};
    frames_get(frames, ranges ? layer_draft_with_boxes(&rank->view, size, &boxes) : multicast_draft(rank, size), size);
    g_free(ranges);
    multicast_adopt(rank, (struct multicast){.due = item.due,
                                             .withdrawn = item.withdrawn,
                                             .group = item.group,
                                             .first_time = item.first_time,
                                             .first_step = item.first_step,
                                             .kind = (uint16_t)item.kind});
}

/* Returns false if the LP is another rank's. */
static bool unpack_lp(struct frames *frames, struct rank *rank, size_t size, enum unpacking how)
{
    struct lp_item item;
    const struct placement *placement = &rank->placement;
    if (!get_fixed(frames, &item, sizeof item, &size) || !expect(frames, item.id < placement->lp_count))
        return false;
    const struct lp_set *set = set_with(placement, (fw_id)item.id);
    bool is_here = expect(frames, size == set->state_offset) && set_has_here(set, (fw_id)item.id);
    if (!is_here || how == UNPACK_NOTHING) {
        frames_skip(frames, size);
        return is_here;
    }
    struct lp *lp = lp_at(placement, set_slot(set, (fw_id)item.id));
    lp->core = (struct lp_core){.last = item.last,
                                .serial = item.serial,
                                .draws = item.draws,
                                .digest = how == UNPACK_ALL ? item.digest : lp->core.digest,
                                .set = lp->core.set,
                                .has_heap[HEAP_COPIED] = set_saves_itself(set) && lp->core.has_heap[HEAP_COPIED]};
    frames_get(frames, lp->state, size);
    rank_enter(rank, lp);
    return true;
}

static bool enter_resident(struct frames *frames, struct rank *rank, size_t size)
{
    uint64_t id;
    get_fixed(frames, &id, sizeof id, &size);
    rank_enter(rank, lp_with(&rank->placement, (fw_id)id));
    return true;
}

static bool unpack_cells(struct frames *frames, struct rank *rank, size_t size G_GNUC_UNUSED)
{
    g_autoptr(GVariant) cells = frames_get_variant(frames, RESULTS_FORMAT);
    results_merge(&rank->results, rank->view.time_type, cells);
    return false;
}

uint32_t unpack_lps(struct frames *frames, struct rank *rank, enum unpacking how)
{
    static unpacker *const unpackers[] = {[ITEM_STATE] = unpack_state,
                                          [ITEM_EXTENT] = unpack_extent,
                                          [ITEM_EVENT] = unpack_event,
                                          [ITEM_MEMBERSHIP] = unpack_membership,
                                          [ITEM_MULTICAST] = unpack_multicast};
    uint32_t count = 0;
    bool is_here = false;
    for (uint64_t word; frames_get(frames, &word, sizeof word), word != ITEM_END;) {
        uint64_t tag = word % (1 << ITEM_TAG_BITS), size = word >> ITEM_TAG_BITS;
        if (tag == ITEM_LP)
            count += is_here = unpack_lp(frames, rank, size, how);
        else if (tag == ITEM_RESIDENT || tag == ITEM_CELLS)
            is_here = expect(frames, !frames->frame) &&
                      (tag == ITEM_CELLS ? unpack_cells : enter_resident)(frames, rank, size);
        else if (expect(frames, tag < G_N_ELEMENTS(unpackers) && unpackers[tag]) && is_here && how != UNPACK_NOTHING)
            unpackers[tag](frames, rank, size);
        else
            frames_skip(frames, size);
    }
    return count;
}

static bool drop_if_had(const struct event *event, void *context)
{
    struct rank *rank = context;
    bool was_had = event->flags & EVENT_MULTICAST &&
                   !position_before(&lp_at(&rank->placement, event->receiver)->core.last, &event->at);
    if (was_had)
        event_release(&rank->payloads, event);
    return was_had;
}

void unpack_finish(struct rank *rank)
{
    round_settle_at(rank, &rank->gvt.value);
    if (rank->groups.members.count)
        queue_sweep(&rank->pending, drop_if_had, rank);
}
