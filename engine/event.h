/* An event, as the pending set, the journal and the network hold it: by value. */
#ifndef ENGINE_EVENT_H
#define ENGINE_EVENT_H

#include "engine/payload.h"
#include "gvt/position.h"

enum event_flag {
    EVENT_PAYLOAD = 1 << 0,   /* it holds a reference to `payload` */
    EVENT_MULTICAST = 1 << 1, /* one delivery of the `struct multicast` in its payload */
    EVENT_HOLD = 1 << 2,      /* it never runs, and nothing after it commits until it is cancelled */
    EVENT_FAILURE = 1 << 3,   /* a hold that ends the run; its data is the message */
    EVENT_STOPS = EVENT_HOLD | EVENT_FAILURE,

    EVENT_VOID = 1 << 4,       /* it was passed over as cancelled, which a rollback may change */
    EVENT_IN_HISTORY = 1 << 5, /* the LP's state was not copied for it */
    EVENT_REVERSIBLE = 1 << 6, /* the model's reverse handler can undo it */
    EVENT_UNSAVED = 1 << 7,    /* it was safe, so only the end of the run can undo it, and then not the state */
    EVENT_COMPARED = 1 << 8,   /* what it changed of the state was logged after it */
    EVENT_JOURNAL_FLAGS = EVENT_COMPARED | EVENT_VOID | EVENT_IN_HISTORY | EVENT_REVERSIBLE | EVENT_UNSAVED,
};

enum { EVENT_INLINE_BYTES = 8 };

struct event {
    struct position at;
    uint32_t receiver; /* the LP's slot on this rank; on the network, its id */
    uint16_t kind;
    uint16_t flags;
    union {
        struct {
            uint32_t size;
            uint32_t incarnation; /* tells it from an event sent at the same position before a rollback */
        };
        struct {
            uint32_t member, generation; /* of a multicast: the membership that it is delivered for */
        };
    };
    union {
        uint64_t bytes;
        struct payload *payload;
    };
};

/* The receivers of a multicast share a position. On one rank, slots have the order of ids. */
static inline bool event_before(const struct event *a, const struct event *b)
{
    if (G_LIKELY(a->at.time != b->at.time))
        return a->at.time < b->at.time;
    return a->at.tie != b->at.tie         ? a->at.tie < b->at.tie
           : a->at.serial != b->at.serial ? a->at.serial < b->at.serial
                                          : a->receiver < b->receiver;
}

/* A delivery that has run needs no reference in the journal, since its group keeps the multicast for as long as it can
 * be undone. So committing does not have to fetch the payload again. */
static inline bool event_is_kept_by_group(const struct event *event)
{
    return (event->flags & (EVENT_MULTICAST | EVENT_VOID)) == EVENT_MULTICAST;
}

static inline void event_release(struct payloads *payloads, const struct event *event)
{
    if (event->flags & EVENT_PAYLOAD)
        payload_release(payloads, event->payload);
}

#endif
