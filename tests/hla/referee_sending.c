/* What the services that send must answer, and the messages that they make. */
#include "tests/hla/referee_hearing.h"

static struct message *post(struct hearing *hearing, struct message message)
{
    message.sender = hearing->who;
    message.sent_at = hearing->referee->present;
    message.tag = hearing->call->tag;
    message.has_time = hearing->call->time;
    message.time = message.has_time ? strtod(hearing->call->time, NULL) : 0;
    struct message *kept = g_memdup2(&message, sizeof message);
    g_ptr_array_add(hearing->referee->messages, kept);
    hearing->referee->tagged[message.tag][message.stamped] = kept;
    return kept;
}

/* Returns true if the message goes in timestamp order. It is the last ground of the services that send. */
static bool check_stamp(struct hearing *hearing, bool prefers_timestamp)
{
    bool stamped = prefers_timestamp && hearing->call->time && hearing->player->regulation == ON;
    double time = stamped ? strtod(hearing->call->time, NULL) : 0;
    /* A lookahead that shrinks can round the promise to just below the present, which may then be refused. */
    bool is_rounded_off = time <= hearing->referee->present && time - promise_of(hearing->player) < 1e-9 &&
                          time != (int)time && is(hearing->call->answer, "InvalidLogicalTime");
    ground(hearing, stamped && (!may_send_for(hearing->player, time) || is_rounded_off), "InvalidLogicalTime");
    if (!is_allowed(hearing))
        return false;
    expect_answer(hearing, is(hearing->call->answer, stamped ? "TSO" : "RO"));
    demand(hearing->referee, !stamped || time >= hearing->referee->galt, "a message was sent for a time before GALT");
    for (const struct player *other = hearing->referee->players; other < hearing->referee->players + MOST_ACTORS;
         other++)
        demand(hearing->referee,
               !stamped || other == hearing->player || other->constraint != ON || !is_in_the_past_of(other, time),
               "a message was sent into a constrained federate's past");
    return stamped;
}

static void post_interaction(struct hearing *hearing, const fom_class *class, struct object *target)
{
    const struct line *call = hearing->call;
    const struct declaration *declared = &hearing->player->declared[FOM_INTERACTION][class->handle];
    bool stamped = check_stamp(hearing, (class->order == FOM_TIMESTAMP) != (declared->reordered != 0));
    if (!is_allowed(hearing))
        return;
    struct share share = {1, referee_transportation(&declared->transportations, class, 0),
                          .box_count = !call->pair_count};
    unsigned regions = 0;
    for (size_t i = 0; i < call->pairs->region_count; i++)
        regions |= 1U << call->pairs->regions[i];
    EACH_MEMBER(region, regions)
        share.boxes[share.box_count++] = hearing->player->regions[region].committed;
    post(hearing, (struct message){.class = class,
                                   .object = target,
                                   .stamped = stamped,
                                   .members = members_of(call),
                                   .shares = {share},
                                   .share_count = 1});
}

static void interact(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = referee_check_class(hearing, class);
    referee_check_regions(hearing, declared ? class : NULL);
    if (!declared ||
        ground(hearing, hearing->call->order ? !publishes_somehow(hearing->player, class) : !declared->published,
               "InteractionClassNotPublished"))
        return;
    if (hearing->call->order)
        declared->reordered = is(hearing->call->order, "TSO") != (class->order == FOM_TIMESTAMP);
    else
        post_interaction(hearing, class, NULL);
}

static void send_directed(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->class);
    struct object *target = object_named(hearing->referee, hearing->call->subject);
    ground(hearing, !target->known[hearing->who], "ObjectInstanceNotKnown");
    if (!referee_check_class(hearing, class))
        return;
    member_set directs = 0;
    for (const fom_class *known = target->known[hearing->who]; known; known = known->parent)
        directs |= hearing->player->declared[FOM_OBJECT][known->handle].directs;
    if (!ground(hearing, !(directs >> class->handle & 1), "InteractionClassNotPublished"))
        post_interaction(hearing, class, target);
}

static void add_to_share(struct message *message, struct share share)
{
    for (struct share *each = message->shares; each < message->shares + message->share_count; each++)
        if (each->transportation == share.transportation && !memcmp(each->boxes, share.boxes, sizeof share.boxes) &&
            !memcmp(each->dimensions, share.dimensions, sizeof share.dimensions)) {
            each->members |= share.members;
            return;
        }
    message->shares[message->share_count++] = share;
}

static void post_update(struct hearing *hearing, struct object *object, member_set members, bool stamped)
{
    struct message *message = post(hearing, (struct message){.object = object, .members = members, .stamped = stamped});
    EACH_MEMBER(i, members) {
        struct share share = {PRIVILEGE << i, referee_transportation(&object->transportations, object->class, i)};
        struct extent extents[ACTOR_REGIONS];
        share.box_count = referee_extents(hearing->referee, object, hearing->who, share.members, extents);
        for (size_t j = 0; j < share.box_count; j++) {
            share.boxes[j] = extents[j].box;
            share.dimensions[j] = extents[j].box ? referee_realize(&extents[j], i).dimensions : 0;
        }
        add_to_share(message, share);
    }
}

void referee_delete(struct hearing *hearing, struct object *object, bool stamped)
{
    object->deletion = post(hearing, (struct message){.object = object, .deletes = true, .stamped = stamped});
    object->is_deleted = true;
    object->withdrawn = object->free = ~(member_set)0;
    referee_forget(object, hearing->who);
}

static void use_instance(struct hearing *hearing)
{
    const struct line *call = hearing->call;
    struct object *object = referee_check_instance(hearing);
    if (!object)
        return;
    bool deletes = is(call->verb, "delete");
    member_set members = deletes ? PRIVILEGE : members_of(call);
    ground(hearing, members & ~object->parts[hearing->who].owned,
           deletes ? "DeletePrivilegeNotHeld" : "AttributeNotOwned");
    if (call->order) {
        if (is_allowed(hearing))
            object->stamped = is(call->order, "TSO") ? object->stamped | members : object->stamped & ~members;
        return;
    }
    bool stamped = check_stamp(hearing, members & object->stamped);
    if (!is_allowed(hearing))
        return;
    if (deletes) {
        referee_delete(hearing, object, stamped);
        return;
    }
    member_set in_order = stamped ? members & object->stamped : 0;
    if (members & ~in_order)
        post_update(hearing, object, members & ~in_order, false);
    if (in_order)
        post_update(hearing, object, in_order, true);
}

static void change_order(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    (!class ? use_instance : class->kind == FOM_OBJECT ? referee_change_default_order : interact)(hearing);
}

static void retract(struct hearing *hearing)
{
    struct message *message = hearing->referee->tagged[hearing->call->tag][true];
    ground(hearing, hearing->player->regulation != ON, "TimeRegulationIsNotEnabled");
    if (ground(hearing, !message || message->sender != hearing->who, "InvalidMessageRetractionHandle") || !message)
        return;
    ground(hearing, message->retracted || message->time <= MAX(promise_of(hearing->player), hearing->referee->present),
           "MessageCanNoLongerBeRetracted");
    if (!is_allowed(hearing))
        return;
    message->retracted = true;
    if (message->deletes) {
        message->object->is_deleted = false;
        referee_restore(hearing->referee, message->object, hearing->who);
    }
}

const struct service referee_message_services[] = {{"send", interact},
                                                   {"direct", send_directed},
                                                   {"update", use_instance},
                                                   {"delete", use_instance},
                                                   {"order", change_order},
                                                   {"retract", retract},
                                                   {0}};
