/* Who may own what. News takes steps to travel, so within one present the referee allows for what is under way. When
 * the present ends, everything must have arrived. */
#include "tests/hla/referee_hearing.h"

member_set referee_owned_by_any(const struct object *object)
{
    member_set owned = 0;
    for (int who = 0; who < MOST_ACTORS; who++)
        owned |= object->parts[who].owned | object->parts[who].dormant;
    return owned;
}

member_set referee_claimed_by_any(const struct object *object)
{
    member_set claimed = 0;
    for (int who = 0; who < MOST_ACTORS; who++)
        claimed |= object->parts[who].asked | object->parts[who].tried;
    return claimed;
}

static void put_on_offer(struct object *object, int who, member_set members)
{
    object->on_offer |= members;
    for (struct part *part = object->parts; part < object->parts + MOST_ACTORS; part++)
        part->offered = (part->offered & ~members) | part->asked | part->tried;
    object->parts[who].offered |= members;
}

void referee_lose(struct object *object, int who, member_set members)
{
    struct part *part = &object->parts[who];
    members &= part->owned;
    part->owned &= ~members;
    part->divesting &= ~members;
    part->confirmable &= ~members;
    part->to_provide &= ~members;
    part->to_provide_unless_moved &= ~members;
    part->told &= ~members;
    for (unsigned region = 0; region < ACTOR_REGIONS; region++)
        part->associated[region] &= ~members;
    EACH_MEMBER(i, members)
        part->needed[i] = part->changing.of[i] = 0;
    object->free |= members;
    put_on_offer(object, who, members);
}

void referee_forget(struct object *object, int who)
{
    struct part *part = &object->parts[who];
    object->withdrawn |= part->asked | part->tried;
    object->on_offer &= ~part->owned;
    object->unheard |= part->asked | part->tried;
    struct part before = *part;
    *part = (struct part){.dormant = part->owned,
                          .lately = part->lately,
                          .offered = part->offered,
                          .last_known = object->known[who],
                          .was_out = ~(member_set)0};
    if (part->dormant)
        memcpy(part->associated, before.associated, sizeof part->associated);
    object->known[who] = NULL;
}

void referee_restore(struct referee *referee, struct object *object, int who)
{
    struct part *part = &object->parts[who];
    object->known[who] = part->last_known;
    part->owned = part->dormant;
    part->dormant = 0;
    referee_take_default_transportations(&referee->players[who], object, part->last_known, part->owned);
    referee_lose(object, who, ~published(&referee->players[who], part->last_known));
}

void referee_settle_ownership(struct referee *referee, struct object *object)
{
    member_set claimed = referee_claimed_by_any(object), told = 0, confirmable = 0;
    object->on_offer &= object->is_deleted ? 0 : ~object->withdrawn;
    for (struct part *part = object->parts; part < object->parts + MOST_ACTORS; part++) {
        if (!object->is_deleted) {
            part->told &= claimed;
            part->confirmable &= claimed;
        }
        told |= part->told;
        confirmable |= part->confirmable;
        part->acquired = 0;
        part->lately = part->owned | part->dormant | part->asked | part->tried;
    }
    for (int who = 0; who < MOST_ACTORS; who++) {
        const struct part *part = &object->parts[who];
        demand(referee, !(part->asked & ~(told | confirmable)) && !(part->tried & ~confirmable),
               "a claim came to nothing");
        demand(referee, !(part->divesting & claimed & ~part->confirmable), "an owner was not asked to confirm");
        demand(referee, !part->cancelling && !part->queried, "a cancellation or a query was not answered");
        demand(referee, !part->dormant || object->is_deleted, "an owner did not get its instance back");
        demand(referee, !(object->on_offer & published(&referee->players[who], object->known[who]) & ~part->offered),
               "an offer was not made");
    }
    object->withdrawn = object->is_deleted ? ~(member_set)0 : 0;
    object->free = object->withdrawn | ~referee_owned_by_any(object);
}

/* ---- Calls ---- */

static void confirm(struct hearing *hearing, const struct object *object, member_set members)
{
    bool may_have_lapsed = members & object->withdrawn && is(hearing->call->answer, "NoAcquisitionPending");
    ground(hearing, members & ~object->parts[hearing->who].confirmable || may_have_lapsed, "NoAcquisitionPending");
}

