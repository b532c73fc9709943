/* What the services for members and instances must answer, and what they change. */
#include "tests/hla/referee_hearing.h"

void referee_check_members(struct hearing *hearing, const fom_class *class)
{
    for (size_t i = 0; i < hearing->call->count; i++)
        ground(hearing, !fom_find_member(class, hearing->call->members[i]->name),
               class->kind == FOM_OBJECT ? "AttributeNotDefined" : "InteractionParameterNotDefined");
}

struct declaration *referee_check_class(struct hearing *hearing, const fom_class *class)
{
    if (ground(hearing, class->handle == NO_SUCH_HANDLE,
               class->kind == FOM_OBJECT ? "ObjectClassNotDefined" : "InteractionClassNotDefined"))
        return NULL;
    referee_check_members(hearing, class);
    g_assert(class->handle < CLASS_LIMIT);
    return &hearing->player->declared[class->kind][class->handle];
}

struct object *referee_check_instance(struct hearing *hearing)
{
    struct object *object = object_named(hearing->referee, hearing->call->subject);
    if (ground(hearing, !object->known[hearing->who], "ObjectInstanceNotKnown"))
        return NULL;
    referee_check_members(hearing, object->known[hearing->who]);
    return object;
}

static void register_instance(struct hearing *hearing)
{
    const fom_class *class = world_class(hearing->call->subject);
    struct declaration *declared = referee_check_class(hearing, class);
    referee_check_regions(hearing, declared ? class : NULL);
    if (declared) {
        ground(hearing, !declared->published, "ObjectClassNotPublished");
        ground(hearing, members_of(hearing->call) & ~declared->published, "AttributeNotPublished");
    }
    referee_check_name(hearing);
    if (!declared || !is_allowed(hearing) || is_exception(hearing->call->answer))
        return;
    struct object *object = object_named(hearing->referee, hearing->call->answer);
    expect_answer(hearing, !object->class && *hearing->call->answer - 'A' == hearing->who);
    *object = (struct object){.class = class, .free = ~declared->published};
    object->parts[hearing->who] = (struct part){.owned = declared->published, .lately = declared->published};
    GPtrArray *instances = hearing->referee->instances;
    guint place = 0;
    while (place < instances->len && (struct object *)instances->pdata[place] < object)
        place++;
    g_ptr_array_insert(instances, (gint)place, object);
    object->known[hearing->who] = class;
    object->name = referee_names_in(hearing->call);
    referee_associate(hearing->call, &object->parts[hearing->who], false);
    referee_take_default_orders(hearing->player, object, class, declared->published);
    referee_take_default_transportations(hearing->player, object, class, declared->published);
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
            referee_delete(hearing, object, false);
        if (!(part->dormant & PRIVILEGE)) { /* only the deleter may still get them back */
            part->owned |= part->dormant;
            part->dormant = 0;
        }
        referee_lose(object, hearing->who, part->owned);
        if (object->known[hearing->who])
            referee_forget(object, hearing->who);
        memset(part->associated, 0, sizeof part->associated);
    }
    for (guint i = 0; i < referee->messages->len; i++)
        ((struct message *)referee->messages->pdata[i])->receipts[hearing->who].owed_notice = false;
    referee_leave_points(referee, hearing->who);
    *hearing->player = (struct player){0};
}

static void join(struct hearing *hearing)
{
    if (!ground(hearing, hearing->player->joined, "FederateAlreadyExecutionMember"))
        referee_reset_switches(hearing->referee, hearing->who);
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

static const struct service services[] = {
    {"join", join}, {"resign", resign}, {"later", start_later}, {"register", register_instance}, {0}};

void referee_take_call(struct referee *referee, int who, const struct line *call)
{
    static const struct service *const tables[] = {services,
                                                   referee_time_services,
                                                   referee_ownership_services,
                                                   referee_point_services,
                                                   referee_name_services,
                                                   referee_declaration_services,
                                                   referee_message_services,
                                                   referee_region_services,
                                                   referee_scope_services,
                                                   referee_switch_services,
                                                   referee_transportation_services};
    struct hearing hearing = {referee, who, &referee->players[who], call};
    bool is_for_outsiders = is(call->verb, "join") || is(call->verb, "later");
    if (!ground(&hearing, !hearing.player->joined && !is_for_outsiders, "FederateNotExecutionMember"))
        for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
            for (const struct service *service = tables[i]; service->verb; service++)
                if (is(call->verb, service->verb))
                    service->judge(&hearing);
    expect_answer(&hearing, hearing.has_grounds ? hearing.is_justified : !is_exception(call->answer));
}
