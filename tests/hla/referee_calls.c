/* What the services for members, declarations and messages must answer, and what they change. */
#include "tests/hla/referee_hearing.h"

static bool is_exception(const char *answer)
{
    return g_ascii_isupper(answer[0]) && g_ascii_islower(answer[1]);
}

void referee_check_members(struct hearing *hearing, const fom_class *class)
{
    for (size_t i = 0; i < hearing->call->count; i++)
        ground(hearing, !fom_find_member(class, hearing->call->members[i]->name),
               class->kind == FOM_OBJECT ? "AttributeNotDefined" : "InteractionParameterNotDefined");
}

/* NULL if the FOM lacks the class. */
static struct declaration *declaration_of(struct hearing *hearing, const fom_class *class)
{
    if (ground(hearing, class->handle == NO_SUCH_HANDLE,
               class->kind == FOM_OBJECT ? "ObjectClassNotDefined" : "InteractionClassNotDefined"))
        return NULL;
    referee_check_members(hearing, class);
    g_assert(class->handle < CLASS_LIMIT);
    return &hearing->player->declared[class->kind][class->handle];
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
    hearing->player->declared[class->kind][class->handle].published = left;
    hearing->player->declared[class->kind][class->handle].reordered = false;
    for (guint i = 0; i < instances->len; i++)
        if (((struct object *)instances->pdata[i])->known[hearing->who] == class)
            referee_lose(instances->pdata[i], hearing->who, ~left);
}

static void declare(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = declaration_of(hearing, class);
    if (!declared || !is_allowed(hearing))
        return;
    bool undoes = hearing->call->verb[0] == 'u', publishes = g_str_has_suffix(hearing->call->verb, "publish");
    member_set members = class->kind == FOM_INTERACTION ? 1 : members_of(hearing->call);
    member_set *set = publishes ? &declared->published : &declared->subscribed;
    if (!undoes) {
        *set |= members | (publishes && members && !*set ? PRIVILEGE : 0);
        return;
    }
    member_set left = *set & (members ? ~members : 0);
    if (publishes)
        unpublish(hearing, class, left == PRIVILEGE && left != *set ? 0 : left);
    else
        *set = left;
}

static void request(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct object *named = class ? NULL : object_named(hearing->referee, hearing->call->subject);
    if (class)
        declaration_of(hearing, class);
    else if (!ground(hearing, !named->known[hearing->who], "ObjectInstanceNotKnown"))
        referee_check_members(hearing, named->known[hearing->who]);
    for (guint i = 0; is_allowed(hearing) && i < hearing->referee->instances->len; i++) {
        struct object *object = hearing->referee->instances->pdata[i];
        bool is_meant = !class && object == named;
        for (const fom_class *ancestor = object->class; ancestor; ancestor = ancestor->parent)
            is_meant |= ancestor == class;
        for (int who = 0; is_meant && who < MOST_ACTORS; who++)
            object->parts[who].to_provide |=
                who == hearing->who ? 0 : members_of(hearing->call) & object->parts[who].owned;
    }
}

static void register_instance(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = declaration_of(hearing, class);
    referee_check_name(hearing);
    if (!declared || ground(hearing, !declared->published, "ObjectClassNotPublished") ||
        is_exception(hearing->call->answer))
        return;
    struct object *object = object_named(hearing->referee, hearing->call->answer);
    expect_answer(hearing, !object->class && *hearing->call->answer - 'A' == hearing->who);
    *object = (struct object){.class = class, .ever_owned = declared->published, .free = ~declared->published};
    object->parts[hearing->who] = (struct part){.owned = declared->published, .lately = declared->published};
    GPtrArray *instances = hearing->referee->instances;
    guint place = 0;
    while (place < instances->len && (struct object *)instances->pdata[place] < object)
        place++;
    g_ptr_array_insert(instances, (gint)place, object);
    object->known[hearing->who] = class;
    object->name = referee_names_in(hearing->call);
    for (uint32_t i = 0; i < class->member_count; i++)
        object->stamped |= (member_set)(class->members[i]->order == FOM_TIMESTAMP) << i;
}

