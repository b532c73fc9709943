#include "engine/checkpoint/belongings.h"
#include "engine/regions/atlas.h"

/* The caller puts the `more` bytes. */
static inline void begin_item(struct frames *frames, enum item_tag tag, const void *fixed, size_t size, size_t more)
{
    uint64_t word = (size + more) << ITEM_TAG_BITS | tag;
    frames_put(frames, &word, sizeof word);
    frames_put(frames, fixed, size);
}

static void pack_heap(struct frames *frames, struct rank *rank, enum heap_kind kind)
{
    struct heap heap = rank_heap(rank, kind);
    struct span spans[HEAP_MAX_SPANS];
    struct extent_item item = {.is_logged = kind == HEAP_LOGGED};
    for (unsigned i = 0, count = heap_spans(&heap, spans); i < count; i++) {
        while (extent_address(heap.space, heap.owner, item.level) != spans[i].start)
            item.level++;
        begin_item(frames, ITEM_EXTENT, &item, sizeof item, spans[i].size);
        frames_put(frames, spans[i].start, spans[i].size);
    }
}

static void pack_event(struct frames *frames, const struct event *event)
{
    struct event_item item = {event->at, event->kind, !!(event->flags & EVENT_HOLD), !!(event->flags & EVENT_FAILURE)};
    begin_item(frames, ITEM_EVENT, &item, sizeof item, event->size);
    frames_put(frames, event->flags & EVENT_PAYLOAD ? (const void *)event->payload->bytes : &event->bytes, event->size);
}

static void pack_membership(struct frames *frames, const struct member *member)
{
    const struct atlas *atlas = member->key ? member->group->atlas : NULL;
    struct membership_item item = {member->joined, member->group->id, member->key, member->early,
                                   atlas ? atlas->dimensions : 0};
    struct ddm_range box[item.dimensions + 1];
    if (atlas)
        ddm_get(&atlas->members, member->place, box);
    begin_item(frames, ITEM_MEMBERSHIP, &item, sizeof item, item.dimensions * sizeof *box);
    frames_put(frames, box, item.dimensions * sizeof *box);
}

static void pack_multicast(struct frames *frames, struct payload *payload)
{
    const struct multicast *multicast = multicast_in(payload);
    struct layer_boxes boxes = footprint_in(payload) ? footprint_boxes(footprint_in(payload)) : (struct layer_boxes){0};
    struct multicast_item item = {multicast->due,        multicast->withdrawn,       multicast->group,
                                  multicast->first_time, multicast->first_step,      multicast->kind,
                                  boxes.count,           (uint16_t)boxes.dimensions, boxes.is_move};
    size_t range_bytes = (size_t)boxes.count * boxes.dimensions * sizeof *boxes.ranges;
    begin_item(frames, ITEM_MULTICAST, &item, sizeof item, range_bytes + multicast_data_size(payload));
    frames_put_slowly(frames, boxes.ranges, range_bytes);
    frames_put(frames, multicast->data, multicast_data_size(payload));
}

static void pack_belongings(struct frames *frames, const struct belongings *belongings, const struct lp *lp,
                            bool with_events)
{
    for (struct things things = belongings_of(belongings, lp); things.next < things.end; things.next++) {
        enum item_tag tag = *things.next & THING_TAG_MASK;
        void *thing = (void *)(*things.next - tag);
        if (tag == ITEM_MEMBERSHIP)
            pack_membership(frames, thing);
        else if (tag == ITEM_MULTICAST)
            pack_multicast(frames, thing);
        else if (with_events)
            pack_event(frames, thing);
    }
}

void pack_lp(struct frames *frames, struct rank *rank, const struct belongings *belongings, struct lp *lp)
{
    rank_enter(rank, lp);
    const struct lp_set *set = rank->set;
    struct lp_item item = {lp->id, lp->core.last, lp->core.serial, lp->core.draws, lp->core.digest};
    begin_item(frames, ITEM_LP, &item, sizeof item, set->state_offset);
    frames_put(frames, lp->state, set->state_offset);
    if (!set_saves_itself(set))
        begin_item(frames, ITEM_STATE, rank->view.state, set->type.state_size, 0);
    for (enum heap_kind kind = 0; kind < HEAP_KINDS; kind++)
        if (lp->core.has_heap[kind] && (kind == HEAP_LOGGED || !set_saves_itself(set)))
            pack_heap(frames, rank, kind);
    pack_belongings(frames, belongings, lp, true);
}

void pack_resident(struct frames *frames, struct rank *rank G_GNUC_UNUSED, const struct belongings *belongings,
                   struct lp *lp)
{
    begin_item(frames, ITEM_RESIDENT, &(uint64_t){lp->id}, sizeof(uint64_t), 0);
    pack_belongings(frames, belongings, lp, false);
}

void pack_table_cells(struct frames *frames, struct rank *rank, const fw_id *ids, size_t count)
{
    frames_put(frames, &(uint64_t){ITEM_CELLS}, sizeof(uint64_t));
    frames_put_variant(frames, results_take_cells(&rank->results, ids, count));
}

void pack_end(struct frames *frames)
{
    frames_put(frames, &(uint64_t){ITEM_END}, sizeof(uint64_t));
}
