/* When each callback may come, and what it must say. */
#include "tests/hla/referee_parts.h"

/* Whether another regulating federate could still send something before `time`, or for it too if `inclusive`. */
static bool is_unsafe(const struct referee *referee, int who, double time, bool inclusive)
{
    for (const struct player *other = referee->players; other < referee->players + MOST_ACTORS; other++)
        if (other != &referee->players[who] && other->regulation == ON &&
            (earliest_stamp(other) < time || (inclusive && may_send_for(other, time))))
            return true;
    return false;
}

static void move_clock(struct referee *referee, int who, double time, bool has_all)
{
    struct player *player = &referee->players[who];
    demand(referee, time >= player->time, "a federate's time went back");
    player->has_all = has_all || (player->has_all && time == player->heard);
    player->time = player->heard = time;
    for (guint i = 0; player->constraint == ON && i < referee->messages->len; i++) {
        const struct message *message = referee->messages->pdata[i];
        const struct receipt *receipt = &message->receipts[who];
        demand(referee,
               !receipt->due || !message->stamped || receipt->may_be_early || !is_in_the_past_of(player, message->time),
               "a federate was moved past a message");
    }
}

static void grant(struct referee *referee, int who, double time)
{
    struct player *player = &referee->players[who];
    demand(referee, player->advancing && time == player->grant, "a grant is not the one that was due");
    demand(referee, time < IMPROVISED_END, "a grant is at or past the end");
    demand(referee, player->constraint != ON || !is_unsafe(referee, who, time, !player->available),
           "a grant came too early");
    player->lookahead = MAX(player->wanted_lookahead, player->lookahead - (time - player->time));
    player->closed = !player->available || (player->closed && time == player->time);
    player->advancing = player->flushing = false;
    move_clock(referee, who, time, !player->available);
}

static void discover(struct referee *referee, int who, struct object *object, const fom_class *class)
{
    const struct player *player = &referee->players[who];
    demand(referee, !object->known[who], "an instance was discovered twice");
    if (object->parts[who].dormant) {
        demand(referee, class == object->parts[who].last_known, "an instance came back as another class");
        referee_restore(referee, object, who);
        return;
    }
    demand(referee, class == nearest_subscribed(player, object->class), "an instance was discovered as a wrong class");
    demand(referee, referee_scope_lately(referee, object, who, class), "an instance was discovered for no attribute");
    object->known[who] = class;
    object->parts[who].was_in = referee_scope_lately(referee, object, who, class);
}

static void check_timing(struct referee *referee, int who, const struct message *message, bool in_order)
{
    struct player *player = &referee->players[who];
    if (!in_order) {
        demand(referee, player->constraint != ON || player->advancing || player->asynchronous,
               "a constrained federate got a message outside an advance");
        demand(referee, !message->stamped || message->receipts[who].may_be_early, "a message lost its order");
        return;
    }
    demand(referee, player->constraint == ON, "an unconstrained federate got a message in timestamp order");
    if (player->flushing) {
        demand(referee, !is_in_the_past_of(player, message->time) && message->time >= player->lits,
               "a flushed message came too late");
        player->grant = MIN(player->grant, message->time);
        return;
    }
    demand(referee, player->advancing ? message->time <= player->grant : player->regulation == PENDING,
           "a message came before it was asked for");
    demand(referee, !is_in_the_past_of(player, message->time), "a message came in a constrained federate's past");
    demand(referee, !is_unsafe(referee, who, message->time, false), "a message came before it was safe");
    demand(referee, message->time >= player->lits, "a message came for a time before LITS");
    player->has_all = false;
    player->heard = message->time;
    if (player->advancing && player->next_message)
        player->grant = message->time;
}

