#include "engine/checkpoint/items.h"
#include "engine/regions/atlas.h"

struct belonging {
    const void *thing;
    uint32_t next; /* counted from 1, like the heads */
    enum item_tag tag;
};

struct belongings {
    const struct placement *placement;
    uint32_t *first_of_set; /* in `heads` */
    uint32_t *heads;
    VECTOR(struct belonging) all;
};

static uint32_t *head_of(const struct belongings *belongings, const struct lp *lp)
{
    const struct lp_set *set = set_of(belongings->placement, lp);
    return &belongings->heads[belongings->first_of_set[lp->core.set] + lp->id - set->local_first];
}

static void add(struct belongings *belongings, uint32_t slot, enum item_tag tag, const void *thing)
{
    uint32_t *head = head_of(belongings, lp_at(belongings->placement, slot));
    *vector_push(&belongings->all) = (struct belonging){thing, *head, tag};
    *head = belongings->all.count;
}

static void add_event(const struct event *event, void *belongings)
{
    if (!(event->flags & EVENT_MULTICAST))
        add(belongings, event->receiver, ITEM_EVENT, event);
}

static void add_multicasts(struct belongings *belongings, const struct rank *rank, const struct group *group)
{
    for (uint32_t i = group->kept.count; i-- > 0;) {
        struct payload *payload = group->kept.items[i].payload;
        fw_id sender = position_sender(&multicast_in(payload)->due);
        if (multicast_in(payload)->sent_here && !multicast_is_fossil(rank, payload))
            add(belongings, set_slot(set_with(&rank->placement, sender), sender), ITEM_MULTICAST, payload);
    }
}

struct belongings *belongings_gather(struct rank *rank)
{
    const struct placement *placement = &rank->placement;
    struct belongings *belongings = g_new(struct belongings, 1);
    *belongings = (struct belongings){placement, g_new0(uint32_t, placement->set_count + 1),
                                      g_new0(uint32_t, placement->local_count)};
    for (uint32_t i = 0; i < placement->set_count; i++)
        belongings->first_of_set[i + 1] = belongings->first_of_set[i] + placement->sets[i].local_count;

    queue_visit(&rank->pending, add_event, belongings);
    const struct groups *groups = &rank->groups;
    for (uint32_t i = 0; i < groups->all.count; i++)
        add_multicasts(belongings, rank, groups->all.items[i]);
    for (uint32_t i = 0; i < groups->members.count; i++)
        if (groups->members.items[i].active)
            add(belongings, groups->members.items[i].slot, ITEM_MEMBERSHIP, &groups->members.items[i]);
    return belongings;
}

void belongings_free(struct belongings *belongings)
{
    g_free(belongings->first_of_set);
    g_free(belongings->heads);
    g_free(belongings->all.items);
    g_free(belongings);
}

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

    for (uint32_t next = *head_of(belongings, lp); next;) {
        const struct belonging *one = &belongings->all.items[next - 1];
        if (one->tag == ITEM_EVENT)
            pack_event(frames, one->thing);
        else if (one->tag == ITEM_MEMBERSHIP)
            pack_membership(frames, one->thing);
        else
            pack_multicast(frames, (struct payload *)one->thing);
        next = one->next;
    }
}

void pack_end(struct frames *frames)
{
    frames_put(frames, &(uint64_t){ITEM_END}, sizeof(uint64_t));
}
