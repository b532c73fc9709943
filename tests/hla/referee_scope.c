/* What is in scope for whom, and so must be discovered, told and provided. News takes steps to travel, so within one
 * present a federate may hear of wherever an attribute has lain in it. When the present ends, all must be true. */
#include "tests/hla/referee_hearing.h"

member_set referee_scope(const struct referee *referee, const struct object *object, int who, const fom_class *class)
{
    const struct player *player = &referee->players[who];
    member_set scope = 0;
    for (int owner = 0; class && owner < MOST_ACTORS; owner++) {
        struct extent extents[ACTOR_REGIONS];
        member_set members = owner == who ? 0 : object->parts[owner].owned & subscribed(player, class);
        for (size_t i = 0, count = referee_extents(referee, object, owner, members, extents); i < count; i++)
            scope |= referee_matched(player, class, &extents[i]);
    }
    return scope;
}

member_set referee_scope_lately(const struct referee *referee, const struct object *object, int who,
                                const fom_class *class)
{
    member_set scope = object->unheard & subscribed(&referee->players[who], class);
    for (guint i = 0; i < referee->extents->len; i++) {
        const struct extent *extent = &g_array_index(referee->extents, struct extent, i);
        if (extent->object == object && extent->who != who)
            scope |= referee_matched(&referee->players[who], class, extent);
    }
    return scope;
}

static void note_extent(struct referee *referee, struct object *object, const struct extent *extent)
{
    for (guint i = 0; i < referee->extents->len; i++) {
        struct extent *noted = &g_array_index(referee->extents, struct extent, i);
        if (noted->object == object && noted->who == extent->who && noted->box == extent->box) {
            object->stirred |= extent->members & ~noted->members;
            noted->members |= extent->members;
            return;
        }
    }
    object->stirred |= extent->members;
    g_array_append_vals(referee->extents, extent, 1);
}

/* A handover leaves no gap, unless a claim is given up meanwhile. Nothing is promised while a deletion stands. */
static void watch(struct referee *referee, struct object *object)
{
    member_set steady = object->passing & referee_claimed_by_any(object) & ~object->withdrawn;
    for (int who = 0; who < referee->actors; who++) {
        struct part *part = &object->parts[who];
        struct extent extents[ACTOR_REGIONS];
        for (size_t i = 0, count = referee_extents(referee, object, who, part->owned, extents); i < count; i++)
            note_extent(referee, object, &extents[i]);
        member_set scope =
            referee->features & WITH_ADVISORIES ? referee_scope(referee, object, who, object->known[who]) : 0;
        part->was_in |= object->is_deleted ? ~(member_set)0 : scope;
        part->was_out |= object->is_deleted ? ~(member_set)0 : (~scope & ~steady) | part->owned;
    }
    object->stirred |= steady;
}

void referee_watch_scope(struct referee *referee)
{
    for (guint i = 0; i < referee->instances->len; i++)
        watch(referee, referee->instances->pdata[i]);
}

/* ---- Asking for updates ---- */

static bool is_about(const struct extent *request, const struct object *object)
{
    return request->object ? request->object == object : descends_from(object->class, request->class);
}

/* A request without regions is for the attributes wherever they lie. */
static member_set reached(const struct extent *request, const struct extent *extent)
{
    return request->box ? referee_overlap(request, extent) : request->members & extent->members;
}

static void note_request(struct referee *referee, struct extent request)
{
    g_array_append_val(referee->requests, request);
    for (guint i = 0; i < referee->instances->len; i++) {
        struct object *object = referee->instances->pdata[i];
        for (int who = 0; is_about(&request, object) && who < MOST_ACTORS; who++) {
            struct part *part = &object->parts[who];
            struct extent extents[ACTOR_REGIONS];
            size_t count = referee_extents(referee, object, who, who == request.who ? 0 : part->owned, extents);
            for (size_t j = 0; j < count; j++)
                *(request.box ? &part->to_provide_unless_moved : &part->to_provide) |= reached(&request, &extents[j]);
        }
    }
}

