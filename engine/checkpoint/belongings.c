#include "engine/checkpoint/belongings.h"

enum { TRAY = 64 };

struct belongings {
    const struct placement *placement;
    uint32_t *first_of_set; /* in `ends` */
    uint64_t *ends;         /* of each LP's things, after a 0 */
    uintptr_t *things;      /* NULL while they are being counted */
    uint64_t count;

    /* Things are added many at a time, so that the misses in the cache overlap. */
    unsigned waiting;
    struct {
        uint64_t *end;
        uintptr_t thing;
    } tray[TRAY];
};

/* It looks at no LP, since that would be a miss in the cache for each event. */
static size_t place_of(const struct belongings *belongings, uint32_t slot)
{
    const struct lp_set *set = belongings->placement->sets;
    for (uint32_t count = belongings->placement->set_count; count > 1; count -= count / 2)
        set += set[count / 2].here.first_slot <= slot ? count / 2 : 0;
    fw_id id = set->here.first + (slot - set->here.first_slot) / set->stride;
    return 1 + belongings->first_of_set[set - belongings->placement->sets] + set_count_before(set, id);
}

static void empty_tray(struct belongings *belongings)
{
    uint64_t places[TRAY];
    unsigned count = belongings->waiting;
    for (unsigned i = 0; i < count; i++)
        places[i] = (*belongings->tray[i].end)++;
    for (unsigned i = 0; belongings->things && i < count; i++)
        prefetch(&belongings->things[places[i]], 1);
    for (unsigned i = 0; belongings->things && i < count; i++)
        belongings->things[places[i]] = belongings->tray[i].thing;
    belongings->waiting = 0;
}

static void add(struct belongings *belongings, uint32_t slot, enum item_tag tag, const void *thing)
{
    uint64_t *end = &belongings->ends[place_of(belongings, slot)];
    prefetch(end, 1);
    belongings->tray[belongings->waiting].end = end;
    belongings->tray[belongings->waiting].thing = (uintptr_t)thing | tag;
    if (++belongings->waiting == TRAY)
        empty_tray(belongings);
}

static void add_event(const struct event *event, void *belongings)
{
    if (!(event->flags & EVENT_MULTICAST))
        add(belongings, event->receiver, ITEM_EVENT, event);
}

static void add_multicasts(struct belongings *belongings, const struct rank *rank, const struct group *group)
{
    for (uint32_t i = 0; i < group->kept.count; i++) {
        struct payload *payload = group->kept.items[i].payload;
        fw_id sender = position_sender(&multicast_in(payload)->due);
        if (multicast_in(payload)->sent_here && !multicast_is_fossil(rank, payload))
            add(belongings, set_slot(set_with(&rank->placement, sender), sender), ITEM_MULTICAST, payload);
    }
}

static void add_all(struct belongings *belongings, struct rank *rank)
{
    queue_visit(&rank->pending, add_event, belongings);
    const struct groups *groups = &rank->groups;
    for (uint32_t i = 0; i < groups->members.count; i++)
        if (groups->members.items[i].active)
            add(belongings, groups->members.items[i].slot, ITEM_MEMBERSHIP, &groups->members.items[i]);
    for (uint32_t i = 0; i < groups->all.count; i++)
        add_multicasts(belongings, rank, groups->all.items[i]);
    empty_tray(belongings);
}

/* They are used in no order, so they had better be in huge pages. */
static void *words_new(size_t count)
{
    void *words = pages_allocate(count * sizeof(uint64_t));
    if (!words)
        g_error("out of memory");
    return words;
}

struct things belongings_of(const struct belongings *belongings, const struct lp *lp)
{
    enum { LOOK_AHEAD = 16 };
    const uint64_t *end = &belongings->ends[place_of(belongings, slot_of(belongings->placement, lp))];
    for (uint64_t i = end[-1] + LOOK_AHEAD; i < MIN(MIN(*end, end[-1] + LOOK_AHEAD) + LOOK_AHEAD, belongings->count);
         i++)
        prefetch((const void *)belongings->things[i], sizeof(struct event));
    return (struct things){belongings->things + end[-1], belongings->things + *end};
}

struct belongings *belongings_gather(struct rank *rank)
{
    const struct placement *placement = &rank->placement;
    struct belongings *belongings = g_new(struct belongings, 1);
    *belongings = (struct belongings){placement, g_new0(uint32_t, placement->set_count + 1),
                                      words_new(placement->local_count + (size_t)1)};
    for (uint32_t i = 0; i < placement->set_count; i++)
        belongings->first_of_set[i + 1] = belongings->first_of_set[i] + placement->sets[i].here.count;
    add_all(belongings, rank);
    for (size_t i = 1; i <= placement->local_count; i++) {
        uint64_t own = belongings->ends[i];
        belongings->ends[i] = belongings->count;
        belongings->count += own;
    }
    belongings->things = words_new(belongings->count);
    add_all(belongings, rank);
    return belongings;
}

void belongings_free(struct belongings *belongings)
{
    pages_free(belongings->things, belongings->count * sizeof *belongings->things);
    g_free(belongings->first_of_set);
    pages_free(belongings->ends, (belongings->placement->local_count + (size_t)1) * sizeof *belongings->ends);
    g_free(belongings);
}
