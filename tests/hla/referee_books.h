/* What the referee knows. */
#ifndef TESTS_HLA_REFEREE_BOOKS_H
#define TESTS_HLA_REFEREE_BOOKS_H

#include "tests/hla/improviser.h"

#include <glib.h>

/* Attributes or parameters, by their index in the class. An interaction class or a removal counts as bit 0. */
typedef unsigned __int128 member_set;
#define PRIVILEGE ((member_set)1)

enum { CLASS_LIMIT = 128, MEMBER_LIMIT = 80, SUBSCRIPTION_LIMIT = 256, INSTANCE_LIMIT = MOST_CALLS + 2 };
enum state { OFF, PENDING, ON };

enum switch_bit { CLASS_ADVICE = 1, INTERACTION_ADVICE = 2, ATTRIBUTE_ADVICE = 4, SCOPE_ADVICE = 8, CONVEYS = 16 };

#define DIMENSION_LETTERS "txyz"
enum { DIMENSIONS = sizeof DIMENSION_LETTERS - 1 };

/* A region's ranges. Each commit makes a new one, which never changes. NULL stands for the default region. */
struct box {
    unsigned dimensions; /* a set of places in DIMENSION_LETTERS */
    hla_range ranges[DIMENSIONS];
};

struct region {
    bool exists;
    struct box draft;
    const struct box *committed;
};

struct subscription {
    const fom_class *class;
    unsigned region; /* 0 for a plain one */
    bool is_active;
    member_set members;
};

/* Transportations, for each attribute or for an interaction class as a whole. 0 is the FOM's. */
struct transportations {
    uint8_t of[MEMBER_LIMIT];
};

struct declaration {
    member_set published, subscribed, active;
    member_set reordered; /* from the FOM's order: an interaction class, or the defaults of attributes */
    struct transportations transportations, changing;
    float rates[MEMBER_LIMIT];            /* INFINITY for no limit */
    bool is_relevant;                     /* as it has been told */
    member_set directs, hears, overhears; /* interaction classes, by their handles */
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
    struct subscription subscriptions[SUBSCRIPTION_LIMIT];
    size_t subscription_count;
    struct region regions[ACTOR_REGIONS];
    unsigned switches;
    unsigned queries; /* about the transportations of interaction classes, yet to be answered */
};

/* One federate's part in an instance's ownership. */
struct part {
    member_set owned;
    member_set dormant; /* owned when it lost the instance to a deletion */
    member_set asked, tried, cancelling, queried;
    member_set divesting, confirmable;
    member_set to_provide, to_provide_unless_moved;
    member_set told;     /* it has been asked to release them */
    member_set offered;  /* it needs no offer of them */
    member_set lately;   /* owned or asked for at some point of the present */
    member_set acquired; /* at the present */
    const fom_class *last_known;
    member_set associated[ACTOR_REGIONS];
    member_set in_scope;         /* as it has been told */
    member_set had_in_scope;     /* in truth, when the present began */
    member_set was_in, was_out;  /* of scope, at some point of the present */
    double needed[MEMBER_LIMIT]; /* the rate that it has been told to update at, or 0 */
    struct transportations changing;
    unsigned transportation_queries;
    member_set reflected, limited; /* they have been reflected by best effort; the last time was under a rate */
    double reflected_at[MEMBER_LIMIT];
};

struct object {
    const fom_class *class; /* NULL until it is registered */
    const fom_class *known[MOST_ACTORS];
    struct part parts[MOST_ACTORS];
    member_set stamped, on_offer;
    member_set withdrawn, free; /* at some point of the present: a claim was given up, or nobody owned them */
    member_set unheard; /* at the present, a claim of them may have been granted to a federate that then forgot it */
    member_set passing; /* handed over, and yet to be acquired */
    member_set stirred, provided; /* at the present: they have come to lie somewhere new; an update was asked for */
    struct transportations transportations, carried_lately; /* the latter has a set of them for each attribute */
    bool is_deleted;
    unsigned name; /* a set of one chosen name, or none */
    struct message *deletion;
};

struct receipt {
    member_set due, delivered;
    bool may_be_early; /* the receiver has been unconstrained since the sending */
    bool owed_notice;
};

/* The part of a message that has one transportation and one set of regions. */
struct share {
    member_set members;
    hla_transportation transportation;
    const struct box *boxes[ACTOR_REGIONS];
    size_t box_count;                   /* the default region counts */
    unsigned dimensions[ACTOR_REGIONS]; /* of each box, once it has its default ranges */
};

struct message {
    int sender;
    unsigned tag;
    const fom_class *class; /* of an interaction */
    struct object *object;  /* an interaction that has one is directed */
    struct share shares[LINE_MEMBERS];
    size_t share_count;
    double sent_at;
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

/* Where some attributes lie, or where an update of them is asked for. */
struct extent {
    const struct object *object; /* NULL in a request for a class */
    const fom_class *class;
    int who;
    member_set members;
    const struct box *box;
};

/* What a federate has done at some point of the present, or had in force. It outlasts resigning. */
struct lately {
    bool is_stirred; /* it has changed what it could hear of */
    member_set active[2][CLASS_LIMIT], passive[CLASS_LIMIT];
    unsigned queries;             /* about transportations, less the answers */
    uint8_t carried[CLASS_LIMIT]; /* a set of transportations for each interaction class */
};

struct referee {
    unsigned features;
    GPtrArray *boxes;
    GArray *extents, *requests; /* at some point of the present */
    struct lately lately[MOST_ACTORS];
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
    char topic[LINE_BYTES]; /* what a fault is about, where no line shows that */
};

#endif
