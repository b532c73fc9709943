/* Regions: what overlaps what, and what their services must answer. */
#include "tests/hla/referee_hearing.h"

enum { UPPER_BOUND = 10, Z = 3, DEFAULT_UPPER_Z = 4 };

/* DIMENSIONS for a letter that is none. */
static unsigned place_of(char letter)
{
    return (unsigned)strcspn(DIMENSION_LETTERS, (char[]){letter, '\0'});
}

static unsigned set_of(fom_handles dimensions)
{
    unsigned set = 0;
    for (uint32_t i = 0; i < dimensions.count; i++)
        set |= 1U << place_of(*fom_dimension_at(world_fom(), dimensions.items[i])->name);
    return set;
}

static unsigned available(const fom_class *class, unsigned index)
{
    unsigned set =
        class->kind == FOM_OBJECT && index < class->member_count ? set_of(class->members[index]->dimensions) : 0;
    for (; class; class = class->parent)
        set |= set_of(class->dimensions);
    return set;
}

struct box referee_realize(const struct extent *extent, unsigned index)
{
    struct box box = *extent->box;
    if (available(extent->class, index) & ~box.dimensions & 1U << Z) {
        box.dimensions |= 1U << Z;
        box.ranges[Z] = (hla_range){0, DEFAULT_UPPER_Z};
    }
    return box;
}

static bool overlaps(const struct extent *one, const struct extent *other, unsigned index)
{
    if (!one->box || !other->box)
        return one->box == other->box || referee_realize(one->box ? one : other, index).dimensions;
    struct box a = referee_realize(one, index), b = referee_realize(other, index);
    EACH_MEMBER(i, a.dimensions & b.dimensions)
        if (a.ranges[i].upper <= b.ranges[i].lower || b.ranges[i].upper <= a.ranges[i].lower)
            return false;
    return a.dimensions & b.dimensions;
}

member_set referee_overlap(const struct extent *one, const struct extent *other)
{
    member_set members = 0;
    EACH_MEMBER(i, one->members & other->members)
        members |= (member_set)overlaps(one, other, i) << i;
    return members;
}

size_t referee_extents(const struct referee *referee, const struct object *object, int who, member_set members,
                       struct extent *extents)
{
    size_t count = 0;
    member_set plain = members;
    for (unsigned region = 1; members && region < ACTOR_REGIONS; region++) {
        member_set associated = object->parts[who].associated[region] & members;
        if (associated)
            extents[count++] = (struct extent){object, object->class, who, associated,
                                               referee->players[who].regions[region].committed};
        plain &= ~associated;
    }
    if (plain)
        extents[count++] = (struct extent){object, object->class, who, plain};
    return count;
}

void referee_write_box(const struct box *box, char *text)
{
    *text = '\0';
    EACH_MEMBER(i, box->dimensions)
        line_append(text, "%s%c%lu-%lu", *text ? "," : "", DIMENSION_LETTERS[i], box->ranges[i].lower,
                    box->ranges[i].upper);
}

/* Region 0 is a handle that came with a message, if any has. */
static struct region *check_region(struct hearing *hearing, unsigned number)
{
    struct region *region = &hearing->player->regions[number];
    ground(hearing, number == 0, "RegionNotCreatedByThisFederate");
    return ground(hearing, !region->exists, "InvalidRegion") ? NULL : region;
}

void referee_check_regions(struct hearing *hearing, const fom_class *class)
{
    const struct line *call = hearing->call;
    for (const struct line_pair *pair = call->pairs; pair < call->pairs + call->pair_count; pair++)
        for (size_t i = 0; i < pair->region_count; i++) {
            const struct region *region = check_region(hearing, pair->regions[i]);
            if (!region)
                continue;
            ground(hearing, !region->committed, "InvalidRegion");
            member_set members = !class                      ? 0
                                 : class->kind == FOM_OBJECT ? members_among(call, pair->first, pair->count)
                                                             : 1;
            EACH_MEMBER(index, members)
                ground(hearing, region->draft.dimensions & ~available(class, index), "InvalidRegionContext");
        }
}

void referee_associate(const struct line *call, struct part *part, bool undoes)
{
    part->to_provide_unless_moved = 0;
    for (const struct line_pair *pair = call->pairs; pair < call->pairs + call->pair_count; pair++)
        for (size_t i = 0; i < pair->region_count; i++) {
            member_set *set = &part->associated[pair->regions[i]],
                       members = members_among(call, pair->first, pair->count);
            *set = undoes ? *set & ~members : *set | members;
        }
}

