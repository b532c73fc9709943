/* A federate: an LP whose state starts with the RTI's.
 *
 * The small struct here is saved with the model's state. The tables and queues that it points to live in the layer's
 * logged heap, and are never copied. */
#ifndef HLA_FEDERATE_H
#define HLA_FEDERATE_H

#include "hla/federation.h"
#include "hla/loop.h"
#include "hla/management/calls.h"
#include "hla/status.h"

/* The kinds of a federate's events. */
enum {
    EVENT_UPDATE,
    EVENT_INTERACTION,
    EVENT_DELETION,
    EVENT_REGISTRATIONS,
    EVENT_INQUIRY, /* from a late subscriber, for the instances of a class */
    EVENT_REGIONAL_INQUIRY,
    EVENT_RETRACTION,
    EVENT_OWNERSHIP,
    EVENT_SYNCHRONIZATION,
    EVENT_NAME,
    EVENT_LIFECYCLE,
    EVENT_SAVING,
    EVENT_MANAGEMENT,
    EVENT_FROM_RTI,  /* an update, an interaction or a deletion of the management object model */
    EVENT_GATHERING, /* the two wake-ups of a flush request */
    EVENT_GATHERED,
    EVENT_START,     /* its timer is the `deadline`, which a federate that is not joined has no other use for */
    EVENT_DEADLINE,  /* the three wake-ups only make the federate look at what it is waiting for */
    EVENT_WAKE_NEXT, /* at the next depth */
    EVENT_WAKE_LATE, /* in the late stage of the present */
    EVENT_RELEASE,   /* the federation is held, so an unconstrained federate is granted ahead of it */
    EVENT_HOLD_TIME,
};

enum request {
    REQUEST_NONE = 0,
    REQUEST_OPEN = 1 << 0,
    REQUEST_AVAILABLE = 1 << 1,
    REQUEST_NEXT_MESSAGE = 1 << 2,
    REQUEST_FLUSH = 1 << 3,       /* of a federate that was constrained when it asked; comes with the other three */
    REQUEST_FLUSH_GRANT = 1 << 4, /* of any federate that asked for a flush */
};

enum mode { MODE_OFF, MODE_PENDING, MODE_ON };

/* What a federate has made use of since it joined, and the common paths must therefore look for. */
enum habit {
    HABIT_REGIONS = 1 << 0,
    HABIT_RATES = 1 << 1,
    HABIT_DELIVERY_TYPES = 1 << 2, /* transportations or default orders of its own */
    HABIT_DIRECTED = 1 << 3,
    HABIT_INSTANCE_BOXES = 1 << 4, /* see routes_follow_instance */
    HABIT_OWNS_REGIONAL = 1 << 5,  /* attributes that have dimensions, or regions */
    HABIT_CONVEYING = 1 << 6,      /* only during a callback that has regions */
};

struct queued;

struct federate {
    _Alignas(16) fw_time time;
    fw_time lookahead, wanted_lookahead;
    fw_time requested;
    fw_time grant; /* what the open request will be granted, unless an earlier message lowers it */
    fw_timer deadline, hold;

    struct table books;       /* declarations, instances and groups: see rows.h */
    struct table recent;      /* what must be remembered until some timestamp has passed */
    struct queued *queues[2]; /* by received order: the last of a ring */
    uint32_t registered;      /* instances so far */

    uint16_t switches; /* a bit for each that is not as the FOM has it */
    uint8_t habits;
    uint8_t watching; /* see management/calls.h */
    uint8_t request;
    uint8_t regulation, constraint; /* enum mode */
    bool joined, asynchronous;
    bool may_call; /* it is joined, and is not being saved or restored */
    bool timed;    /* it gets timestamp-order messages at their timestamps, not when they are sent */
    bool closed;   /* its last grant rules out any send for its own time */
    bool next_wake_is_set, late_wake_is_set;
    bool has_edited_books; /* since a main loop last cleared this */
};

extern const struct layer federate_layer;
fw_lp_type federate_lp_type(const hla_federate_type *type);

static inline struct federate *federate_of(const fw_lp *lp)
{
    return (struct federate *)lp->state - 1;
}

static inline const hla_federate_type *federate_type_of(const fw_lp *lp)
{
    return &((const struct federate_set *)layer_context(lp))->type;
}

/* Gives the federate the callback `name`, with the arguments after `lp`. Every callback of the standard goes through
 * here. The federate may call any service before this is over. */
#define CALL_BACK(lp, name, ...)                                         \
    do {                                                                 \
        const hla_federate_type *called_type = federate_type_of(lp);     \
        if (G_UNLIKELY(federate_of(lp)->watching) && calls_witness.name) \
            calls_witness.name(lp, ##__VA_ARGS__);                       \
        if (G_LIKELY(!called_type->main_loop)) {                         \
            if (called_type->name)                                       \
                called_type->name(lp, ##__VA_ARGS__);                    \
        } else if (loop_before_callback(lp)) {                           \
            if (called_type->name)                                       \
                called_type->name(lp, ##__VA_ARGS__);                    \
            loop_after_callback(lp);                                     \
        }                                                                \
    } while (0)

static inline hla_federation *federation_of(const fw_lp *lp)
{
    return ((const struct federate_set *)layer_context(lp))->federation;
}

static inline const fom_class *class_at(const fw_lp *lp, fom_kind kind, fom_handle handle)
{
    return fom_class_at(federation_of(lp)->fom, kind, handle);
}

static inline const struct space *space_of(const fw_lp *lp, const fom_class *class)
{
    return facts_space(&federation_of(lp)->facts, class);
}

/* Whether regions can be used with the class. */
static inline bool is_regional(const fw_lp *lp, const fom_class *class)
{
    return space_of(lp, class)->count > 0;
}

/* The precondition of the services that a save or a restore does not stop, such as those for names and handles. */
hla_status check_member(fw_lp *lp);

/* For a federate that may not call: says whether it is disconnected, not joined, being saved or being restored. */
hla_status refuse_call(fw_lp *lp) __attribute__((cold));

/* The precondition of the other services. */
static inline hla_status check_joined(fw_lp *lp)
{
    return G_LIKELY(layer_context(lp) && federate_of(lp)->may_call) ? HLA_OK : refusal(refuse_call(lp));
}

#define REFUSE_CLASS(lp, kind, handle, status) \
    REFUSE(lp, status, "the FOM has no %s with the handle %u", kind_words[kind].class_noun, handle)

static inline hla_status find_class(fw_lp *lp, fom_kind kind, fom_handle handle, const fom_class **class)
{
    TRY(check_joined(lp));
    *class = class_at(lp, kind, handle);
    return G_LIKELY(*class) ? HLA_OK : REFUSE_CLASS(lp, kind, handle, kind_words[kind].class_not_defined);
}

static inline bool class_has(const fom_class *class, const fom_member *member)
{
    return member && member->index < class->member_count && class->members[member->index] == member;
}

static inline hla_status find_member(fw_lp *lp, fom_kind kind, const fom_class *class, fom_handle handle,
                                     const fom_member **member)
{
    *member = fom_member_at(federation_of(lp)->fom, kind, handle);
    return G_LIKELY(class_has(class, *member))
               ? HLA_OK
               : REFUSE(lp, kind_words[kind].member_not_defined, "%s has no %s with the handle %u", class->path,
                        kind_words[kind].member_noun, handle);
}

#endif
