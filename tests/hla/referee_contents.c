/* What a federate is to get of a message. */
#include "tests/hla/referee_parts.h"

#include <math.h>

static member_set matched(const struct player *player, const fom_class *class, const struct message *message,
                          const struct share *share)
{
    member_set members = 0;
    struct extent extent = {.class = message->class ? message->class : message->object->class,
                            .members = share->members};
    for (size_t i = 0; i < share->box_count; i++) {
        extent.box = share->boxes[i];
        members |= referee_matched(player, class, &extent);
    }
    return members;
}

static const fom_class *received_as(const struct referee *referee, int who, const struct message *message)
{
    const struct player *player = &referee->players[who];
    const struct object *target = message->object;
    member_set heard = 0;
    for (const fom_class *known = target ? target->known[who] : NULL; known; known = known->parent) {
        const struct declaration *declared = &player->declared[FOM_OBJECT][known->handle];
        heard |= target->parts[who].owned ? declared->hears : declared->overhears;
    }
    const fom_class *class = message->class;
    while (class && !(target ? heard >> class->handle & 1 : matched(player, class, message, message->shares)))
        class = class->parent;
    return class;
}

static double time_of(const struct referee *referee, const struct message *message)
{
    return message->has_time ? message->time : referee->present;
}

/* The members of the share that an update rate applies to. */
static member_set limited(const struct player *player, const fom_class *known, const struct share *share)
{
    member_set members = 0;
    EACH_MEMBER(i, share->transportation == FOM_RELIABLE ? 0 : share->members & subscribed(player, known))
        members |= (member_set)!isinf(referee_rate(player, known, i)) << i;
    return members;
}

static member_set too_soon(const struct referee *referee, int who, const struct message *message,
                           const struct share *share)
{
    const struct player *player = &referee->players[who];
    const struct part *part = &message->object->parts[who];
    const fom_class *known = message->object->known[who];
    const double rounding = 1e-9;
    member_set members = 0, candidates = limited(player, known, share) & part->reflected;
    EACH_MEMBER(i, candidates)
        members |= (member_set)(time_of(referee, message) - part->reflected_at[i] <
                                (1 - rounding) / referee_rate(player, known, i))
                   << i;
    return members;
}

/* Discovery comes before reflection. So if the federate has changed nothing, it is as good as if it knew an instance
 * that has just come into its scope, unless that was by an acquisition: news of one takes a longer way. */
static const fom_class *about_to_know(const struct referee *referee, int who, const struct message *message)
{
    const struct object *object = message->object;
    const fom_class *class = nearest_subscribed(&referee->players[who], object->class);
    const struct part *sender = &object->parts[message->sender];
    bool is_sure = message->sent_at == referee->present && !referee->lately[who].is_stirred && !object->is_deleted &&
                   referee_scope(referee, object, who, class) & message->members & sender->owned & ~sender->acquired;
    return is_sure ? class : NULL;
}

member_set referee_interest(const struct referee *referee, int who, const struct message *message)
{
    if (who == message->sender || message->retracted || !referee->players[who].joined)
        return 0;
    if (message->class)
        return received_as(referee, who, message) != NULL;
    const fom_class *known = message->object->known[who];
    if (message->deletes)
        return known != NULL;
    known = known ? known : about_to_know(referee, who, message);
    member_set members = 0;
    for (const struct share *share = message->shares; known && share < message->shares + message->share_count; share++)
        members |= matched(&referee->players[who], known, message, share) & ~too_soon(referee, who, message, share);
    return members;
}

static int compare_texts(const void *one, const void *other)
{
    return strcmp(one, other);
}

static void check_carriage(struct referee *referee, int who, const struct message *message, const struct share *share,
                           const struct line *callback)
{
    bool is_right =
        !callback->transportation || world_transportation(callback->transportation) == share->transportation;
    if (!callback->transportation && !is(callback->verb, "reflect"))
        is_right = share->transportation == FOM_RELIABLE;
    for (size_t i = 0; !callback->transportation && is(callback->verb, "reflect") && i < callback->count; i++)
        is_right &= callback->members[i]->transportation == share->transportation;
    demand(referee, is_right, "a message came by the wrong transportation");

    char boxes[ACTOR_REGIONS][LINE_BYTES], text[LINE_BYTES] = "";
    size_t count = 0;
    for (size_t i = 0; referee->players[who].switches & CONVEYS && *share->boxes && i < share->box_count; i++) {
        struct extent extent = {.class = message->class ? message->class : message->object->class,
                                .box = share->boxes[i]};
        struct box box = referee_realize(&extent, next_member(share->members, 0));
        if (box.dimensions)
            referee_write_box(&box, boxes[count++]);
    }
    qsort(boxes, count, LINE_BYTES, compare_texts);
    for (size_t i = 0; i < count; i++)
        line_append(text, "%s%c", boxes[i], i + 1 < count ? '|' : ']');
    demand(referee, is(callback->ranges ? callback->ranges : "", text), "a message came with the wrong regions");
}

static member_set check_reflection(struct referee *referee, int who, const struct message *message,
                                   const struct line *callback)
{
    const struct player *player = &referee->players[who];
    const fom_class *known = message->object->known[who];
    struct part *part = &message->object->parts[who];
    member_set members = members_of(callback);
    const struct share *share = message->shares;
    while (share + 1 < message->shares + message->share_count && !(share->members & members))
        share++;
    member_set wanted = matched(player, known, message, share), dropped = too_soon(referee, who, message, share);
    demand(referee, members && !(members & ~wanted) && !(wanted & ~dropped & ~members),
           "a reflection has the wrong attributes");
    demand(referee, !(members & dropped & part->limited), "an update rate was exceeded");
    check_carriage(referee, who, message, share, callback);
    if (share->transportation == FOM_RELIABLE)
        return members;
    part->reflected |= members;
    part->limited = (part->limited & ~members) | (limited(player, known, share) & members);
    EACH_MEMBER(i, members)
        part->reflected_at[i] = time_of(referee, message);
    return members;
}

member_set referee_check_content(struct referee *referee, int who, const struct message *message,
                                 const struct line *callback)
{
    struct object *object = message->object;
    bool is_known = !object || (object->known[who] && object == object_named(referee, callback->subject));
    demand(referee, is_known, "a message came for an unknown instance");
    if (!is_known)
        return 1;
    if (message->class) {
        const fom_class *class = received_as(referee, who, message);
        demand(referee, class == world_class(object ? callback->class : callback->subject),
               "an interaction came as a wrong class");
        demand(referee, class && members_of(callback) == (message->members & ((PRIVILEGE << class->member_count) - 1)),
               "an interaction has the wrong parameters");
        check_carriage(referee, who, message, message->shares, callback);
    } else if (object && message->deletes) {
        referee_forget(object, who);
        referee->lately[who].is_stirred = true;
    } else if (object) {
        return check_reflection(referee, who, message, callback);
    }
    return 1;
}
