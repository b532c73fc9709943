/* What is published and subscribed to, and what a subscription matches. */
#include "tests/hla/referee_hearing.h"

#include <math.h>

member_set referee_matched(const struct player *player, const fom_class *class, const struct extent *extent)
{
    member_set matched = 0;
    for (size_t i = 0; i < player->subscription_count; i++) {
        const struct subscription *each = &player->subscriptions[i];
        if (each->class == class)
            matched |= referee_overlap(extent, &(struct extent){.class = class,
                                                                .members = each->members,
                                                                .box = player->regions[each->region].committed});
    }
    return matched;
}

double referee_rate(const struct player *player, const fom_class *class, unsigned index)
{
    return subscribed(player, class) >> index & 1 ? player->declared[FOM_OBJECT][class->handle].rates[index] : 0;
}

double referee_rate_named(const char *name)
{
    return !name || is(name, "HLAdefault") ? INFINITY : is(name, "Fast") ? 0.5 : is(name, "Slow") ? 0.25 : 0;
}

static void unpublish(struct hearing *hearing, const fom_class *class, member_set left)
{
    const GPtrArray *instances = hearing->referee->instances;
    for (guint i = 0; i < instances->len; i++) {
        const struct object *object = instances->pdata[i];
        const struct part *part = &object->parts[hearing->who];
        ground(hearing, object->known[hearing->who] == class && (part->asked | part->tried) & ~left,
               "OwnershipAcquisitionPending");
    }
    if (!is_allowed(hearing))
        return;
    struct declaration *declared = &hearing->player->declared[class->kind][class->handle];
    declared->published = left;
    declared->is_relevant &= left != 0;
    for (guint i = 0; i < instances->len; i++)
        if (((struct object *)instances->pdata[i])->known[hearing->who] == class)
            referee_lose(instances->pdata[i], hearing->who, ~left);
}

/* It takes the place of what was there for its class, region and members. */
static void change_subscription(struct hearing *hearing, struct subscription changed, bool undoes)
{
    struct player *player = hearing->player;
    const fom_class *class = changed.class;
    size_t count = 0;
    for (size_t i = 0; i < player->subscription_count; i++) {
        struct subscription each = player->subscriptions[i];
        each.members &= each.class == class && each.region == changed.region ? ~changed.members : ~(member_set)0;
        if (each.members)
            player->subscriptions[count++] = each;
    }
    g_assert(count < SUBSCRIPTION_LIMIT);
    if (!undoes && changed.members)
        player->subscriptions[count++] = changed;
    player->subscription_count = count;

    struct declaration *declared = &player->declared[class->kind][class->handle];
    EACH_MEMBER(i, undoes ? 0 : changed.members)
        declared->rates[i] = (float)referee_rate_named(hearing->call->rate);
    declared->subscribed = declared->active = 0;
    for (const struct subscription *each = player->subscriptions; each < player->subscriptions + count; each++) {
        declared->subscribed |= each->class == class ? each->members : 0;
        declared->active |= each->class == class && each->is_active ? each->members : 0;
    }
    struct lately *lately = &hearing->referee->lately[hearing->who];
    lately->is_stirred = true;
    lately->active[class->kind][class->handle] |= declared->active;
    lately->passive[class->handle] |= class->kind == FOM_OBJECT ? declared->subscribed & ~declared->active : 0;
}

static void subscribe(struct hearing *hearing, const fom_class *class, member_set members, bool undoes)
{
    const struct line *call = hearing->call;
    struct subscription changed = {class, 0, is(call->verb, "subscribe"), members};
    if (!call->pair_count)
        change_subscription(hearing, changed, undoes);
    for (const struct line_pair *pair = call->pairs; pair < call->pairs + call->pair_count; pair++)
        for (size_t i = 0; i < pair->region_count; i++) {
            changed.region = pair->regions[i];
            changed.members = class->kind == FOM_INTERACTION ? 1 : members_among(call, pair->first, pair->count);
            change_subscription(hearing, changed, undoes);
        }
}

static void declare_directed(struct hearing *hearing, const fom_class *target, struct declaration *declared)
{
    const fom_class *classes[LINE_ITEMS];
    member_set named = 0;
    for (size_t i = 0, count = line_directed_classes(hearing->call, classes); i < count; i++) {
        bool is_allowed_there = false;
        for (uint32_t j = 0; j < target->directed.count; j++)
            is_allowed_there |=
                descends_from(classes[i], fom_class_at(world_fom(), FOM_INTERACTION, target->directed.items[j]));
        if (ground(hearing, !is_allowed_there, "InteractionClassNotDefined"))
            return;
        named |= PRIVILEGE << classes[i]->handle;
    }
    const char *verb = hearing->call->verb;
    member_set *set = g_str_has_suffix(verb, "publish") ? &declared->directs : &declared->hears;
    *set = *verb != 'u' ? *set | named : named ? *set & ~named : 0;
    if (set == &declared->hears)
        declared->overhears = is(verb, "overhear") ? declared->overhears | named : declared->overhears & *set & ~named;
}

/* An interaction class keeps its order while it is published in any way. */
static void forget_orders(struct player *player)
{
    for (fom_handle handle = 1; handle <= fom_class_count(world_fom(), FOM_INTERACTION); handle++) {
        struct declaration *declared = &player->declared[FOM_INTERACTION][handle];
        if (!publishes_somehow(player, fom_class_at(world_fom(), FOM_INTERACTION, handle)))
            declared->reordered = 0;
    }
}

static void declare(struct hearing *hearing)
{
    const struct line *call = hearing->call;
    const fom_class *class = world_class(call->subject);
    struct declaration *declared = referee_check_class(hearing, class);
    bool undoes = call->verb[0] == 'u';
    referee_check_regions(hearing, declared && !undoes ? class : NULL);
    ground(hearing, referee_rate_named(call->rate) == 0, "InvalidUpdateRateDesignator");
    ground(hearing, call->directed && strstr(call->directed, "NoInteraction"), "InteractionClassNotDefined");
    if (!declared || !is_allowed(hearing))
        return;
    member_set members = class->kind == FOM_INTERACTION ? 1
                         : undoes && !call->count       ? ~(member_set)0
                                                        : members_of(call);
    member_set left = declared->published & ~members;
    if (call->directed)
        declare_directed(hearing, class, declared);
    else if (!g_str_has_suffix(call->verb, "publish"))
        subscribe(hearing, class, members, undoes);
    else if (undoes)
        unpublish(hearing, class, left == PRIVILEGE && left != declared->published ? 0 : left);
    else
        declared->published |= members | (members && !declared->published ? PRIVILEGE : 0);
    if (is(call->verb, "unpublish"))
        forget_orders(hearing->player);
}

static void query_rate(struct hearing *hearing)
{
    const struct object *object = referee_check_instance(hearing);
    if (!object || !is_allowed(hearing))
        return;
    double rate = referee_rate(hearing->player, object->known[hearing->who], hearing->call->members[0]->index);
    expect_answer(hearing, strtod(hearing->call->answer, NULL) == (isinf(rate) ? 0 : rate));
}

const struct service referee_declaration_services[] = {
    {"publish", declare},  {"unpublish", declare},   {"subscribe", declare}, {"listen", declare},
    {"overhear", declare}, {"unsubscribe", declare}, {"rate", query_rate},   {0}};
