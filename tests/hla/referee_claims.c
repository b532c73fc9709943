/* When each callback about ownership may come. */
#include "tests/hla/referee_parts.h"

static void acquire(struct referee *referee, struct object *object, struct part *part, member_set members)
{
    long who = part - object->parts;
    demand(referee, !(members & referee_owned_by_any(object)), "an attribute has two owners");
    part->owned |= members;
    part->acquired |= members;
    object->on_offer &= ~members;
    object->passing &= ~members;
    referee_take_default_orders(&referee->players[who], object, object->known[who], members);
    referee_take_default_transportations(&referee->players[who], object, object->known[who], members);
}

static void end_claim(struct referee *referee, struct object *object, struct part *part, const struct line *callback)
{
    member_set members = members_of(callback);
    demand(referee, !(members & ~(part->asked | part->tried)), "a claim was answered that was not made");
    if (is(callback->verb, "acquired"))
        acquire(referee, object, part, members);
    else
        demand(referee, (members & part->cancelling) == (is(callback->verb, "cancelled") ? members : 0),
               "a claim ended with the wrong callback");
    part->asked &= ~members;
    part->tried &= ~members;
    part->cancelling &= ~members;
}

bool referee_take_ownership_callback(struct referee *referee, int who, const struct line *callback)
{
    if (!callback->count || callback->order)
        return false;
    const char *verb = callback->verb;
    struct object *object = object_named(referee, callback->subject);
    struct part *part = &object->parts[who];
    member_set allowed = ~(member_set)0, members = members_of(callback);
    member_set claimed = referee_claimed_by_any(object) | object->withdrawn;
    if (is(verb, "offered")) {
        allowed = published(&referee->players[who], object->known[who]) & ~(part->owned | part->asked | part->tried);
        part->offered |= members;
    } else if (is(verb, "wanted")) {
        allowed = part->owned & ~part->divesting & claimed;
        part->told |= members;
    } else if (is(verb, "confirmable")) {
        allowed = part->divesting & claimed & (~part->confirmable | object->withdrawn);
        part->confirmable |= members;
    } else if (is(verb, "owner") || is(verb, "unowned")) {
        allowed = callback->class ? object->parts[*callback->class - 'A'].lately : object->free;
        part->queried &= ~members;
    } else {
        end_claim(referee, object, part, callback);
    }
    demand(referee, object->known[who] && !(members & ~allowed), "a callback about ownership has no grounds");
    return true;
}