static struct message *post(struct hearing *hearing, struct message message)
{
    message.sender = hearing->who;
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

static void interact(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = declaration_of(hearing, class);
    if (!declared || ground(hearing, !declared->published, "InteractionClassNotPublished"))
        return;
    bool by_default = class->order == FOM_TIMESTAMP;
    if (hearing->call->order) {
        declared->reordered = is(hearing->call->order, "TSO") != by_default;
        return;
    }
    bool stamped = check_stamp(hearing, by_default != declared->reordered);
    if (is_allowed(hearing))
        post(hearing, (struct message){.class = class, .stamped = stamped, .members = members_of(hearing->call)});
}

static void delete_object(struct hearing *hearing, struct object *object, bool stamped)
{
    object->deletion = post(hearing, (struct message){.object = object, .deletes = true, .stamped = stamped});
    object->is_deleted = true;
    object->withdrawn = object->free = ~(member_set)0;
    referee_forget(object, hearing->who);
}

static void use_instance(struct hearing *hearing)
{
    const struct line *call = hearing->call;
    struct object *object = object_named(hearing->referee, call->subject);
    if (ground(hearing, !object->known[hearing->who], "ObjectInstanceNotKnown"))
        return;
    referee_check_members(hearing, object->known[hearing->who]);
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
        delete_object(hearing, object, stamped);
        return;
    }
    member_set in_order = stamped ? members & object->stamped : 0;
    if (members & ~in_order)
        post(hearing, (struct message){.object = object, .members = members & ~in_order});
    if (in_order)
        post(hearing, (struct message){.object = object, .members = in_order, .stamped = true});
}

static void change_order(struct hearing *hearing)
{
    (world_class(hearing->call->subject) ? interact : use_instance)(hearing);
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

static void resign(struct hearing *hearing)
{
    struct referee *referee = hearing->referee;
    bool deletes = strstr(hearing->call->subject, "delete"), divests = strstr(hearing->call->subject, "divest");
    for (guint i = 0; i < referee->instances->len; i++) {
        const struct part *part = &((struct object *)referee->instances->pdata[i])->parts[hearing->who];
        ground(hearing, part->owned && !divests && !(deletes && part->owned & PRIVILEGE), "FederateOwnsAttributes");
        ground(hearing, part->asked | part->tried && !strstr(hearing->call->subject, "cancel"),
               "OwnershipAcquisitionPending");
    }
    if (!is_allowed(hearing))
        return;
    for (guint i = 0; i < referee->instances->len; i++) {
        struct object *object = referee->instances->pdata[i];
        struct part *part = &object->parts[hearing->who];
        if (deletes && part->owned & PRIVILEGE)
            delete_object(hearing, object, false);
        if (!(part->dormant & PRIVILEGE)) { /* only the deleter may still get them back */
            part->owned |= part->dormant;
            part->dormant = 0;
        }
        referee_lose(object, hearing->who, part->owned);
        if (object->known[hearing->who])
            referee_forget(object, hearing->who);
    }
    for (guint i = 0; i < referee->messages->len; i++)
        ((struct message *)referee->messages->pdata[i])->receipts[hearing->who].owed_notice = false;
    referee_leave_points(referee, hearing->who);
    *hearing->player = (struct player){0};
}

static void join(struct hearing *hearing)
{
    ground(hearing, hearing->player->joined, "FederateAlreadyExecutionMember");
    hearing->player->joined = true;
    hearing->player->start = 0;
}

static void start_later(struct hearing *hearing)
{
    double time = strtod(hearing->call->subject, NULL);
    ground(hearing, hearing->player->joined, "FederateAlreadyExecutionMember");
    ground(hearing, time <= hearing->referee->present, "LogicalTimeAlreadyPassed");
    if (is_allowed(hearing))
        hearing->player->start = time;
}

static const struct service services[] = {{"join", join},
                                          {"resign", resign},
                                          {"request", request},
                                          {"later", start_later},
                                          {"publish", declare},
                                          {"unpublish", declare},
                                          {"subscribe", declare},
                                          {"unsubscribe", declare},
                                          {"send", interact},
                                          {"update", use_instance},
                                          {"register", register_instance},
                                          {"delete", use_instance},
                                          {"order", change_order},
                                          {"retract", retract},
                                          {0}};

void referee_take_call(struct referee *referee, int who, const struct line *call)
{
    static const struct service *const tables[] = {services, referee_time_services, referee_ownership_services,
                                                   referee_point_services, referee_name_services};
    struct hearing hearing = {referee, who, &referee->players[who], call};
    bool is_for_outsiders = is(call->verb, "join") || is(call->verb, "later");
    if (!ground(&hearing, !hearing.player->joined && !is_for_outsiders, "FederateNotExecutionMember"))
        for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
            for (const struct service *service = tables[i]; service->verb; service++)
                if (is(call->verb, service->verb))
                    service->judge(&hearing);
    expect_answer(&hearing, hearing.has_grounds ? hearing.is_justified : !is_exception(call->answer));
}