static void request(struct hearing *hearing)
{
    const struct line *call = hearing->call;
    struct extent request = {.class = world_class(call->subject), .who = hearing->who, .members = members_of(call)};
    if (request.class)
        referee_check_regions(hearing, referee_check_class(hearing, request.class) ? request.class : NULL);
    else
        request.object = referee_check_instance(hearing);
    if (!is_allowed(hearing))
        return;
    if (!call->pair_count)
        note_request(hearing->referee, request);
    for (const struct line_pair *pair = call->pairs; pair < call->pairs + call->pair_count; pair++)
        for (size_t i = 0; i < pair->region_count; i++) {
            request.members = members_among(call, pair->first, pair->count);
            request.box = hearing->player->regions[pair->regions[i]].committed;
            note_request(hearing->referee, request);
        }
}

const struct service referee_scope_services[] = {{"request", request}, {0}};

static member_set asked_for_lately(const struct referee *referee, const struct object *object)
{
    member_set members = referee->features & WITH_AUTO_PROVIDE ? referee_active_lately(referee, -1, object->class) : 0;
    for (guint i = 0; i < referee->requests->len; i++) {
        const struct extent *request = &g_array_index(referee->requests, struct extent, i);
        for (guint j = 0; is_about(request, object) && j < referee->extents->len; j++) {
            const struct extent *extent = &g_array_index(referee->extents, struct extent, j);
            members |= extent->object == object ? reached(request, extent) : 0;
        }
    }
    return members;
}

/* ---- Callbacks, and the end of the present ---- */

bool referee_take_scope_callback(struct referee *referee, int who, const struct line *callback)
{
    const char *verb = callback->verb;
    if (!is(verb, "provide") && !is(verb, "in") && !is(verb, "out"))
        return false;
    const struct player *player = &referee->players[who];
    struct object *object = object_named(referee, callback->subject);
    struct part *part = &object->parts[who];
    const fom_class *known = object->known[who];
    member_set members = members_of(callback);
    if (is(verb, "provide")) {
        demand(referee, !(members & ~(part->owned & asked_for_lately(referee, object))),
               "an update was asked for without grounds");
        part->to_provide &= ~members;
        part->to_provide_unless_moved &= ~members;
        object->provided |= members;
        return true;
    }
    demand(referee, known && player->switches & SCOPE_ADVICE, "scope was told unasked");
    demand(referee, (members & part->in_scope) == (is(verb, "in") ? 0 : members), "scope was told twice");
    member_set allowed = is(verb, "in") ? part->was_in | referee_scope_lately(referee, object, who, known)
                                        : part->was_out | (referee->lately[who].is_stirred ? object->stirred : 0);
    demand(referee, !(members & ~allowed),
           is(verb, "in") ? "an attribute came into scope without grounds" : "scope flickered");
    part->in_scope ^= members;
    return true;
}

static void settle(struct referee *referee, struct object *object, int who)
{
    const struct player *player = &referee->players[who];
    const fom_class *known = object->known[who];
    struct part *part = &object->parts[who];
    member_set scope = referee_scope(referee, object, who, known ? known : nearest_subscribed(player, object->class));
    referee_demand_none(referee, known || object->is_deleted ? 0 : scope, "an instance was not discovered", who,
                        object);
    referee_demand_none(referee, (part->to_provide | part->to_provide_unless_moved) & ~object->withdrawn,
                        "an owner was not asked for an update", who, object);
    if (known && !object->is_deleted && referee->features & WITH_ADVISORIES && player->switches & SCOPE_ADVICE) {
        referee_demand_none(referee, scope & ~part->in_scope, "an attribute came into scope untold", who, object);
        referee_demand_none(referee, part->in_scope & ~scope, "an attribute went out of scope untold", who, object);
    }
    if (known && referee->features & WITH_AUTO_PROVIDE) {
        member_set entered = scope & ~part->had_in_scope & ~referee->lately[who].passive[known->handle];
        referee_demand_none(referee, entered & ~object->provided & ~object->withdrawn,
                            "an update was not provided automatically", who, object);
    }
    part->had_in_scope = !known ? 0 : object->is_deleted ? ~(member_set)0 : scope;
    part->to_provide = part->to_provide_unless_moved = part->was_in = part->was_out = 0;
}

void referee_settle_scope(struct referee *referee)
{
    g_array_set_size(referee->extents, 0);
    g_array_set_size(referee->requests, 0);
    for (guint i = 0; i < referee->instances->len; i++) {
        struct object *object = referee->instances->pdata[i];
        for (int who = 0; who < MOST_ACTORS; who++)
            settle(referee, object, who);
        object->passing = object->unheard = 0;
        watch(referee, object);
        object->stirred = object->provided = 0;
    }
}