/* One sender's receive-order messages and deletions arrive in the order sent. */
static void check_sequence(struct referee *referee, int who, const struct message *message)
{
    if (message->stamped && (!message->deletes || referee->players[who].regulation == PENDING))
        return;
    for (const struct message **earlier = (const struct message **)referee->messages->pdata; *earlier != message;
         earlier++)
        demand(referee, (*earlier)->sender != message->sender || (*earlier)->stamped || !(*earlier)->receipts[who].due,
               "a message overtook one in receive order");
}

static void take_message(struct referee *referee, int who, const struct line *callback)
{
    struct player *player = &referee->players[who];
    struct message *message = callback->tag ? referee->tagged[callback->tag][!is(callback->order, "RO")]
                                            : object_named(referee, callback->subject)->deletion;
    demand(referee, message && message->sender != who, "a message came that no other federate sent");
    if (!message)
        return;
    demand(referee,
           callback->time ? message->has_time && strtod(callback->time, NULL) == message->time : !message->has_time,
           "a timestamp was changed");
    bool in_order = is(callback->order, "TSO");
    demand(referee, !in_order || !message->retracted || player->flushing,
           "a retracted message came in timestamp order");
    if (message != player->last_delivered) /* the reflections of one update are delivered as one */
        check_timing(referee, who, message, in_order);
    player->last_delivered = message;
    check_sequence(referee, who, message);

    struct receipt *receipt = &message->receipts[who];
    member_set part = referee_check_content(referee, who, message, callback);
    demand(referee, !(receipt->delivered & part), "a message came twice");
    receipt->delivered |= part;
    receipt->due &= ~part;
    receipt->owed_notice = true;
}

static void take_retraction(struct referee *referee, int who, struct message *message)
{
    demand(referee, message && message->retracted && message->receipts[who].owed_notice,
           "a retraction was requested for no reason");
    if (message)
        message->receipts[who].owed_notice = false;
}

void referee_take_callback(struct referee *referee, int who, const struct line *callback)
{
    struct player *player = &referee->players[who];
    if (is(callback->verb, "start")) {
        demand(referee, player->start == referee->present, "a federate started at the wrong time");
        player->joined = true;
        player->start = 0;
        referee_reset_switches(referee, who);
    }
    demand(referee, player->joined, "a federate that has resigned got a callback");
    referee->actors = MAX(referee->actors, who + 1);
    if (referee_take_scope_callback(referee, who, callback) ||
        referee_take_relevance_callback(referee, who, callback) ||
        referee_take_transportation_callback(referee, who, callback) ||
        referee_take_name_callback(referee, who, callback) || referee_take_ownership_callback(referee, who, callback) ||
        referee_take_point_callback(referee, who, callback))
        return;
    double time = callback->subject ? strtod(callback->subject, NULL) : 0;
    if (callback->order) {
        take_message(referee, who, callback);
    } else if (is(callback->verb, "discover")) {
        demand(referee, object_named(referee, callback->subject)->name == referee_names_in(callback),
               "an instance has the wrong name");
        discover(referee, who, object_named(referee, callback->subject), world_class(callback->class));
    } else if (is(callback->verb, "retraction")) {
        take_retraction(referee, who, referee->tagged[callback->tag][true]);
    } else if (is(callback->verb, "grant")) {
        bool is_flushed = player->flushing && referee->features & WITH_FLUSH_GRANTS;
        demand(referee, is_flushed ? is(callback->time, callback->subject) : !callback->time,
               "a grant is of the wrong kind");
        grant(referee, who, time);
    } else if (is(callback->verb, "regulating")) {
        demand(referee, player->regulation == PENDING && time >= player->heard, "regulation came unasked or too early");
        player->regulation = ON;
        player->closed = false;
        move_clock(referee, who, time, false);
    } else if (is(callback->verb, "constrained")) {
        demand(referee, player->constraint == PENDING && time == player->time, "the constraint came unasked");
        demand(referee, !is_unsafe(referee, who, time, false), "the constraint came too early");
        player->constraint = ON;
        player->heard = time;
        player->has_all = false;
    }
}
