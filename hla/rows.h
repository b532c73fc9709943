/* The rows of a federate's tables. A set is kept as bits, in words of 64: for an attribute the bit of its index in the
 * class, and for an interaction class that of its handle. */
#ifndef HLA_ROWS_H
#define HLA_ROWS_H

#include "engine/layer.h"

enum row_type {
    /* In `books`, by: */
    ROW_OBJECT_CLASS = 1, /* class and word: attributes, by enum declaration */
    ROW_INTERACTIONS,     /* enum declaration and word: interaction classes, by enum holding */
    ROW_INSTANCE,         /* instance: by enum acquaintance */
    ROW_NEIGHBOURS,       /* instance / WORD_BITS: a class, and some of the instances that are known as it */
    ROW_OWNED,            /* instance and word: attributes, by enum holding */
    ROW_GROUP,            /* group: nothing */
    ROW_REGISTRAR,        /* class: nothing; the federate listens for inquiries about it */
    ROW_POINTS,           /* nothing: the synchronization points that have been announced to the federate */
    ROW_GATHERED,         /* nothing: while a flush request gathers, its messages and its grant so far */
    ROW_SEEKING,          /* instance: the ticket of the question to its home whether it still exists, and its class */
    ROW_MEMBER,           /* nothing: see lifecycle/lifecycle.h */

    ROW_SUBSCRIPTION,   /* class and topic_word: what ROW_OBJECT_CLASS does not say; see subscriptions.c */
    ROW_RATE,           /* class and attribute index: see rates.h */
    ROW_REFLECTED,      /* instance and attribute index: from when on a rate lets it be reflected again */
    ROW_DEFAULTS,       /* class and attribute index: see delivery_types.c */
    ROW_TRANSPORTATION, /* instance and attribute index, or interaction class and 0: see delivery_types.c */
    ROW_DIRECTED,       /* object class, or 0 for all, and interaction class: see directed.c */
    ROW_SCOPE,          /* instance and word: see advisories/scope.c */
    ROW_INTEREST,       /* class and topic_word: see advisories/classes.c */
    ROW_ADVISED,        /* class and kind: nothing; the federate has been told that it is relevant */
    ROW_REGION,         /* region: it */
    ROW_USES,           /* class and enum role: a list of uses of regions */
    ROW_ASSOCIATIONS,   /* instance: a list of uses of regions */
    ROW_CELL,           /* a cell of regions/grid.c: a list of uses of regions */

    ROW_WATCH,   /* see management/watch.h */
    ROW_TALLY,   /* see management/counts.c */
    ROW_TALLIED, /* instance: likewise */

    /* Lists of stakes, by instance and word: */
    ROW_ASKED,       /* the federate's own claims; marked while it cancels them */
    ROW_WANTED,      /* others' claims to what it owns; marked once it has been asked to release */
    ROW_DIVESTING,   /* what it negotiates; marked while it may confirm */
    ROW_OFFERS_SEEN, /* the last offer of each attribute that it was told of */
    ROW_NEEDED,      /* what it has told the home that it needs, at each rate */
    ROW_TURNED_ON,   /* what it has been told to update, at each rate */

    /* Lists of names: */
    ROW_RESERVED,  /* by the name: whether the federate has been told */
    ROW_RESERVING, /* by a call's ticket: the outcomes so far */

    /* From here on, the rows in `books` outlast resigning. */
    ROW_LASTING,
    ROW_COUNTS = ROW_LASTING, /* enum count: that count */
    ROW_CONNECTION,           /* nothing: see lifecycle/connection.c */
    ROW_SAVING,               /* enum saving_row: see saving/saving.h */
    ROW_HOSTED_POINTS,        /* nothing: the points whose home this is */
    ROW_TOLD_POINTS,          /* nothing: the points that it is a teller for */
    ROW_NAMES,                /* names, by the name: an instance that has it */
    ROW_NAME_OF,              /* instance: its entry there */
    ROW_NAME_HOLDERS,         /* names whose home this is, by the name: who last got it */
    ROW_HOME,                 /* instance: see ownership/home.c */
    ROW_HOLDERS,              /* stakes: who has been granted what */
    ROW_CLAIMS,               /* stakes: open claims; marked while they are being cancelled */
    ROW_OFFERS,               /* stakes: what has been divested, or is being negotiated */
    ROW_NEEDS,                /* stakes: what subscribers need, at each rate; `marked` counts them */
    ROW_SUBSCRIBERS,          /* class and topic_word, at the class's home: see advisories/classes.c */

    /* In `recent`, which has the timestamp first, by: */
    ROW_HEARD,               /* a message's number and sender: an enum hearing, if it came before its timestamp */
    ROW_RETRACTED,           /* a message's number: nothing */
    ROW_DELETED,             /* a deletion's number and sender: the instance, or 0 once it is back */
    ROW_DELETED_INSTANCE,    /* instance and enum acquaintance: what ROW_INSTANCE held */
    ROW_DELETED_ASSOCIATION, /* instance and a count: a word of what it was */
    ROW_DELETED_OWNERSHIP    /* instance, word and enum holding: what ROW_OWNED held */
};

enum acquaintance { KNOWN_AS, REGISTERED_AS };
enum count { TICKETS, UNSWEPT_DELETIONS, UNSWEPT_NAMES, REGIONS };

/* Beside the class in REGISTERED_AS: the federate registered the instance, and has no record of it as its home. */
#define IS_PRIVATE (UINT64_C(1) << 32)
/* Also there: see advisories/scope.c. */
#define IS_WHOLLY_IN_SCOPE (UINT64_C(1) << 33)

enum declaration { PUBLISHED, SUBSCRIBED };
enum holding { HELD, IN_TIMESTAMP_ORDER };
enum { ROW_TYPE_BITS = 8, WORD_BITS = 64 };

/* HLAprivilegeToDeleteObject is the first attribute of every class. */
#define DELETE_PRIVILEGE UINT64_C(1)

static inline struct key row_key(enum row_type type, uint64_t id, uint64_t detail)
{
    return (struct key){.id = id, .kind = type | detail << ROW_TYPE_BITS};
}

static inline enum row_type row_type_of(const struct row *row)
{
    return row->key.kind % (1 << ROW_TYPE_BITS);
}

#endif