static void associate(struct hearing *hearing)
{
    bool undoes = is(hearing->call->verb, "unassociate");
    struct object *object = referee_check_instance(hearing);
    referee_check_regions(hearing, object && !undoes ? object->known[hearing->who] : NULL);
    if (object && is_allowed(hearing))
        referee_associate(hearing->call, &object->parts[hearing->who], undoes);
}

static void create(struct hearing *hearing)
{
    struct line_range ranges[LINE_ITEMS];
    struct region region = {.exists = true};
    for (size_t i = 0, count = line_ranges(hearing->call, ranges); i < count; i++)
        region.draft.dimensions |= 1U << place_of(ranges[i].dimension);
    if (!ground(hearing, region.draft.dimensions >> DIMENSIONS, "InvalidDimensionHandle"))
        hearing->player->regions[strtoul(hearing->call->answer, NULL, 10)] = region;
}

static void bound(struct hearing *hearing)
{
    struct line_range ranges[LINE_ITEMS];
    line_ranges(hearing->call, ranges);
    unsigned place = place_of(ranges->dimension);
    struct region *region = check_region(hearing, *hearing->call->pairs->regions);
    ground(hearing, region && !(region->draft.dimensions >> place & 1), "RegionDoesNotContainSpecifiedDimension");
    ground(hearing, ranges->lower >= ranges->upper || ranges->upper > UPPER_BOUND, "InvalidRangeBound");
    if (region && is_allowed(hearing))
        region->draft.ranges[place] = (hla_range){ranges->lower, ranges->upper};
}

static bool is_complete(const struct box *box)
{
    EACH_MEMBER(i, box->dimensions)
        if (!box->ranges[i].upper)
            return false;
    return true;
}

static void commit(struct hearing *hearing)
{
    struct referee *referee = hearing->referee;
    const struct line_pair *pair = hearing->call->pairs;
    for (size_t i = 0; i < pair->region_count; i++) {
        const struct region *region = check_region(hearing, pair->regions[i]);
        ground(hearing, region && !is_complete(&region->draft), "InvalidRegion");
    }
    for (size_t i = 0; is_allowed(hearing) && i < pair->region_count; i++) {
        struct region *region = &hearing->player->regions[pair->regions[i]];
        struct box *box = g_memdup2(&region->draft, sizeof *box);
        g_ptr_array_add(referee->boxes, box);
        region->committed = box;
        for (size_t j = 0; j < hearing->player->subscription_count; j++)
            referee->lately[hearing->who].is_stirred |= hearing->player->subscriptions[j].region == pair->regions[i];
        for (guint j = 0; j < referee->instances->len; j++) {
            struct part *part = &((struct object *)referee->instances->pdata[j])->parts[hearing->who];
            part->to_provide_unless_moved &= ~part->associated[pair->regions[i]];
        }
    }
}

static void erase(struct hearing *hearing)
{
    const char *in_use = "RegionInUseForUpdateOrSubscription";
    const GPtrArray *instances = hearing->referee->instances;
    unsigned number = *hearing->call->pairs->regions;
    struct region *region = check_region(hearing, number);
    for (size_t i = 0; region && i < hearing->player->subscription_count; i++)
        ground(hearing, hearing->player->subscriptions[i].region == number, in_use);
    for (guint i = 0; i < instances->len; i++) {
        const struct object *object = instances->pdata[i];
        ground(hearing, object->known[hearing->who] && object->parts[hearing->who].associated[number], in_use);
    }
    if (!region || !is_allowed(hearing))
        return;
    *region = (struct region){0};
    for (guint i = 0; i < instances->len; i++)
        ((struct object *)instances->pdata[i])->parts[hearing->who].associated[number] = 0;
}

static void query_ranges(struct hearing *hearing)
{
    unsigned number = *hearing->call->pairs->regions;
    const struct region *region = check_region(hearing, number);
    if (!region || ground(hearing, !is_complete(&region->draft), "InvalidRegion"))
        return;
    char text[LINE_BYTES];
    referee_write_box(&region->draft, text);
    expect_answer(hearing, is(hearing->call->answer, *text ? text : "OK"));
}

const struct service referee_region_services[] = {
    {"create", create},       {"bound", bound},         {"commit", commit},         {"erase", erase},
    {"ranges", query_ranges}, {"associate", associate}, {"unassociate", associate}, {0}};
