/* Reading the referee's books, and what its parts offer one another. A part's `take` returns whether the callback was
 * for it, and its `settle` is called when nothing more happens at the present. */
#ifndef TESTS_HLA_REFEREE_PARTS_H
#define TESTS_HLA_REFEREE_PARTS_H

#include "tests/hla/referee_books.h"

/* A loop over the indexes in a set. */
#define EACH_MEMBER(index, members) \
    for (unsigned(index) = next_member(members, 0); (index) < MEMBER_LIMIT; (index) = next_member(members, (index) + 1))

static inline void demand(struct referee *referee, bool condition, const char *fault)
{
    if (!condition && !referee->fault)
        referee->fault = fault;
}

/* Like demand, for a fault that concerns a federate and these attributes of an instance. */
void referee_demand_none(struct referee *referee, member_set members, const char *fault, int who,
                         const struct object *object);

static inline unsigned next_member(member_set members, unsigned least)
{
    members &= ~(member_set)0 << least;
    uint64_t low = (uint64_t)members, high = (uint64_t)(members >> 64);
    return (unsigned)(low ? __builtin_ctzll(low) : high ? 64 + __builtin_ctzll(high) : MEMBER_LIMIT);
}

static inline member_set members_among(const struct line *line, size_t first, size_t count)
{
    member_set members = 0;
    for (size_t i = first; i < first + count; i++)
        members |= (member_set)1 << line->members[i]->index;
    return members;
}

static inline member_set members_of(const struct line *line)
{
    return members_among(line, 0, line->count);
}

static inline bool descends_from(const fom_class *class, const fom_class *ancestor)
{
    while (class && class != ancestor)
        class = class->parent;
    return class != NULL;
}

static inline struct object *object_named(struct referee *referee, const char *name)
{
    g_assert(name);
    return &referee->objects[*name - 'A'][strtoul(name + 1, NULL, 10)];
}

static inline member_set subscribed(const struct player *player, const fom_class *class)
{
    return class ? player->declared[class->kind][class->handle].subscribed : 0;
}

static inline const fom_class *nearest_subscribed(const struct player *player, const fom_class *class)
{
    while (class && !subscribed(player, class))
        class = class->parent;
    return class;
}

/* The time that a regulating federate has promised to send nothing before. */
static inline double promise_of(const struct player *player)
{
    return (player->advancing ? player->requested : player->time) + player->lookahead;
}

static inline bool may_send_for(const struct player *player, double time)
{
    bool closing = player->advancing && !player->available && time == player->requested;
    return time >= promise_of(player) && !closing && !(player->closed && time == player->time);
}

/* No timestamp that the federate may send is earlier than this by a step of either time type. */
static inline double earliest_stamp(const struct player *player)
{
    return promise_of(player) + (may_send_for(player, promise_of(player)) ? 1e-9 : 1);
}

static inline bool is_in_the_past_of(const struct player *player, double time)
{
    return time < player->heard || (time == player->heard && player->has_all);
}

static inline member_set published(const struct player *player, const fom_class *class)
{
    return class ? player->declared[class->kind][class->handle].published : 0;
}

/* Plainly, or to be directed at some class. */
static inline bool publishes_somehow(const struct player *player, const fom_class *class)
{
    member_set directs = 0;
    for (size_t i = 0; i < CLASS_LIMIT; i++)
        directs |= player->declared[FOM_OBJECT][i].directs;
    return published(player, class) || directs >> class->handle & 1;
}

/* referee_ownership.c */
member_set referee_owned_by_any(const struct object *object);
member_set referee_claimed_by_any(const struct object *object);
void referee_lose(struct object *object, int who, member_set members);
void referee_forget(struct object *object, int who);
void referee_restore(struct referee *referee, struct object *object, int who);
void referee_settle_ownership(struct referee *referee, struct object *object);

/* referee_claims.c */
bool referee_take_ownership_callback(struct referee *referee, int who, const struct line *callback);

/* referee_names.c */
unsigned referee_names_in(const struct line *line);
bool referee_take_name_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_names(struct referee *referee);

/* referee_points.c */
void referee_leave_points(struct referee *referee, int who);
bool referee_take_point_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_points(struct referee *referee);

/* referee_regions.c */
struct box referee_realize(const struct extent *extent, unsigned index); /* with the defaults for that member */
member_set referee_overlap(const struct extent *one, const struct extent *other); /* their members that overlap */
void referee_write_box(const struct box *box, char *text);

/* Where those members lie for that federate, whether or not it owns them. Fills in at most ACTOR_REGIONS. */
size_t referee_extents(const struct referee *referee, const struct object *object, int who, member_set members,
                       struct extent *extents);

/* referee_declarations.c */
member_set referee_matched(const struct player *player, const fom_class *class, const struct extent *extent);
double referee_rate(const struct player *player, const fom_class *class, unsigned index);
double referee_rate_named(const char *name); /* 0 if there is none */

/* referee_scope.c. Scope is as it would be if the federate knew the instance as that class. */
member_set referee_scope(const struct referee *referee, const struct object *object, int who, const fom_class *class);
member_set referee_scope_lately(const struct referee *referee, const struct object *object, int who,
                                const fom_class *class);
void referee_watch_scope(struct referee *referee); /* after whatever may change it */
bool referee_take_scope_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_scope(struct referee *referee);

/* referee_relevance.c */
void referee_reset_switches(struct referee *referee, int who);
member_set referee_active_lately(const struct referee *referee, int but, const fom_class *class);
bool referee_take_relevance_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_relevance(struct referee *referee);

/* referee_transportations.c */
hla_transportation referee_transportation(const struct transportations *chosen, const fom_class *class, unsigned index);
void referee_take_default_orders(const struct player *player, struct object *object, const fom_class *known,
                                 member_set members);
void referee_take_default_transportations(const struct player *player, struct object *object, const fom_class *known,
                                          member_set members);
bool referee_take_transportation_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_transportations(struct referee *referee);

/* referee_contents.c: what the federate would be sure to get of a message now, and whether it got the right thing. */
member_set referee_interest(const struct referee *referee, int who, const struct message *message);
member_set referee_check_content(struct referee *referee, int who, const struct message *message,
                                 const struct line *callback);

void referee_take_call(struct referee *referee, int who, const struct line *call);
void referee_take_callback(struct referee *referee, int who, const struct line *callback);

#endif
