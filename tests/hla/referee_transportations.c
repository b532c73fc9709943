/* Transportations, and the defaults that attributes get with a new owner. */
#include "tests/hla/referee_hearing.h"

hla_transportation referee_transportation(const struct transportations *chosen, const fom_class *class, unsigned index)
{
    if (chosen->of[index])
        return chosen->of[index];
    return class->kind == FOM_OBJECT ? class->members[index]->transportation : class->transportation;
}

static void carry(struct object *object, unsigned index, uint8_t transportation)
{
    object->transportations.of[index] = transportation;
    object->carried_lately.of[index] |= 1 << referee_transportation(&object->transportations, object->class, index);
}

void referee_take_default_transportations(const struct player *player, struct object *object, const fom_class *known,
                                          member_set members)
{
    EACH_MEMBER(i, members)
        carry(object, i, player->declared[FOM_OBJECT][known->handle].transportations.of[i]);
}

static member_set stamped_in_fom(const fom_class *class, member_set members)
{
    member_set stamped = 0;
    EACH_MEMBER(i, members)
        stamped |= (member_set)(class->members[i]->order == FOM_TIMESTAMP) << i;
    return stamped;
}

void referee_take_default_orders(const struct player *player, struct object *object, const fom_class *known,
                                 member_set members)
{
    member_set stamped = stamped_in_fom(known, members) ^ player->declared[FOM_OBJECT][known->handle].reordered;
    object->stamped = (object->stamped & ~members) | (stamped & members);
}

void referee_change_default_order(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = referee_check_class(hearing, class);
    if (!declared || !is_allowed(hearing))
        return;
    member_set members = members_of(hearing->call), wanted = is(hearing->call->order, "TSO") ? members : 0;
    declared->reordered = (declared->reordered & ~members) | (wanted ^ stamped_in_fom(class, members));
}

static void change(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = class ? referee_check_class(hearing, class) : NULL;
    struct object *object = class ? NULL : referee_check_instance(hearing);
    hla_transportation wanted = world_transportation(hearing->call->transportation);
    ground(hearing, wanted == NO_SUCH_HANDLE, "InvalidTransportationType");
    member_set members = members_of(hearing->call);
    struct transportations *changed = declared ? &declared->transportations : NULL;
    if (object) {
        changed = &object->parts[hearing->who].changing;
        ground(hearing, members & ~object->parts[hearing->who].owned, "AttributeNotOwned");
        EACH_MEMBER(i, members)
            ground(hearing, changed->of[i], "AttributeAlreadyBeingChanged");
    } else if (declared && class->kind == FOM_INTERACTION) {
        changed = &declared->changing;
        members = 1;
        ground(hearing, !publishes_somehow(hearing->player, class), "InteractionClassNotPublished");
        ground(hearing, *changed->of, "InteractionClassAlreadyBeingChanged");
    }
    EACH_MEMBER(i, changed && is_allowed(hearing) ? members : 0)
        changed->of[i] = (uint8_t)wanted;
}

/* An answer must come, unless the federate resigns or forgets the instance first. */
static void query(struct hearing *hearing)
{
    struct object *object = hearing->call->class ? NULL : referee_check_instance(hearing);
    if (hearing->call->class)
        referee_check_class(hearing, world_class(hearing->call->subject));
    if (!is_allowed(hearing))
        return;
    ++*(object ? &object->parts[hearing->who].transportation_queries : &hearing->player->queries);
    hearing->referee->lately[hearing->who].queries++;
}

static void take_report(struct referee *referee, int who, unsigned *awaited, bool is_right)
{
    *awaited -= *awaited > 0;
    demand(referee, referee->lately[who].queries-- && is_right, "a transportation was reported wrongly");
}

const struct service referee_transportation_services[] = {{"transport", change}, {"uses", query}, {0}};

static void take_class(struct referee *referee, int who, const struct line *callback, uint8_t transportation)
{
    const fom_class *class = world_class(callback->subject);
    struct player *player = &referee->players[who];
    if (callback->class) {
        int user = *callback->class - 'A';
        const struct declaration *declared = &referee->players[user].declared[FOM_INTERACTION][class->handle];
        unsigned allowed = referee->lately[user].carried[class->handle] |
                           1U << referee_transportation(&declared->transportations, class, 0);
        take_report(referee, who, &player->queries, allowed >> transportation & 1);
        return;
    }
    struct declaration *declared = &player->declared[FOM_INTERACTION][class->handle];
    demand(referee, *declared->changing.of == transportation, "a change of transportation was confirmed unasked");
    *declared->changing.of = 0;
    *declared->transportations.of = transportation;
    referee->lately[who].carried[class->handle] |= 1 << transportation | 1 << class->transportation;
}

static void take_attributes(struct referee *referee, int who, const struct line *callback, uint8_t transportation)
{
    struct object *object = object_named(referee, callback->subject);
    struct part *part = &object->parts[who];
    EACH_MEMBER(i, members_of(callback)) {
        if (is(callback->verb, "uses")) {
            unsigned allowed = object->carried_lately.of[i] | (unsigned)(object->free >> i & 1)
                                                                  << object->class->members[i]->transportation;
            take_report(referee, who, &part->transportation_queries, allowed >> transportation & 1);
        } else if (part->changing.of[i] == transportation) {
            part->changing.of[i] = 0;
            carry(object, i, transportation);
        } else {
            demand(referee, false, "a change of transportation was confirmed unasked");
        }
    }
}

bool referee_take_transportation_callback(struct referee *referee, int who, const struct line *callback)
{
    if (!is(callback->verb, "changed") && !is(callback->verb, "uses"))
        return false;
    (callback->count ? take_attributes : take_class)(referee, who, callback,
                                                     (uint8_t)world_transportation(callback->transportation));
    return true;
}

void referee_settle_transportations(struct referee *referee)
{
    static const struct transportations none;
    const char *fault = "a call about a transportation was not answered";
    for (int who = 0; who < MOST_ACTORS; who++) {
        demand(referee, !referee->players[who].queries, fault);
        referee->lately[who].queries = 0;
        for (size_t i = 0; i < CLASS_LIMIT; i++) {
            const struct declaration *declared = &referee->players[who].declared[FOM_INTERACTION][i];
            demand(referee, !*declared->changing.of, fault);
            referee->lately[who].carried[i] =
                1 << (*declared->transportations.of ? *declared->transportations.of : FOM_RELIABLE);
        }
    }
    for (guint i = 0; i < referee->instances->len; i++) {
        struct object *object = referee->instances->pdata[i];
        for (const struct part *part = object->parts; part < object->parts + MOST_ACTORS; part++)
            demand(referee, !part->transportation_queries && !memcmp(&part->changing, &none, sizeof none), fault);
        object->carried_lately = none;
        member_set owned = referee_owned_by_any(object);
        EACH_MEMBER(index, owned)
            carry(object, index, object->transportations.of[index]);
    }
}