static member_set yielded(struct hearing *hearing, const struct object *object, member_set members)
{
    const struct part *part = &object->parts[hearing->who];
    g_auto(GStrv) names = g_strsplit(is(hearing->call->answer, "nothing") ? "" : hearing->call->answer, ",", 0);
    member_set gone = 0;
    for (char **name = names; *name && g_ascii_islower(**name); name++)
        gone |= PRIVILEGE << world_member(*name)->index;
    expect_answer(hearing, !(gone & ~(members & (referee_claimed_by_any(object) | object->withdrawn))));
    expect_answer(hearing, !(members & (part->told | part->confirmable) & ~object->withdrawn & ~gone));
    return gone;
}

static void as_owner(struct hearing *hearing, struct object *object, member_set members)
{
    const char *verb = hearing->call->verb;
    struct part *part = &object->parts[hearing->who];
    ground(hearing, members & ~part->owned, "AttributeNotOwned");
    ground(hearing, is(verb, "negotiate") && members & part->divesting, "AttributeAlreadyBeingDivested");
    ground(hearing, (is(verb, "confirm") || is(verb, "unnegotiate")) && members & ~part->divesting,
           "AttributeDivestitureWasNotRequested");
    if (is(verb, "confirm"))
        confirm(hearing, object, members);
    if (!is_allowed(hearing))
        return;
    if (is(verb, "negotiate")) {
        part->divesting |= members;
        put_on_offer(object, hearing->who, members);
    } else if (is(verb, "unnegotiate")) {
        part->divesting &= ~members;
        part->confirmable &= ~members;
        object->on_offer &= ~members;
    } else if (is(verb, "deny")) {
        part->told &= ~members;
        part->confirmable &= ~members;
    } else {
        members = is(verb, "yield") ? yielded(hearing, object, members) : members;
        object->passing |= is(verb, "divest") ? 0 : members;
        referee_lose(object, hearing->who, members);
    }
}

static void claim(struct hearing *hearing, struct object *object, member_set members)
{
    struct part *part = &object->parts[hearing->who];
    bool tries = is(hearing->call->verb, "try");
    member_set publication = published(hearing->player, object->known[hearing->who]);
    ground(hearing, !publication, "ObjectClassNotPublished");
    ground(hearing, members & ~publication, "AttributeNotPublished");
    ground(hearing, members & part->owned, "FederateOwnsAttributes");
    ground(hearing, members & (tries ? part->asked : part->cancelling), "AttributeAlreadyBeingAcquired");
    if (!is_allowed(hearing))
        return;
    *(tries ? &part->tried : &part->asked) |= members;
    part->tried &= ~part->asked;
    part->offered |= members;
    part->lately |= members;
}

static void cancel(struct hearing *hearing, struct object *object, member_set members)
{
    struct part *part = &object->parts[hearing->who];
    ground(hearing, members & part->owned, "AttributeAlreadyOwned");
    ground(hearing, members & ~part->asked, "AttributeAcquisitionWasNotRequested");
    if (!is_allowed(hearing))
        return;
    part->cancelling |= members;
    object->withdrawn |= members;
}

static void forget(struct hearing *hearing, struct object *object)
{
    const struct part *part = &object->parts[hearing->who];
    ground(hearing, part->owned, "FederateOwnsAttributes");
    ground(hearing, part->asked | part->tried, "OwnershipAcquisitionPending");
    if (!is_allowed(hearing))
        return;
    referee_forget(object, hearing->who);
    hearing->referee->lately[hearing->who].is_stirred = true;
}

static void judge(struct hearing *hearing)
{
    const char *verb = hearing->call->verb;
    struct object *object = referee_check_instance(hearing);
    if (!object)
        return;
    member_set members = members_of(hearing->call);
    if (is(verb, "forget"))
        forget(hearing, object);
    else if (is(verb, "query"))
        object->parts[hearing->who].queried |= is_allowed(hearing) ? members : 0;
    else
        (is(verb, "acquire") || is(verb, "try") ? claim
         : is(verb, "cancel")                   ? cancel
                                                : as_owner)(hearing, object, members);
}

const struct service referee_ownership_services[] = {{"divest", judge},  {"negotiate", judge}, {"unnegotiate", judge},
                                                     {"confirm", judge}, {"yield", judge},     {"deny", judge},
                                                     {"acquire", judge}, {"try", judge},       {"cancel", judge},
                                                     {"query", judge},   {"forget", judge},    {0}};
