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

struct event_entry {
    struct entry entry;
    struct event event;
    char saved[]; /* the LP's core and state before it */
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
