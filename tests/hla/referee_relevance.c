/* Switches, and what publishers are told of their subscribers. */
#include "tests/hla/referee_hearing.h"

static const struct {
    const char *name, *is_off, *is_on;
} switches[] = {/* in the order of their bits */
                {"classes", "ObjectClassRelevanceAdvisorySwitchIsOff", "ObjectClassRelevanceAdvisorySwitchIsOn"},
                {"interactions", "InteractionRelevanceAdvisorySwitchIsOff", "InteractionRelevanceAdvisorySwitchIsOn"},
                {"attributes", "AttributeRelevanceAdvisorySwitchIsOff", "AttributeRelevanceAdvisorySwitchIsOn"},
                {"scope", "AttributeScopeAdvisorySwitchIsOff", "AttributeScopeAdvisorySwitchIsOn"},
                {"convey"}};

static unsigned switch_for(fom_kind kind)
{
    return kind == FOM_OBJECT ? CLASS_ADVICE : INTERACTION_ADVICE;
}

void referee_reset_switches(struct referee *referee, int who)
{
    referee->players[who].switches = referee->features & WITH_SWITCHES_ON ? ~0U : 0;
}

static void turn_off(struct hearing *hearing, unsigned bit)
{
    hearing->player->switches &= ~bit;
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        for (size_t i = 0; i < CLASS_LIMIT; i++)
            hearing->player->declared[kind][i].is_relevant &= bit != switch_for(kind);
    for (guint i = 0; i < hearing->referee->instances->len; i++) {
        struct part *part = &((struct object *)hearing->referee->instances->pdata[i])->parts[hearing->who];
        if (bit == SCOPE_ADVICE)
            part->in_scope = 0;
        if (bit == ATTRIBUTE_ADVICE)
            memset(part->needed, 0, sizeof part->needed);
    }
}

static void use_switch(struct hearing *hearing)
{
    const struct line *call = hearing->call;
    size_t row = 0;
    while (!is(call->subject, switches[row].name))
        row++;
    bool was_on = hearing->player->switches >> row & 1, turns_on = is(call->verb, "enable") || is(call->class, "On");
    if (is(call->verb, "switch") && !call->class)
        expect_answer(hearing, is(call->answer, was_on ? "on" : "off"));
    else if (was_on == turns_on)
        ground(hearing, !call->class, was_on ? switches[row].is_on : switches[row].is_off);
    else if (turns_on)
        hearing->player->switches |= 1U << row;
    else
        turn_off(hearing, 1U << row);
}

const struct service referee_switch_services[] = {
    {"switch", use_switch}, {"enable", use_switch}, {"disable", use_switch}, {0}};

member_set referee_active_lately(const struct referee *referee, int but, const fom_class *class)
{
    member_set members = 0;
    for (; class; class = class->parent)
        for (int who = 0; who < MOST_ACTORS; who++)
            members |= who == but ? 0 : referee->lately[who].active[class->kind][class->handle];
    return members;
}

static void take_class(struct referee *referee, int who, const fom_class *class, bool is_relevant)
{
    struct player *player = &referee->players[who];
    struct declaration *declared = &player->declared[class->kind][class->handle];
    demand(referee, declared->published && player->switches & switch_for(class->kind), "relevance was told unasked");
    demand(referee, declared->is_relevant != is_relevant, "relevance was told twice");
    demand(referee, !is_relevant || referee_active_lately(referee, who, class),
           "a class became relevant without grounds");
    declared->is_relevant = is_relevant;
}

static void take_attributes(struct referee *referee, int who, const struct line *callback)
{
    struct object *object = object_named(referee, callback->subject);
    struct part *part = &object->parts[who];
    member_set members = members_of(callback);
    double rate = is(callback->verb, "needed") ? referee_rate_named(callback->rate) : 0;
    demand(referee, !(members & ~part->owned) && referee->players[who].switches & ATTRIBUTE_ADVICE,
           "updates were turned on or off unasked");
    demand(referee, rate == 0 || !(members & ~referee_active_lately(referee, who, object->class)),
           "updates were turned on without grounds");
    EACH_MEMBER(i, members) {
        demand(referee, part->needed[i] != rate, "updates were turned on or off twice");
        part->needed[i] = rate;
    }
}

bool referee_take_relevance_callback(struct referee *referee, int who, const struct line *callback)
{
    if (g_str_has_suffix(callback->verb, "relevant"))
        take_class(referee, who, world_class(callback->subject), is(callback->verb, "relevant"));
    else if (g_str_has_suffix(callback->verb, "needed"))
        take_attributes(referee, who, callback);
    else
        return false;
    return true;
}

static void settle_updates(struct referee *referee, const struct object *object)
{
    if (object->is_deleted) /* nothing is promised, unless that is retracted */
        return;
    double rates[MEMBER_LIMIT] = {0};
    for (int who = 0; who < MOST_ACTORS; who++) {
        const struct player *player = &referee->players[who];
        const fom_class *known = object->known[who];
        member_set wanted =
            known ? referee_scope(referee, object, who, known) & player->declared[FOM_OBJECT][known->handle].active : 0;
        EACH_MEMBER(i, wanted)
            rates[i] = MAX(rates[i], referee_rate(player, known, i));
    }
    for (int who = 0; who < MOST_ACTORS; who++) {
        const struct part *part = &object->parts[who];
        EACH_MEMBER(i, referee->players[who].switches & ATTRIBUTE_ADVICE ? part->owned : 0)
            referee_demand_none(referee, (member_set)(part->needed[i] != rates[i]) << i,
                                rates[i] == 0          ? "updates were not turned off"
                                : part->needed[i] == 0 ? "updates were not turned on"
                                                       : "updates are on at the wrong rate",
                                who, object);
    }
}

static void settle_class(struct referee *referee, const fom_class *class)
{
    for (int who = 0; who < MOST_ACTORS; who++) {
        const struct declaration *declared = &referee->players[who].declared[class->kind][class->handle];
        referee->lately[who].active[class->kind][class->handle] = declared->active;
        if (class->kind == FOM_OBJECT)
            referee->lately[who].passive[class->handle] = declared->subscribed & ~declared->active;
    }
    for (int who = 0; referee->features & WITH_ADVISORIES && who < MOST_ACTORS; who++) {
        const struct declaration *declared = &referee->players[who].declared[class->kind][class->handle];
        if (declared->published && referee->players[who].switches & switch_for(class->kind))
            demand(referee,
                   declared->is_relevant == !!(declared->published & referee_active_lately(referee, who, class)),
                   declared->is_relevant ? "a class became irrelevant untold" : "a class became relevant untold");
    }
    for (const fom_class *child = class->first_child; child; child = child->next_sibling)
        settle_class(referee, child);
}

void referee_settle_relevance(struct referee *referee)
{
    settle_class(referee, world_class("Top"));
    settle_class(referee, world_class("Ping"));
    settle_class(referee, world_class("Note"));
    for (guint i = 0; referee->features & WITH_ADVISORIES && i < referee->instances->len; i++)
        settle_updates(referee, referee->instances->pdata[i]);
    for (int who = 0; who < MOST_ACTORS; who++)
        referee->lately[who].is_stirred = false;
}
