/* What federates tell one another about an instance's attributes.
 *
 * Each letter goes to or from the instance's home, and those between two LPs keep their order. So the home always hears
 * an owner's verdicts before its release, and a former owner drops what it is sent before it can own again. A letter is
 * about one word of attributes. */
#ifndef HLA_OWNERSHIP_LETTER_H
#define HLA_OWNERSHIP_LETTER_H

#include "hla/books.h"
#include "hla/routes.h"

enum verb {
    /* To the home, from: */
    CLAIM,      /* an acquirer. `flag`: only if available */
    CANCEL,     /* an acquirer, of all its claims to those attributes */
    RELEASE,    /* the owner. `flag`: it is to be told if another takes over */
    REJECT,     /* the owner, of one claim */
    OFFER,      /* the owner, which starts to negotiate */
    RESCIND,    /* the owner, which stops */
    ASK_OFFERS, /* one that has just become able to own */
    QUERY,      /* anyone */
    SEEK,       /* one that would discover the instance, if it still exists */
    DELETED,    /* the deleter. `ticket`: the time before which it may retract that */
    RESTORED,   /* the deleter */

    /* From the home, to: */
    CLAIMED,   /* the owner */
    CANCELLED, /* the owner */
    REVIEW,    /* the owner, from itself: callbacks may be due */
    GRANTED,   /* an acquirer */
    REJECTED,  /* an acquirer */
    OFFERED,   /* all who know the instance. `flag`: nobody owns them */
    OWNED_BY,  /* one that queried. `party` is 0 for nobody */
    EXISTS,    /* subscribers, with what is owned, newly by `party` if any. `flag`: they must seek it first */
    FOUND,     /* one that seeks */

    /* For `party`, which would be told what is owned, and with which regions. `ticket`: that of its search, or 0 */
    ASK_OWNED, /* to the home */
    SHOW,      /* on to an owner. `party` is 0 for all subscribers */

    /* Requests for updates, from `party`: */
    REQUEST,       /* to the home */
    REQUEST_CLASS, /* to the homes of all instances of `class` */
    PROVIDE,       /* on to an owner */

    /* About the transportation in `ticket`, for attributes, or with no instance for the interaction class `class`: */
    CONFIRM_TRANSPORTATION, /* from the federate itself */
    QUERY_TRANSPORTATION,   /* to the home, for `party` */
    TELL_TRANSPORTATION,    /* to an owner, or the federate in question */
    TRANSPORTATION_IS,      /* to one that queried */

    /* For the advisories about instances. `ticket` is a rate: */
    REVIEW_SCOPE, /* from the federate itself; with no instance, for all that it knows as `class` */
    NEED,         /* to the home, from a subscriber. `flag`: no longer */
    ASK_NEEDS,    /* to the home, from an owner */
    NEEDED,       /* to an owner; the rate is 0 for not at all. `party`: whose new need it is */

    /* For the advisories about the class `class`, of the kind `flag`: */
    SUBSCRIBING,     /* to its home: `party` has changed its mind on these bits; `ticket` has those that it wants */
    ASK_SUBSCRIBERS, /* to its home */
    SUBSCRIBERS,     /* to publishers; see advisories/classes.c */
};

/* Some attributes of an instance. */
struct share {
    hla_instance instance;
    uint64_t bits;
    uint64_t word;
};

struct letter {
    struct share share;
    uint64_t ticket;    /* with `party`, names a claim, an offer or a search */
    hla_federate party; /* whose claim, offer, query or attributes */
    uint16_t verb, flag;
    uint64_t class; /* as registered, in the letters for discovery */
    hla_bytes tag;  /* in those, the instance's chosen name */
};

static inline struct share share_with(struct share share, uint64_t bits)
{
    share.bits = bits;
    return share;
}

/* The index in its class of the share's first attribute. */
static inline uint32_t share_first_index(struct share share)
{
    return (uint32_t)share.word * WORD_BITS + (uint32_t)__builtin_ctzll(share.bits);
}

static inline struct letter letter_with(const struct letter *letter, enum verb verb, uint64_t bits)
{
    struct letter changed = *letter;
    changed.verb = verb;
    changed.share.bits = bits;
    return changed;
}

/* A letter on the caller's own behalf. */
static inline struct letter letter_about(const fw_lp *lp, enum verb verb, struct share share)
{
    return (struct letter){share, .party = federate_handle(lp->id), .verb = verb};
}

/* A ticket that the federate has never used. */
uint64_t letter_new_ticket(fw_lp *lp);

hla_status letter_check_tag(fw_lp *lp, hla_bytes tag);

/* A federate that is the home itself deals with the letter at once. */
void letter_send_home(fw_lp *lp, struct letter letter);
void letter_send(fw_lp *lp, hla_federate to, struct letter letter);
void letter_multicast(fw_lp *lp, route to, struct letter letter);

/* At the home: gives each owner its part of the letter, unless the instance is deleted. Returns those attributes. */
uint64_t letter_send_owners(fw_lp *lp, struct letter letter);

#endif
