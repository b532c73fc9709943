/* Chosen names: each has at most one holder, and names at most one instance. */
#include "tests/hla/referee_hearing.h"

unsigned referee_names_in(const struct line *line)
{
    unsigned names = 0;
    for (const char *letter = line->name; letter && *letter; letter++)
        names |= *letter == ',' ? 0 : 1U << (*letter - 'K');
    return names;
}

/* A deleted instance lingers while its deletion can be retracted, or its registrar has yet to hear of it. */
static unsigned names_of_instances(const struct referee *referee, bool with_lingering)
{
    unsigned names = 0;
    for (guint i = 0; i < referee->instances->len; i++) {
        const struct object *object = referee->instances->pdata[i];
        long registrar = (object - referee->objects[0]) / INSTANCE_LIMIT;
        bool lingers = object->is_deleted && (object->known[registrar] ||
                                              (object->deletion->stamped && object->deletion->time > referee->present));
        if (!object->is_deleted || (with_lingering && lingers))
            names |= object->name;
    }
    return names;
}

static unsigned reserved_by_any(const struct referee *referee)
{
    unsigned names = 0;
    for (int who = 0; who < MOST_ACTORS; who++)
        names |= referee->players[who].reserved;
    return names;
}

void referee_check_name(struct hearing *hearing)
{
    const char *in_use = "ObjectInstanceNameInUse";
    unsigned name = referee_names_in(hearing->call);
    ground(hearing, name & ~hearing->player->reserved, "ObjectInstanceNameNotReserved");
    ground(hearing, name & names_of_instances(hearing->referee, true), in_use);
    ground(hearing, name & hearing->referee->named_lately && is(hearing->call->answer, in_use), in_use);
    hearing->referee->named_lately |= is_allowed(hearing) ? name : 0;
}

static void reserve(struct hearing *hearing)
{
    unsigned names = referee_names_in(hearing->call);
    hearing->player->reserving += (unsigned)__builtin_popcount(names);
    hearing->referee->busy_names |= names & hearing->referee->wanted_names;
    hearing->referee->wanted_names |= names;
}

static void release(struct hearing *hearing)
{
    if (!ground(hearing, referee_names_in(hearing->call) & ~hearing->player->reserved, "ObjectInstanceNameNotReserved"))
        hearing->player->reserved &= ~referee_names_in(hearing->call);
}

const struct service referee_name_services[] = {{"reserve", reserve}, {"release", release}, {0}};

bool referee_take_name_callback(struct referee *referee, int who, const struct line *callback)
{
    struct player *player = &referee->players[who];
    unsigned names = referee_names_in(callback);
    if (is(callback->verb, "won")) {
        demand(referee, !(names & (reserved_by_any(referee) | names_of_instances(referee, false))),
               "a name was given twice");
        player->reserved |= names;
    } else if (is(callback->verb, "lost")) {
        demand(referee, !(names & ~referee->busy_names), "a free name was refused");
    } else {
        return false;
    }
    player->reserving -= MIN(player->reserving, (unsigned)__builtin_popcount(names));
    return true;
}

void referee_settle_names(struct referee *referee)
{
    for (int who = 0; who < MOST_ACTORS; who++)
        demand(referee, !referee->players[who].reserving, "a reservation was not answered");
    referee->named_lately = names_of_instances(referee, true);
    referee->busy_names = reserved_by_any(referee) | referee->named_lately;
    referee->wanted_names = 0;
}
