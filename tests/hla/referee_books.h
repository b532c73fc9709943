/* What the referee knows, shared by its parts. */
#ifndef TESTS_HLA_REFEREE_BOOKS_H
#define TESTS_HLA_REFEREE_BOOKS_H

#include "tests/hla/improviser.h"

#include <glib.h>

/* Attributes or parameters, by their index in the class. An interaction class or a removal counts as bit 0. */
typedef unsigned __int128 member_set;
#define PRIVILEGE ((member_set)1)

enum { CLASS_LIMIT = 128, INSTANCE_LIMIT = MOST_CALLS + 2 };
enum state { OFF, PENDING, ON };

struct declaration {
    member_set published, subscribed;
    bool reordered; /* an interaction class, from the FOM's order */
};

struct player {
    bool joined, asynchronous;
    enum state regulation, constraint;
    double time, lookahead, wanted_lookahead;
    unsigned reserved, reserving; /* a set of the names K, L and M, and a count of those yet to be answered */
    double lits;                  /* the last answer */
    double start;                 /* when it is to start again, or 0 */
    bool closed;                  /* a grant rules out sending for `time` */
    double heard;                 /* the latest timestamp delivered or granted */
    bool has_all;                 /* nothing more may come for `heard` */
    bool advancing, available, next_message, flushing;
    double requested, grant;
    const struct message *last_delivered; /* in the callback before */
    struct declaration declared[2][CLASS_LIMIT];
};

/* One federate's part in an instance's ownership. */
struct part {
    member_set owned;
    member_set dormant; /* owned when it lost the instance to a deletion */
    member_set asked, tried, cancelling, queried;
    member_set divesting, confirmable;
    member_set to_provide;
    member_set told;    /* it has been asked to release them */
    member_set offered; /* it needs no offer of them */
    member_set lately;  /* owned or asked for at some point of the present */
    const fom_class *last_known;
};

struct object {
    const fom_class *class; /* NULL until it is registered */
    const fom_class *known[MOST_ACTORS];
    struct part parts[MOST_ACTORS];
    member_set ever_owned, stamped, on_offer;
    member_set withdrawn, free; /* at some point of the present: a claim was given up, or nobody owned them */
    bool is_deleted;
    unsigned name; /* a set of one chosen name, or none */
    struct message *deletion;
};

struct receipt {
    member_set due, delivered;
    bool may_be_early; /* the receiver has been unconstrained since the sending */
    bool owed_notice;
};

struct message {
    int sender;
    unsigned tag;
    const fom_class *class; /* of an interaction */
    struct object *object;
    bool deletes, stamped, has_time, retracted;
    member_set members;
    double time;
    struct receipt receipts[MOST_ACTORS];
};

/* A synchronization label. The sets have a bit for each federate. */
struct label {
    unsigned announced, achieved, failed; /* among those who are in the point now */
    unsigned failed_lately;               /* at some point of the present, or of the open point */
    unsigned invited;                     /* those that it could be announced to */
    unsigned asked[MOST_ACTORS];          /* registrations that are yet to be answered */
    unsigned registrations;               /* at the present */
    bool was_open, is_for_all;
};

struct referee {
    struct label labels[3]; /* x, y and z */
    unsigned absent_lately; /* those who were not joined at some point of the present */
    int actors;
    /* Names that, at some point of the present, were held or contested, were asked for, and were in use. */
    unsigned busy_names, wanted_names, named_lately;
    double present, galt; /* the latter as it was last answered */
    struct player players[MOST_ACTORS];
    struct object objects[MOST_ACTORS][INSTANCE_LIMIT];
    GPtrArray *instances;                 /* the objects that have been registered, in the order of their handles */
    GPtrArray *messages;                  /* in the order sent */
    struct message *tagged[TAG_LIMIT][2]; /* by whether it was sent in timestamp order */
    const char *fault;
};

static inline void demand(struct referee *referee, bool condition, const char *fault)
{
    if (!condition && !referee->fault)
        referee->fault = fault;
}

static inline member_set members_of(const struct line *line)
{
    member_set members = 0;
    for (size_t i = 0; i < line->count; i++)
        members |= (member_set)1 << line->members[i]->index;
    return members;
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

/* referee_ownership.c */
member_set referee_owned_by_any(const struct object *object);
void referee_lose(struct object *object, int who, member_set members);
void referee_forget(struct object *object, int who);
void referee_restore(struct referee *referee, struct object *object, int who);
bool referee_take_ownership_callback(struct referee *referee, int who, const struct line *callback);

/* Call when nothing more happens at the present. */
void referee_settle_ownership(struct referee *referee, struct object *object);

/* referee_names.c */
unsigned referee_names_in(const struct line *line);
bool referee_take_name_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_names(struct referee *referee);

/* referee_points.c */
void referee_leave_points(struct referee *referee, int who);
bool referee_take_point_callback(struct referee *referee, int who, const struct line *callback);
void referee_settle_points(struct referee *referee);

void referee_take_call(struct referee *referee, int who, const struct line *call);
void referee_take_callback(struct referee *referee, int who, const struct line *callback);

#endif
