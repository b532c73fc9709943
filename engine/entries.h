/* What the engine writes in the journal. An event's entry comes first, and those of its acts follow. */
#ifndef ENGINE_ENTRIES_H
#define ENGINE_ENTRIES_H

#include "engine/group.h"
#include "engine/output/output.h"
#include "engine/results/results.h"

enum {
    ENTRY_EVENT = ENTRY_FIRST_USER_TYPE,
    ENTRY_UNDONE_EVENT,
    ENTRY_HISTORY,
    ENTRY_EXTENT,
    ENTRY_WEIGHT,
    ENTRY_SEND,
    ENTRY_CANCEL,
    ENTRY_MULTICAST,
    ENTRY_RETRACT,
    ENTRY_JOIN,
    ENTRY_LEAVE,
    ENTRY_OUTPUT,
    ENTRY_RESULT,
    ENTRY_LINK,
};

/* Whether committing an act's entry has anything to do. */
static inline bool entry_has_effect(uint32_t type)
{
    return 1U << type &
           (1U << ENTRY_HISTORY | 1U << ENTRY_WEIGHT | 1U << ENTRY_LEAVE | 1U << ENTRY_RESULT | 1U << ENTRY_LINK);
}

struct event_entry {
    struct entry entry;
    struct event event;
    char saved[]; /* the LP's core and state before it */
};

/* The entries of one batch, whose events are in order. If none has an effect, and the last event commits, all can be
 * dropped unread. */
struct stretch {
    struct journal_place end;
    uint64_t events;                      /* that the journal had ever been given by then */
    const struct event_entry *last_event; /* NULL if it must be read */
};

struct stretches {
    const struct event_entry *last_event; /* these two are of the batch that is running */
    bool has_effects;
    uint32_t oldest;
    uint64_t dropped_events;
    VECTOR(struct stretch) all;
};

/* That of the event which made `entry`. */
static inline struct event_entry *event_entry_of(struct entry *entry)
{
    while (entry->type != ENTRY_EVENT)
        entry = entry->previous;
    return (struct event_entry *)entry;
}

/* The event began a new history, or ended one. The old one is needed until it commits. */
struct history_entry {
    struct entry entry;
    struct history *replaced;
};

/* The event began a large extent of a heap. Undoing it gives the pages back, in case the event had run wild. */
struct extent_entry {
    struct entry entry;
    struct span extent;
};

/* The event sent a large payload, which takes memory on some rank. */
struct weight_entry {
    struct entry entry;
    size_t bytes;
};

/* Identifies an event that was sent to one LP. It is also the body of an anti-message. */
struct sent_event {
    struct position at;
    fw_id receiver;
    uint32_t incarnation;
};

struct send_entry {
    struct entry entry;
    struct sent_event sent;
};

struct cancel_entry {
    struct entry entry;
    struct position timer;
};

/* For ENTRY_MULTICAST and ENTRY_RETRACT. The group keeps the multicast for as long as they can be undone. */
struct multicast_entry {
    struct entry entry;
    struct group *group;
    struct multicast *multicast;
};

struct member_entry {
    struct entry entry;
    uint32_t member;
};

struct output_entry {
    struct entry entry;
    struct passage *passage;
};

struct link_entry {
    struct entry entry;
    fw_id from, to;
};

struct result_entry {
    struct entry entry;
    struct result *result;
    struct sample sample;
};

#endif
